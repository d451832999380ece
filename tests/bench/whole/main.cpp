// One row of the benchmark of whole games, in a process of its own. `run` builds this file against
// today's headers and against a release's, which has only the rows of the solvers.

#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include <sys/resource.h>
#include <unistd.h>

#include <winline/search/explore_distances.hpp>
#include <winline/search/who_wins.hpp>

#include "../../../examples/support/endgame/index.hpp"

#if __has_include(<winline/search/outcome_table.hpp>)
#define HAS_TABLES
#include <winline/search/outcome_table.hpp>

#include "../../../examples/support/endgame/game.hpp"
#endif

namespace {

using endgame::Chess;

/// The same rules and key as the example's, with nothing that tells of an index.
struct Unindexed : Chess {
  explicit Unindexed(const std::string& name) : Chess{endgame::Men(name)}, index(men) {}
  std::int64_t key(const State& s) const { return index.of(s); }

  std::optional<State> position(std::int64_t number) const {
    const State s = index.layout_at(number);
    return is_legal(s) && key(s) == number ? std::optional(s) : std::nullopt;
  }

  endgame::Index index;
};

struct Forwards : Unindexed {
  using Unindexed::Unindexed;
  std::int64_t key_count() const { return index.size(); }
  std::optional<State> state_at(std::int64_t number) const { return position(number); }
};

struct ConnectFour {
  int columns, rows;

  struct State {
    std::uint32_t last = 0, all = 0;  ///< the stones of the side that has moved, and of both
  };
  using Move = int;

  void moves(State s, auto&& play) const {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t bottom = 1U << column * (rows + 1);
      const std::uint32_t stone = (s.all + bottom) & ((bottom << rows) - bottom);
      if (stone != 0) play(column, State{(s.last ^ s.all) | stone, s.all | stone});
    }
  }
  bool has_four(std::uint32_t stones) const {
    const auto along = [&](int step) {
      const std::uint32_t pairs = stones & stones >> step;
      return pairs & pairs >> 2 * step;
    };
    return (along(1) | along(rows) | along(rows + 1) | along(rows + 2)) != 0;
  }
  static bool opponent_turn(State s) { return std::popcount(s.all) % 2 == 1; }
  bool won(State s) const { return opponent_turn(s) && has_four(s.last); }
  bool lost(State s) const { return !opponent_turn(s) && has_four(s.last); }
};

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * double(usage.ru_maxrss);
}

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * double(sysconf(_SC_PAGESIZE));
}

class Watch {
 public:
  /// Call this while the answer is still in memory.
  void stop(std::int64_t positions, std::int64_t indices = 0) const {
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start_;
    const double peak = peak_bytes() - before_;
    std::printf("%lld | %.2f | %.2f | %.0f | %.1f | ", static_cast<long long>(positions),
                wall.count(), double(std::clock() - clock_) / CLOCKS_PER_SEC, peak / 1e6,
                peak / double(positions));
    if (indices > 0) {
      std::printf("%.2f, then %.2f", peak / double(indices),
                  (resident_bytes() - before_) / double(indices));
    }
  }

 private:
  double before_ = resident_bytes();
  std::clock_t clock_ = std::clock();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Sums up the values of about 100,000 indices, so that rows can be seen to agree.
std::int64_t digest(const Unindexed& game, const auto& solved) {
  std::int64_t sum = 0;
  for (std::int64_t i = 0; i < game.index.size(); i += game.index.size() / 100'000 | 1) {
    if (const auto s = game.position(i))
      sum += 3 * solved.value(*s).value().distance + int(solved.value(*s)->outcome);
  }
  return sum;
}

std::int64_t by_solver(const std::string& name) {
  const Unindexed game(name);
  const Watch watch;
  winline::OutcomeSolver solver(game);
  std::int64_t positions = 0;
  for (std::int64_t i = 0; i < game.index.size(); ++i) {
    const std::optional<Chess::State> s = game.position(i);
    if (s && !solver.value(*s)) positions = winline::or_throw(solver.solve(*s)).stats.states;
  }
  watch.stop(positions);
  return digest(game, solver);
}

std::int64_t by_atlas(const std::string& name) {
  const Unindexed game(name);
  std::int64_t start = game.index.size() / 2;
  while (!game.position(start)) ++start;
  const Watch watch;
  const auto atlas = winline::or_throw(winline::explore_distances(game, *game.position(start)));
  watch.stop(atlas.stats.states);
  return *atlas.value(*atlas.hardest()) + std::ssize(atlas.dead_ends());
}

std::int64_t by_who_wins(const std::string& size) {
  const Watch watch;
  const auto result =
      winline::or_throw(winline::who_wins(ConnectFour{size.at(0) - '0', size.at(2) - '0'}, {}));
  watch.stop(result.stats.states);
  std::int64_t sum = int(result.outcome);
  for (const auto& step : result.line) sum = (5 * sum + step.move) % 1'000'000'007;
  return sum;
}

#ifdef HAS_TABLES
template <class G, int Threads, int MostBytes = 0>
std::int64_t by_table(const std::string& name) {
  const G game(name);
  const Watch watch;
  const std::int64_t memory = MostBytes > 0 ? MostBytes * game.key_count() : winline::infinity;
  const auto table =
      winline::or_throw(winline::outcome_table(game, {.max_memory = memory, .threads = Threads}));
  watch.stop(table.stats.states, game.key_count());
  return digest(Unindexed(name), table);
}
#endif

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, std::int64_t (*)(const std::string&)> ways = {
      {"solver", by_solver},
      {"atlas", by_atlas},
      {"four", by_who_wins},
#ifdef HAS_TABLES
      {"back", by_table<endgame::Endgame, 2>},
      {"back1", by_table<endgame::Endgame, 1>},
      {"kept", by_table<Forwards, 1>},
      {"sweeps", by_table<Forwards, 1, 4>},
#endif
  };
  if (argc != 3 || !ways.contains(argv[1])) return 2;
  std::printf(" | %lld |\n", static_cast<long long>(ways.at(argv[1])(argv[2])));
}
