#include <iostream>

#include <winline/io/reader.hpp>
#include <winline/solve.hpp>

#include "calculator.hpp"

int main() {
  winline::Reader in(std::cin);
  for (int left = in.integer("the number of cases", 1, 100); left > 0; --left) {
    const int start = in.integer("start", 1, 100'000);
    const int target = in.integer("target", 1, 100'000);
    const auto result = winline::solve(Calculator{target}, start);
    std::cout << (result.verdict == winline::Verdict::win ? result.cost : -1) << '\n';
  }
}
