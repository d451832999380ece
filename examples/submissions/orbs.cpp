#include <iostream>

#include <winline/games/orbs/solve.hpp>

int main() {
  winline::Reader reader(std::cin);
  while (!reader.at_end()) {
    const auto verdict = winline::orbs::solve(winline::orbs::read_problem(reader)).verdict;
    std::cout << (verdict == winline::Verdict::win ? "YES\n" : "NO\n");
  }
}
