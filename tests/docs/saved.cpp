#include <winline/io/format.hpp>
#include <winline/io/saved.hpp>
#include <winline/search/explore_distances.hpp>

#include "calculator.hpp"

int main() {
  const Calculator game{20};
  winline::save_table("twenty.tables", winline::explore_distances(game, 1), 1, "rules 1");

  using Atlas = winline::Atlas<Calculator>;
  const auto atlas = winline::load_table<Atlas>("twenty.tables", game, 1, "rules 1");
  fmt::print("{} moves from the start\n", *atlas.value(1));
  try {
    winline::load_table<Atlas>("twenty.tables", Calculator{21}, 1, "rules 1");
  } catch (const winline::TableError& error) {
    fmt::print("{}\n", error.what());
  }
}
