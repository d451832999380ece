// minimax and prove_win against their naive twins, with hooks, limits, threads and reuse combined.

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>

#include <winline/replay.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/quickest_win.hpp>
#include <winline/search/threads.hpp>

#include "../../examples/support/kalah.hpp"
#include "support/catch.hpp"
#include "support/duels.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace two_players_tests {

using namespace winline;
using duels::Duel;
using graphs::Graph;
using graphs::Mover;
using graphs::moves_of;

struct SafeDuel : Duel {
  using ChanceIsAnOpponent = void;
  static constexpr ThreadSafe thread_safe{};
};

/// One in `large_one_in` is large enough for a learnt order and for threads.
struct Setting {
  Setting(int seed, int large_one_in) : random(seed), is_large(seed % large_one_in == 0) {
    has_cycles = random.between(0, 1) == 0;
    graph = is_large ? duels::layered_graph(seed, random.between(14, 24), random.between(200, 700),
                                            has_cycles ? 3 << random.between(0, 11) : 0)
                     : graphs::random_graph(seed, {.most_nodes = has_cycles ? 4 << seed % 4 : 40,
                                                   .most_edges = 4,
                                                   .movers = 1 + seed % 3,
                                                   .won_one_in = 10,
                                                   .acyclic = !has_cycles});
    nodes = int(graph.size());
    game.mirrors = random.between(0, 1) == 0;
  }

  Options options() {
    return {.max_memory = random.between(0, 2) == 0 ? 20'000 << random.between(0, 4) : infinity,
            .threads = is_large && random.between(0, 1) == 0 ? random.between(2, 3) : 1};
  }
  Options limits() {
    Options cut = options();
    cut.max_states = random.between(0, is_large ? 6000 : 12);
    return cut;
  }
  Duel::State start() { return {random.between(0, std::min(nodes - 1, 100))}; }

  /// One solver in three is kept from solving a small game by its memo.
  void add_ballast(auto& solver) {
    if (random.between(0, 2) > 0) return;
    graphs::add_ballast(graph);
    solver.solve({nodes});
  }

  Random random;
  bool is_large, has_cycles = false;
  int nodes = 0;
  Graph graph;
  SafeDuel game{{&graph}};
};

/// Without cycles by the definition. With them by `best_score`, which has a naive twin of its own.
naive::Numbers true_scores(const Setting& setting) {
  naive::Numbers scores = setting.has_cycles ? naive::Numbers(setting.graph.size())
                                             : naive::scores_without_cycles(setting.graph);
  ScoreSolver solver(graphs::Gamble{{{&setting.graph}}});
  for (int node = 0; node < std::ssize(scores); ++node) {
    std::int64_t& score = scores[node];
    if (setting.has_cycles)
      score = solver.value(node) ? *solver.value(node) : solver.solve(node).score;
    if (detail::is_finite(score)) score *= setting.game.scale;
  }
  return scores;
}

std::vector<int> first_best_moves(const Duel& game, const naive::Numbers& scores, Duel::State at) {
  std::vector<int> line;
  while (!game.at(at).over() && !game.at(at).edges.empty()) {
    const Duel::State from = at;
    const std::size_t length = line.size();
    game.moves(from, [&](int move, Duel::State next) {
      if (line.size() > length ||
          game.gain(from, move, next) + scores[next.node] != scores[from.node])
        return;
      line.push_back(move);
      at = next;
    });
  }
  return line;
}

/// True if it has finished.
bool require_honest(const Duel& game, Duel::State start, const auto& result, std::int64_t score) {
  REQUIRE((result.score <= score && score <= result.bound));
  if (result.finished()) {
    REQUIRE(result.score == result.bound);
  } else if (!game.at(start).over()) {
    REQUIRE(result.score >= detail::min_gain_of(game, start));
    REQUIRE(result.bound <= detail::max_gain_of(game, start));
  }
  return result.limit == Limit::none;
}

