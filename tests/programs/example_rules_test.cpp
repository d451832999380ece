// Each example is one file with a main, so each is compiled here inside a namespace of its own.
// Whatever they include must come first.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <numeric>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <winline/cards.hpp>
#include <winline/io/html.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/tools/level_report.hpp>
#include <winline/winline.hpp>

#include "../../examples/support/connect_four.hpp"
#include "../../examples/support/endgame/game.hpp"
#include "../../examples/support/freecell/layout.hpp"
#include "../../examples/support/judge.hpp"
#include "../../examples/support/pig.hpp"
#include "../../examples/support/rush_hour.hpp"
#include "../../examples/support/spire.hpp"
#include "../../examples/support/table_files.hpp"
#include "support/catch.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace chutes {
#include "../../examples/chutes.cpp"
}
namespace yahtzee {
#include "../../examples/yahtzee.cpp"
}
namespace digging {
#include "../../examples/digging.cpp"
}
namespace dragon {
#include "../../examples/dragon.cpp"
}
namespace explosion {
#include "../../examples/explosion.cpp"
}
namespace fifteen {
#include "../../examples/fifteen.cpp"
}
namespace freecell {
#include "../../examples/freecell.cpp"
}
namespace wonderland {
#include "../../examples/wonderland.cpp"
}
// NOLINTEND(bugprone-suspicious-include)

namespace {

template <class G>
void check_laws(const G& game, const typename G::State& start) {
  const auto report = winline::check_rules(game, start);
  INFO(fmt::format("{}", report));
  CHECK(report);
  CHECK(report.states > 20);
}

}  // namespace

TEST_CASE("the examples' rules break no law") {
  check_laws(digging::Cave{3, {".....", "#####", "##.##", "#####", "#####"}}, {});
  check_laws(examples::Pig{10}, {});
  check_laws(dragon::Dragon{20, 4, 1}, {20, 1, 30, 6});
  check_laws(examples::Spire{}, {6, 14});
  check_laws(explosion::Explosion{}, {{0, 2, 1}, {1, 0, 2}, 9});
  check_laws(freecell::FreeCell{}, freecell::deal(1));
  check_laws(wonderland::Chase{{{0, 1}, {1, 0, 2, 3}, {2, 1, 3}, {3, 1, 2}}}, {0, 2});

  std::istringstream board("ooooooooBoooAABoDoooooDooCCooooooooo");
  winline::Reader reader(board);
  const auto [rush_hour, parked] = examples::read_board(reader);
  check_laws(rush_hour, parked);
}

TEST_CASE("endgame's index and moves back hold, with like men and with captures") {
  for (const char* name : {"KQKR", "KNNKBB"}) {
    const endgame::Endgame game(name);
    std::int64_t index = 0;
    while (!game.state_at(index)) ++index;
    const auto report = winline::check_rules(game, *game.state_at(index), {.max_states = 300});
    INFO(fmt::format("{}", report));
    CHECK(report);
  }
}

TEST_CASE("the fifteen puzzle's tables add up to a bound") {
  fifteen::Fifteen game;
  for (int first = 0; first < 15; first += 3) {
    const fifteen::FewTiles few{first, 3};
    game.tables.emplace_back(few, winline::distance_table_from_goal(few));
  }
  fifteen::Fifteen::State start{.blank = 2};
  for (int tile = 1; tile < 16; ++tile) start.toggle(tile, tile <= 2 ? tile - 1 : tile);
  CHECK(game.min_cost(start) == 2);
  check_laws(game, start);
}

TEST_CASE("connect_four's key and bounds hold in an endgame that is checked whole") {
  using examples::ConnectFour;
  ConnectFour::State start;
  for (const char column : std::string("1111112222225333333444447777776"))
    start = ConnectFour::after(start, column - '0');
  check_laws(ConnectFour{}, start);
  CHECK(winline::check_rules(ConnectFour{}, start).complete);
}

TEST_CASE("the last turn of Yahtzee has its known odds") {
  using yahtzee::Yahtzee;
  const auto worth_of = [](int box) {
    const Yahtzee::State all_but_one{{}, std::uint16_t(0x1FFF ^ 1 << box)};
    return winline::or_throw(winline::expected_gain(Yahtzee{}, all_but_one)).gain;
  };
  CHECK(std::abs(worth_of(yahtzee::yahtzee) - 50 * 2'783'176.0 / 60'466'176) < 1e-12);
  CHECK(std::abs(worth_of(yahtzee::chance) - 5 * 14.0 / 3) < 1e-12);
  CHECK(std::abs(worth_of(5) - 30 * (1 - 125.0 / 216)) < 1e-12);
}
