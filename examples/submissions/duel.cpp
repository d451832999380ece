#include <iostream>

#include <winline/games/duel.hpp>

int main() {
  winline::Reader reader(std::cin);
  winline::duel::Solver solver;
  for (int left = reader.integer("the number of cases", 0, 1'000'000); left > 0; --left) {
    const winline::duel::Problem problem = winline::duel::read_problem(reader);
    const auto verdict = solver.decide(problem.health, problem.foe_health).verdict;
    std::cout << (verdict == winline::Verdict::win ? "Yes\n" : "No\n");
  }
}
