#include <winline/io/format.hpp>
#include <winline/search/cheapest_win.hpp>

#include "calculator.hpp"

int main() { fmt::print("{}\n", winline::cheapest_win(Calculator{20}, 1)); }
