// The searches with chance against exact fractions, on games that are hard on doubles.

#include <cmath>
#include <cstdio>
#include <map>
#include <string>

#include <winline/io/saved.hpp>
#include <winline/replay.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/win_chance.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/policies.hpp"
#include "support/scaled.hpp"
#include "support/shell.hpp"
#include "support/wild.hpp"

#ifdef WINLINE_GMP
#include "long/gmp_fraction.hpp"
#endif

namespace wild_chance_tests {

using namespace winline;
using namespace graphs;
using naive::Sum;

#ifdef WINLINE_GMP
using Exact = GmpFraction;
#else
using Exact = detail::Rational;
#endif

using Counts = std::map<std::string, int>;

template <class G, Sum What>
using SolverFor = std::conditional_t<
    What == Sum::wins, ChanceSolver<G>,
    std::conditional_t<What == Sum::costs, ExpectedCostSolver<G>, ExpectedGainSolver<G>>>;

/// What any of the three searches says about a state.
struct Answer {
  double value, lower, upper;
  bool has_value = true;

  template <class G>
  explicit Answer(const ChanceResult<G>& r) : value(r.chance), lower(r.lower), upper(r.upper) {}
  template <class G>
  explicit Answer(const ExpectedCostResult<G>& r) : value(r.cost), lower(r.lower), upper(r.upper) {}
  template <class G>
  explicit Answer(const ExpectedGainResult<G>& r)
      : value(r.gain), lower(r.lower), upper(r.upper), has_value(r.extent != Extent::no_value) {}

  bool is_finite() const { return detail::is_real(value); }
  bool is_above(const Exact& exact) const { return detail::is_real(lower) && exact < Exact(lower); }
  bool is_below(const Exact& exact) const { return detail::is_real(upper) && Exact(upper) < exact; }
};

class Truth {
 public:
  Truth(const Graph& graph, Sum sum)
      : policies(graph, sum, [](const Edge& edge) { return Exact(edge.odds); }) {}

  /// `slack` is how near to the truth an answer must be, beyond nine places.
  void require(const Answer& answer, int node, double slack, Counts& counts) const {
    CAPTURE(node, answer.value, answer.lower, answer.upper);
    const auto best = policies.value(node);
    if (answer.has_value) {
      const int trend = answer.is_finite() ? 0 : answer.value > 0 ? 1 : -1;
      REQUIRE(trend == int{Exact(0) < best.drift} - int{best.drift < Exact(0)});
    }
    if (answer.is_finite()) {
      REQUIRE((answer.lower <= answer.value && answer.value <= answer.upper));
      REQUIRE(answer.upper - answer.lower <= 1e-8 * std::max(1.0, std::abs(answer.value)) + slack);
    }
    if (!policies.is_plain(node)) return require_duties(answer, node, counts);
    if (answer.has_value != best.has_value()) {
      REQUIRE(policies.hangs_on_a_near_tie(node));
      return void(++counts["with two endless means that count as equal"]);
    }
    ++counts[best.is_finite() ? "finite" : best.has_value() ? "infinite" : "without a value"];
    if (!best.is_finite()) return;
    CAPTURE(double(best.total));
    REQUIRE(!answer.is_above(best.total));
    REQUIRE(!answer.is_below(best.total));
  }

  naive::Policies<Exact> policies;

