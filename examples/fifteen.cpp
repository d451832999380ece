// deepening_win, with tables of distances as its bound: the fifteen puzzle has too many states to
// store, but a few of its tiles alone have not.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <winline/search/deepening_win.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/search/threads.hpp>

#include "support/judge.hpp"
#include "support/table_files.hpp"

namespace {

enum class Direction { up, left, right, down };
constexpr Direction opposite(Direction direction) { return Direction(3 - int(direction)); }

void each_neighbour(int cell, auto&& use) {
  if (cell >= 4) use(Direction::up, cell - 4);
  if (cell % 4 > 0) use(Direction::left, cell - 1);
  if (cell % 4 < 3) use(Direction::right, cell + 1);
  if (cell < 12) use(Direction::down, cell + 4);
}

/// The tiles, in an order that keeps those together which get in each other's way.
constexpr std::array<int, 15> lineup = {1, 4, 5, 8, 12, 2, 3, 6, 7, 11, 9, 10, 13, 14, 15};

/// The cell of each tile in the lineup, four bits each.
using Places = std::uint64_t;

constexpr Places placed(int tile, int cell) {
  constexpr auto shifts = [] {
    std::array<int, 16> table{};
    for (int i = 0; i < 15; ++i) table[lineup[i]] = 4 * i;
    return table;
  }();
  return Places(cell) << shifts[tile];
}

/// The smaller game: the blank and some tiles of the lineup. The other tiles move for free.
struct FewTiles {
  using State = std::uint32_t;  ///< the blank's cell, and above that their part of the places
  using Move = Direction;
  static constexpr auto undo = winline::Undo::by_moves;
  static constexpr winline::ThreadSafe thread_safe{};
  int first, count;

  void moves(State s, auto&& play) const {
    each_neighbour(int(s & 15), [&](Move move, int cell) {
      const State step = (s ^ State(cell)) & 15;
      State next = s ^ step;
      for (int i = 1; i <= count; ++i) next ^= int(s >> 4 * i & 15) == cell ? step << 4 * i : 0;
      play(move, next);
    });
  }
  static int cost(State from, Move /*move*/, State to) { return int{from >> 4 != to >> 4}; }

  State part_of(Places places, int blank) const {
    return (State(places >> 4 * first) << 4 | State(blank)) & (key_count() - 1);
  }
  State goal() const {
    Places places = 0;
    for (const int tile : lineup) places |= placed(tile, tile);
    return part_of(places, 0);
  }
  State key_count() const { return State{16} << 4 * count; }
};

constexpr int mirror(int number) { return number % 4 * 4 + number / 4; }

using Tables = std::vector<std::pair<FewTiles, winline::DistanceTable<FewTiles>>>;

struct Fifteen {
  struct State {
    std::uint64_t tiles = 0;  ///< four bits a cell
    Places places = 0;
    Places mirrored = 0;  ///< in the board's image across its diagonal, which is just as hard
    int blank = 0;
    int came_from = -1;  ///< going straight back is never best

    /// Puts a tile on a cell, or takes it off again.
    void toggle(int tile, int cell) {
      tiles ^= std::uint64_t(tile) << 4 * cell;
      places ^= placed(tile, cell);
      mirrored ^= placed(mirror(tile), mirror(cell));
    }
  };
  using Move = Direction;  ///< the blank's
  Tables tables;

  static void moves(const State& s, auto&& play) {
    each_neighbour(s.blank, [&](Move move, int cell) {
      if (cell == s.came_from) return;
      const int tile = int(s.tiles >> 4 * cell & 15);
      State next{s.tiles, s.places, s.mirrored, cell, s.blank};
      next.toggle(tile, cell);
      next.toggle(tile, s.blank);
      play(move, next);
    });
  }

  static bool won(const State& s) { return s.tiles == 0xFEDCBA9876543210; }
  static auto key(const State& s) { return std::pair(s.tiles, s.came_from); }  // the rest follows

  /// Each table counts the moves of other tiles, so they add up.
  std::int64_t min_cost(const State& s) const {
    std::int64_t plain = 0;
    std::int64_t mirrored = 0;
    for (const auto& [few, table] : tables) {
      plain = winline::sum_of(plain, table.min_cost(few.part_of(s.places, s.blank)));
      mirrored =
          winline::sum_of(mirrored, table.min_cost(few.part_of(s.mirrored, mirror(s.blank))));
    }
    return std::max(plain, mirrored);
  }
};

/// Small tables take no time, and do for easy puzzles. It moves on to large ones once it has
/// searched about as long as those take to build.
class Solver {
 public:
  winline::CostResult<Fifteen> solve(const Fifteen::State& start, const winline::Options& limits) {
    if (game_.tables.empty()) build({{0, 3}, {3, 3}, {6, 3}, {9, 3}, {12, 3}}, {});
    if (patience_ > 0) {
      winline::Options options = limits;
      options.max_states = std::min(limits.max_states, patience_);
      auto result = winline::deepening_win(game_, start, options);
      patience_ -= result.stats.expanded;
      if (result.limit != winline::Limit::states || patience_ > 0) return result;
      build({large.begin(), large.end()}, limits);
    }
    return winline::deepening_win(game_, start, limits);
  }

