// Prints the answers and lines of the searches on seeded games, which must be the same on every
// processor.

#include <cstdint>
#include <cstdio>

#include <winline/winline.hpp>

#include "support/graphs.hpp"

namespace {

using namespace winline;
using namespace graphs;

struct Indexed : Gamble {
  int key_count() const { return int(graph->size()) * 20; }
};

/// Its keys are wider than a 32-bit address, and numerous enough for every layout of a key set.
template <int Bits>
struct Lattice {
  using State = std::uint64_t;
  using Move = int;
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr int state_bits = Bits;
  static constexpr State row = State{1} << Bits / 2;
  static void moves(State s, auto&& play) {
    if (s / row < 400) play(0, s + row);
    if (s % row < 400) play(1, s + 1);
  }
  static bool won(State s) { return s == 400 * row + 400; }
  static int gain(State from, int move, State /*to*/) { return int(from % 7) * move; }
};

void show(const char* search, const auto& result, double answer = 0) {
  std::printf("%s %d %.6f:", search, int(result.limit), answer);
  for (const auto& step : result.line) std::printf(" %d", step.move);
  std::printf("\n");
}

void show_all(int seed) {
  const bool acyclic = seed % 4 == 0;
  const Graph graph = random_graph(
      seed, {.most_nodes = seed % 10 == 0 ? 200 : 14, .movers = 1 + seed % 3, .acyclic = acyclic});
  const Solo solo{&graph};
  const Gamble gamble{{solo}};
  std::printf("seed %d\n", seed);
  show("find_win", find_win(gamble, 0));
  show("shortest_win", shortest_win(solo, 0));
  show("cheapest_win", cheapest_win(solo, 0));
  show("count_wins", count_wins(solo, 0), double(count_wins(solo, 0).count));
  show("count_shortest_wins", count_shortest_wins(solo, 0));
  show("best_score", best_score(Indexed{gamble}, 0), double(best_score(Indexed{gamble}, 0).score));
  show("minimax", minimax(gamble, 0));
  show("find_loop", find_loop(solo, 0));
  show("who_wins", who_wins(Versus{solo}, 0));
  show("explore_distances", explore_distances(gamble, 0));
  const auto chance = win_chance(gamble, 0);
  show("win_chance", chance, chance.chance + 1.1e-8);  // off the ties of rounding
  show("expected_gain", expected_gain(gamble, 0));
}

template <int Bits>
void show_lattice() {
  for (const int threads : {1, 2}) {
    const auto result = shortest_win(Lattice<Bits>{}, 0, {.threads = threads});
    show("lattice", result, double(result.stats.states));
  }
}

}  // namespace

int main() {
  for (int seed = 0; seed < 600; ++seed) show_all(seed);
  show_lattice<20>();
  show_lattice<36>();
  show_lattice<62>();
  show("lattice",
       minimax(Lattice<36>{}, 390 * Lattice<36>::row + 390, {.max_memory = std::int64_t{8} << 30}));
}