 private:
  /// Each side gets at least what it can have by leaving the fair loops. Where the player can
  /// always leave them he must, and gets no more.
  void require_duties(const Answer& answer, int node, Counts& counts) const {
    ++counts["with a duty to leave a fair loop"];
    const auto least = policies.assured_for(Mover::player, node);
    const auto most = policies.assured_for(Mover::opponent, node);
    if (least && most) REQUIRE(answer.is_finite());
    if (!answer.is_finite()) return;
    if (least) REQUIRE(!answer.is_below(least->total));
    if (most) REQUIRE(!answer.is_above(most->total));
    if (least && policies.player_can_always_leave()) REQUIRE(!answer.is_above(least->total));
  }
};

void require_same(const Answer& a, const Answer& b, double slack) {
  CAPTURE(a.value, a.lower, a.upper, b.value, b.lower, b.upper);
  REQUIRE(a.has_value == b.has_value);
  REQUIRE(a.is_finite() == b.is_finite());
  if (a.is_finite()) REQUIRE((a.lower <= b.upper + slack && b.lower <= a.upper + slack));
  if (a.has_value && !a.is_finite()) REQUIRE((a.value > 0) == (b.value > 0));
}

/// A bundle cannot save, and the format is the same with or without an index.
template <class G>
constexpr bool reloads = detail::is_tuned && std::same_as<G, wild::Forgetful>;

/// Asks under a random limit. True if that came before the answer.
template <class Solver>
bool interrupt(Solver& solver, const wild::Game& game, int node, Random& random, auto check) {
  Limits options{.stop = game.stop};
  const int kind = random.between(0, 2);
  if (kind == 0) options.max_states = random.between(0, 8);
  if (kind == 1) options.max_memory = random.between(0, 40'000);
  if (kind == 2) *game.moves_until_stop = random.between(1, 8);
  const auto result = solver.solve(2 * node, options);
  *game.moves_until_stop = 0;
  *game.stop = false;
  check(result);
  return result.limit != Limit::none;
}

template <class G, Sum What>
void compare_with_truth(int seed, Counts& counts) {
  using Solver = SolverFor<G, What>;
  const Graph graph = wild::random_game(seed);
  const Truth truth(graph, What);
  if (truth.policies.is_nearly_fair) return void(++counts["games left out as nearly fair"]);
  ++counts["games"];
  Random random(seed);
  const int nodes = int(graph.size()) - 2;
  const double tolerance = std::array{1e-9, 1e-9, 1e-13, 0.0}[random.between(0, 3)];
  int moves_until_stop = 0;
  std::atomic<bool> stop = false;
  const G game{wild::Game{&graph, random.between(0U, 255U),
                          wild::without_a_win(graph) & random.between(0U, 255U), &moves_until_stop,
                          &stop}};

  // A state's value is a double, so gains that cancel across states leave that much doubt.
  std::vector<Answer> fresh;
  double slack = 0;
  for (int node = 0; node < nodes; ++node) {
    const auto result = or_throw(Solver(game, tolerance).solve(2 * node));
    REQUIRE(replay(game, 2 * node, result.line).legal);
    fresh.emplace_back(result);
    if (What == Sum::gains && fresh.back().is_finite())
      slack = std::max(slack, 1e-8 * std::max(1.0, std::abs(fresh.back().value)));
  }
  for (int node = 0; node < nodes; ++node) truth.require(fresh[node], node, slack, counts);

  const Graph other = wild::shuffled(graph, random);
  G reordered = game;
  reordered.graph = &other;
  Solver shuffled(reordered, tolerance);
  Solver reused(game, tolerance);
  for (int round = 0; round < 4; ++round) {
    const int node = random.between(0, nodes - 1);
    CAPTURE(node);
    const auto check = [&](const auto& result) {
      if (result.limit == Limit::none) return require_same(Answer(result), fresh[node], 0);
      if (fresh[node].is_finite())
        REQUIRE((result.lower <= fresh[node].upper && fresh[node].lower <= result.upper));
    };
    counts["questions cut short"] += int{interrupt(reused, game, node, random, check)};
    reused.value(random.between(0, 2 * nodes - 1));
    require_same(Answer(shuffled.solve(2 * node + 1)), fresh[node], 0);
    if (round % 2 == 0) continue;
    if constexpr (reloads<G>)
      if (seed % 16 < 6 && round == 1) {
        static const Shell shell;
        save_table(shell.path_of("table"), reused, 2 * node, "wild");
        reused = load_table<Solver>(shell.path_of("table"), game, 2 * node, "wild");
        ++counts["solvers reloaded"];
      }
    require_same(Answer(reused.solve(2 * node)), fresh[node], 0);
  }

  // The player's best moves earn the value against any reply.
  if (!truth.policies.is_plain(0) || !fresh[0].is_finite()) return;
  or_throw(reused.solve(0));
  naive::Picks picks(graph.size(), -1);
  for (int node = 0; node < nodes; ++node) {
    const auto step = reused.best_move(2 * node);
    if (step && graph[node].mover == Mover::player) picks[node] = step->move;
  }
  const auto earned = truth.policies.earned_by(picks, 0);
  REQUIRE(earned.is_finite());
  REQUIRE(std::abs(double(earned.total) - fresh[0].value) <=
          1e-8 * std::max(1.0, std::abs(fresh[0].value)) + slack);
}

template <class G, Sum What>
void try_to_break(int seed, Counts& counts) {
  try {
    compare_with_truth<G, What>(seed, counts);
  } catch (const LimitError& error) {
    REQUIRE((error.limit == Limit::precision && What == Sum::gains));
    ++counts["games refused, as their gains cancel"];
  }
}

using Trial = void (*)(int, Counts&);
constexpr std::array<Trial, 6> trials{
    try_to_break<wild::Game, Sum::wins>,  try_to_break<wild::Forgetful, Sum::wins>,
    try_to_break<wild::Game, Sum::costs>, try_to_break<wild::Forgetful, Sum::costs>,
    try_to_break<wild::Game, Sum::gains>, try_to_break<wild::Forgetful, Sum::gains>};

TEST_CASE("games in which a huge total hides a small lead, or a fair loop is the only refuge") {
  Counts counts;
  for (const int seed : {6893, 9977, 11'743, 35'776, 39'345, 40'534, 69'490, 701'165}) {
    CAPTURE(seed);
    trials[seed % 6](seed, counts);
  }
}

TEST_CASE("bounds hold the exact answer, whatever the odds, hooks, limits and earlier questions",
          "[long]") {
  Counts counts;
  for (const int seed : seeds(180)) {
    CAPTURE(seed);
    trials[seed % 6](seed, counts);
  }
  CHECK(counts["finite"] > counts["games"]);
  CHECK(counts["infinite"] > 0);
  CHECK(counts["games refused, as their gains cancel"] <= counts["games"] / 50);
  if (std::getenv("WINLINE_GAMES") == nullptr) return;
  for (const auto& [what, count] : counts) std::printf("%9d %s\n", count, what.c_str());
}

}  // namespace wild_chance_tests
