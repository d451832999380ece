// Loading a saved table, against solving its game again.

#include <winline/io/saved.hpp>

#include "examples.hpp"
#include "harness.hpp"

// Other benchmarks hold these examples too, and each copy brings a `main`.
namespace bench::loaded {
namespace saved_fifteen {
#include "../../examples/fifteen.cpp"
}
}  // namespace bench::loaded

namespace bench {
namespace {

/// The towers of Hanoi on four pegs, two bits a disc.
struct Towers {
  using State = std::uint32_t;
  using Move = int;
  static constexpr int discs = 10;

  static void moves(State s, auto&& play) {
    unsigned covered = 0;
    for (int disc = 0; disc < discs; ++disc) {
      const State from = s >> 2 * disc & 3;
      for (State to = 0; to < 4 && (covered >> from & 1) == 0; ++to) {
        if (to != from && (covered >> to & 1) == 0) play(int(to), s ^ (from ^ to) << 2 * disc);
      }
      covered |= 1U << from;
    }
  }
  static bool won(State s) { return s == (State{1} << 2 * discs) - 1; }
};

/// With a key of its own, an atlas must play its states again.
struct KeyedTowers : Towers {
  static State key(State s) { return s; }
};

/// The best way through a grid: so little work a state that a file can hardly beat it.
struct Lattice {
  using State = int;
  using Move = int;
  static constexpr int side = 2000;

  static void moves(int s, auto&& play) {
    if (s % side + 1 < side) play(0, s + 1);
    if (s / side + 1 < side) play(1, s + side);
  }
  static int gain(int from, int move, int /*to*/) { return (from % 1009 * 31 + move) % 7; }
  static int key_count() { return side * side; }
};

/// `solve()` makes the table, and `ask(table)` sums it up.
template <class G>
void compare(Table& table, const std::string& name, const G& game, const auto& start, auto solve,
             auto ask) {
  const auto file =
      std::filesystem::temp_directory_path() / fmt::format("winline-{}.tables", getpid());
  measure([&] {
    winline::save_table(file, solve(), start, "bench");
    return 0;
  });
  const auto results =
      race({[&] { return ask(winline::load_table<decltype(solve())>(file, game, start, "bench")); },
            [&] { return ask(solve()); }});
  table.add(fmt::format("{}, {:.0f} MB", name, double(std::filesystem::file_size(file)) / 1e6),
            results[0], results[1]);
  std::filesystem::remove(file);
}

template <class Solver, class G>
Solver solved(const G& game) {
  Solver solver(game);
  solver.solve({});
  return solver;
}

template <class G>
void compare_atlas(Table& table, const std::string& name) {
  compare(
      table, name, G{}, 0U, [] { return winline::explore_distances(G{}, 0); },
      [](const auto& atlas) { return std::ssize(atlas.line) + std::ssize(atlas.states()); });
}

}  // namespace

void saved_tables() {
  using examples::Pig;
  Table table("Loading a saved table, against solving again");
  compare(
      table, "Pig to 100", Pig{100}, Pig::State{},
      [] { return solved<winline::ChanceSolver<Pig>>(Pig{100}); },
      [](const auto& solver) { return std::llround(*solver.value({}) * 1e9); });
  const loaded::saved_fifteen::FewTiles five{0, 5};
  compare(
      table, "five tiles of the fifteen puzzle", five, winline::from_goal,
      [&] { return winline::distance_table_from_goal(five); },
      [](const auto& distances) { return distances.min_cost(0xABCDEF); });
  compare_atlas<Towers>(table, "an atlas of Hanoi");
  compare_atlas<KeyedTowers>(table, "the same with a `key`");
  compare(
      table, "a dense memo with two moves a state", Lattice{}, 0,
      [] { return solved<winline::ScoreSolver<Lattice>>(Lattice{}); },
      [](const auto& solver) { return *solver.value(0); });
  table.print();
}

}  // namespace bench
