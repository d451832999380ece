#include <winline/io/format.hpp>
#include <winline/solve.hpp>

#include "calculator.hpp"

int main() {
  const Calculator game{20};
  const auto answer = winline::solve(game, 1);
  fmt::print("{}\n", answer);
  fmt::print("the line wins: {}\n", winline::replay(game, 1, answer.line).won);
}
