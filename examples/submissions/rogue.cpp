#include <iostream>

#include <winline/games/rogue/solve.hpp>

int main() {
  winline::Reader reader(std::cin);
  for (int left = reader.integer("the number of cases", 0, 1'000'000); left > 0; --left) {
    const auto verdict = winline::rogue::solve(winline::rogue::read_problem(reader)).verdict;
    std::cout << (verdict == winline::Verdict::win ? "Bao Qian\n" : "Da De Bu Cuo\n");
  }
}
