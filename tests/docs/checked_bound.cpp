#include <cstdlib>

#include <winline/io/format.hpp>
#include <winline/tools/check_rules.hpp>

#include "calculator.hpp"

struct Hasty : Calculator {
  int min_cost(int shown) const { return std::abs(target - shown); }
};

struct Careful : Calculator {
  int min_cost(int shown) const { return shown >= target ? shown - target : 2; }
};

int main() {
  fmt::print("{}\n", winline::check_rules(Hasty{{20}}, 1));
  fmt::print("{}\n", winline::check_rules(Careful{{20}}, 1));
}