void check_minimax(int seed, int large_one_in) {
  CAPTURE(seed);
  Setting setting(seed, large_one_in);
  SafeDuel& game = setting.game;
  game.scale = std::array<std::int64_t, 4>{1, 1, 300, 1LL << 54}[setting.random.between(0, 3)];
  const naive::Numbers scores = true_scores(setting);
  const int slack = setting.random.between(0, 80) - 40;
  for (std::size_t node = 0; node < scores.size() && slack > 0; ++node) {
    game.most.push_back(
        detail::saturated_plus(setting.random.between(0, slack) * game.scale, scores[node]));
    game.least.push_back(
        detail::saturated_plus(-setting.random.between(0, slack) * game.scale, scores[node]));
  }
  const auto require_solved = [&](Duel::State start, const Options& options, const auto& result) {
    if (!require_honest(game, start, result, scores[start.node])) {
      REQUIRE((result.limit == Limit::memory && options.max_memory != infinity));
      REQUIRE((setting.has_cycles || options.max_memory < 40'000));
      return;
    }
    const Replay played = replay(game, start, result.line);
    REQUIRE(played.legal);
    if (detail::is_finite(result.score)) REQUIRE(played.gain == result.score);
    if (!setting.has_cycles && !game.mirrors)
      REQUIRE(moves_of(result.line) == first_best_moves(game, scores, start));
  };
  const Options options = setting.options();
  require_solved({}, options, minimax(game, {}, options));
  require_honest(game, {}, minimax(game, {}, setting.limits()), scores[0]);

  MinimaxSolver solver(game);
  setting.add_ballast(solver);
  for (int question = 0; question < 2; ++question) {
    const Duel::State start = setting.start();
    const auto cut = solver.evaluate_moves(start, setting.limits());
    require_honest(game, start, cut, scores[start.node]);
    for (const auto& [move, next, score, bound] : cut.moves) {
      const auto after = [&, gain = game.gain(start, move, next)](std::int64_t total) {
        return detail::saturated_plus(gain, total);
      };
      REQUIRE((score <= after(scores[next.node]) && after(scores[next.node]) <= bound));
      const detail::Interval given = detail::ForScore<Duel>::bounds(game, next);
      REQUIRE((score >= after(given.low) && bound <= after(given.high)));
    }
    const Options again = setting.options();
    const auto result = solver.solve(start, again);
    require_solved(start, again, result);
    if (result.limit != Limit::none) continue;
    REQUIRE(solver.value(start) == result.score);
    for (const auto& step : result.line)
      REQUIRE(solver.value(step.state) == scores[step.state.node]);
    if (!setting.has_cycles && !game.mirrors && !result.line.empty())
      REQUIRE(solver.best_move(start).value().move == result.line[0].move);
  }
}

/// Against random moves, which may well go round in circles.
void require_replies_win(Setting& setting, const ProofSolver<SafeDuel>& solver, Duel::State at) {
  const SafeDuel& game = setting.game;
  for (std::size_t steps = 0; !game.won(at); ++steps) {
    REQUIRE(steps <= setting.graph.size());
    REQUIRE(solver.value(at) == Verdict::win);
    Line<Duel> options;
    game.moves(at, [&](int move, Duel::State next) { options.push_back({move, next}); });
    const auto step = game.at(at).mover == Mover::player
                          ? solver.best_move(at).value()
                          : options.at(setting.random.between(0, int(options.size()) - 1));
    REQUIRE(replay(game, at, {step}).legal);
    at = step.state;
  }
}

void check_prove_win(int seed, int large_one_in) {
  CAPTURE(seed);
  Setting setting(seed, large_one_in);
  SafeDuel& game = setting.game;
  const naive::Numbers distances = naive::moves_to_win(setting.graph);
  for (std::size_t node = 0; node < distances.size() && seed % 5 == 1; ++node)
    game.doomed.push_back(distances[node] == naive::never && setting.random.between(0, 3) == 0);
  const auto require_right = [&](Duel::State start, const Options& options, const auto& result) {
    const std::int64_t distance = distances[start.node];
    REQUIRE((result.stats.lower <= distance && distance <= result.stats.upper));
    REQUIRE(result.stats.memory <= std::max(options.max_memory, std::int64_t{1}));
    if (result.limit == Limit::none) {
      REQUIRE(result.verdict == (distance == naive::never ? Verdict::no_win : Verdict::win));
      REQUIRE(replay(game, start, result.line).won == (result.verdict == Verdict::win));
    } else {
      REQUIRE(result.verdict == Verdict::unknown);
      REQUIRE((result.limit == Limit::states ? options.max_states : options.max_memory) !=
              infinity);
    }
  };
  for (const Options& options : {setting.options(), setting.limits()})
    require_right({}, options, prove_win(game, {}, options));

  for (const Options& options : {setting.options(), setting.limits()}) {
    const auto quickest = quickest_win(game, {}, options);
    require_right({}, options, quickest);
    for (std::size_t made = 0; made < quickest.line.size(); ++made)
      REQUIRE(distances[quickest.line[made].state.node] + std::int64_t(made) + 1 == distances[0]);
  }

  ProofSolver solver(game);
  setting.add_ballast(solver);
  const std::int64_t max_memory = setting.options().max_memory;
  for (int question = 0; question < 4; ++question) {
    const Duel::State start = setting.start();
    Options options = question % 2 == 0 ? setting.limits() : setting.options();
    options.max_memory = max_memory;
    const auto result = solver.solve(start, options);
    require_right(start,
                  {.max_states = options.max_states,
                   .max_memory = max_memory == infinity ? infinity : infinity - 1},
                  result);
    if (result.limit == Limit::none) REQUIRE(solver.value(start) == result.verdict);
    for (int play = 0; play < 3 && result.verdict == Verdict::win; ++play)
      require_replies_win(setting, solver, start);
  }
}

TEST_CASE("minimax is right, or honest, whatever is combined", "[long]") {
  for (const int seed : seeds(400)) check_minimax(seed, 67);
}

TEST_CASE("prove_win and quickest_win are right, or honest, whatever is combined", "[long]") {
  for (const int seed : seeds(1000)) check_prove_win(seed, 67);
}

TEST_CASE("a failure that depends on the way to it is not kept") {
  // From 1, node 2 fails while 1 is open. Yet 1 wins by its other move, and the opponent picks 2.
  for (const bool is_mirrored : {false, true}) {
    const auto to = [](std::vector<int> nodes) {
      std::vector<graphs::Edge> edges(nodes.size());
      for (std::size_t i = 0; i < nodes.size(); ++i) edges[i].to = nodes[i];
      return edges;
    };
    const Graph graph = {{.mover = Mover::opponent, .edges = to({1, 2})},
                         {.edges = to({2, 3})},
                         {.edges = to({1})},
                         {.edges = to({4, 4})},
                         {.edges = to({5})},
                         {.won = true}};
    CHECK(prove_win(SafeDuel{{&graph}}, {0, is_mirrored}).verdict == Verdict::win);
  }
}

/// Words grow for ever, and only one of them wins. Its keys are on the heap.
struct Spelling {
  using State = std::string;
  using Move = char;
  static constexpr ThreadSafe thread_safe{};
  std::size_t longest;

  void moves(const State& word, auto&& play) const {
    for (char letter = 'a'; letter <= 'c' && word.size() < longest; ++letter)
      play(letter, word + letter);
  }
  static bool won(const State& word) { return word.ends_with("begins: cbcbcbcb"); }
};

TEST_CASE("prove_win finds a short win in a game without end, and keeps to its memory") {
  const std::string start = "a long word begins: ";
  for (const std::int64_t threads : {1, 2}) {
    CHECK(prove_win(Spelling{SIZE_MAX}, start, {.threads = threads}).line.size() == 8);
    const Options tight{.max_memory = 150'000, .threads = threads};
    const auto result = prove_win(Spelling{start.size() + 10}, start + "a", tight);
    CHECK(result.verdict == Verdict::no_win);
    CHECK(result.stats.expanded > 5 * result.stats.states);
    CHECK(result.stats.threads == threads);
  }
}

TEST_CASE("minimax finds an order for Kalah, and tells its bounds as it goes") {
  // In the order of its rules, this takes over a hundred million expansions.
  const examples::Kalah game{6};
  const auto result = minimax(game, game.start(2), {.max_states = 1'000'000});
  CHECK((result.finished() && result.score == 6));

  std::atomic<bool> stop = false;
  const auto watch = [&](const Stats& stats) {
    stop = stats.lower > -48 && stats.upper < infinity;
  };
  const auto cut =
      MinimaxSolver(game).evaluate_moves(game.start(4), {.stop = &stop, .progress = watch});
  CHECK((cut.limit == Limit::stop && cut.score > -48 && cut.score <= 8 && cut.bound >= 8));
  REQUIRE(cut.moves.size() == 6);
  for (const auto& value : cut.moves) CHECK((value.score >= -48 && value.bound <= cut.bound));
}

}  // namespace two_players_tests