  /// Starts with the large tables, and loads or saves them.
  void prepare(examples::TableFiles& files, examples::Judge& judge) {
    using Table = winline::DistanceTable<FewTiles>;
    for (const FewTiles& few : large) {
      const std::string name = fmt::format("tiles {} to {}", few.first + 1, few.first + few.count);
      std::optional<Table> table = files.load<Table>(name, few, winline::from_goal);
      if (!table)
        table = judge.ask(
            [&](auto& options) { return winline::distance_table_from_goal(few, options); });
      files.save(name, *table, winline::from_goal);
      game_.tables.emplace_back(few, *table);
    }
    files.commit();
    patience_ = 0;
  }

 private:
  static constexpr std::array<FewTiles, 3> large{{{0, 5}, {5, 5}, {10, 5}}};

  /// A table that a limit cut short still gives true bounds, if weaker ones.
  void build(const std::vector<FewTiles>& groups, const winline::Options& options) {
    game_.tables.clear();
    for (const FewTiles& few : groups)
      game_.tables.emplace_back(few, winline::distance_table_from_goal(few, options));
  }

  Fifteen game_;
  std::int64_t patience_ = 5'000'000;  ///< in expansions
};

constexpr auto help = R"(
The fewest moves that solve a fifteen puzzle, or IMPOSSIBLE. The goal is 0 1 2 ... 15, or with
--goal blank-last the usual one, 1 2 ... 15 0. Each puzzle can reach just one of the two.

Input: a puzzle a line, as 16 cells row by row, with 0 for the blank.

--save builds the large tables of distances at once, which only hard puzzles need, and keeps them.)";

/// Returns nothing if the goal cannot be reached. A puzzle whose blank must come last is turned
/// upside down, with its tiles numbered backwards, which gives it the other goal.
std::optional<Fifteen::State> read_puzzle(winline::Reader& in, bool blank_last) {
  std::array<int, 16> tiles{};
  std::array<bool, 16> seen{};
  for (int cell = 0; cell < 16; ++cell) {
    const int tile = in.integer("a tile", 0, 15);
    if (std::exchange(seen[tile], true)) in.reject("a tile", "new to its puzzle");
    tiles[blank_last ? 15 - cell : cell] = blank_last ? (16 - tile) % 16 : tile;
  }
  Fifteen::State start;
  int inversions = 0;
  for (int cell = 0; cell < 16; ++cell) {
    for (int before = 0; before < cell; ++before) inversions += int{tiles[before] > tiles[cell]};
    if (tiles[cell] == 0) start.blank = cell;
    if (tiles[cell] != 0) start.toggle(tiles[cell], cell);
  }
  // Each move changes both parities. A search would take for ever to find that out.
  if ((inversions + start.blank / 4 + start.blank) % 2 != 0) return std::nullopt;
  return start;
}

void answer(examples::Judge& judge) {
  const bool blank_last = judge.flags().blank_last;
  Solver solver;
  examples::TableFiles files(judge.flags(), "fifteen 1");
  if (files.are_named()) solver.prepare(files, judge);
  judge.cases_until_end([&] {
    const std::optional<Fifteen::State> start = read_puzzle(judge.reader(), blank_last);
    if (!start) {
      fmt::print("IMPOSSIBLE\n");
      return examples::Judge::remark(fmt::format(
          "line {}: this puzzle can reach only the other goal, {}", judge.reader().line_number(),
          blank_last ? "0 1 2 ... 15: use --goal blank-first"
                     : "1 2 ... 15 0: use --goal blank-last"));
    }
    const auto result = judge.ask([&](auto& options) { return solver.solve(*start, options); });
    fmt::print("{}\n", result.cost);
    if (!judge.flags().explain) return;
    for (const auto& step : result.line)
      fmt::print("{} ", winline::describe(blank_last ? opposite(step.move) : step.move));
    fmt::print("\n");
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv, {.name = "fifteen", .text = help, .explain = true, .tables = true, .goal = true},
      answer);
}
