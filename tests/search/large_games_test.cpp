// The searches for games that are too large to enumerate, against their naive twins.

#include <array>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace large_game_tests {

using namespace winline;
using namespace graphs;

/// Its bound is a random share of the true cost, and its guesses are pure noise.
struct Misled : Solo {
  naive::Numbers bounds;
  std::vector<std::array<std::int64_t, 2>> guesses;

  Misled(const Graph& map, int seed) : Solo{&map}, bounds(naive::cost_to_win(map)) {
    Random random(seed);
    for (std::int64_t& bound : bounds) {
      if (random.between(0, 2) > 0)
        bound = random.between<std::int64_t>(0, std::min<std::int64_t>(bound, 20));
      guesses.push_back({random.between(-9, 9), random.between(0, 1) * infinity});
    }
  }
  std::int64_t min_cost(int node) const { return bounds[node]; }
  std::array<std::int64_t, 2> guess(int node) const { return guesses[node]; }
};

Graph puzzle(int seed) {
  return random_graph(seed, {.most_nodes = seed % 4 == 0 ? 90 : 16, .won_one_in = 14});
}

/// The result says nothing false about a game whose cheapest win costs `least`.
void require_honest(const auto& game, const auto& start, const auto& result, std::int64_t least) {
  REQUIRE(result.bound <= least);
  if (result.limit == Limit::none)
    REQUIRE(result.verdict == (least != naive::never ? Verdict::win : Verdict::no_win));
  const Replay played = replay(game, start, result.line);
  REQUIRE(
      (result.cost == infinity ? result.line.empty() : played.won && played.cost == result.cost));
  if (result.verdict == Verdict::win) REQUIRE(played.won);
}

TEST_CASE("guided_win misses no win, whatever the guess") {
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Graph graph = puzzle(seed);
    const std::int64_t least = naive::cost_to_win(graph)[0];
    const Misled game(graph, seed);
    const Mirrored mirrored{{&graph}};
    require_honest(game, 0, or_throw(guided_win(game, 0)), least);
    require_honest(game, 0, guided_win(game, 0, Limits{.max_states = seed % 9}), least);
    require_honest(mirrored, Mirrored::State{}, or_throw(guided_win(mirrored, {})), least);
  }
}

/// An endless line. The guess points to the left or to the right, and the win is on the right.
struct Signpost {
  using State = int;
  using Move = int;
  int sign;
  static void moves(int place, auto&& play) {
    for (const int step : {-1, 1}) play(step, place + step);
  }
  static bool won(int place) { return place == 500; }
  int guess(int place) const { return sign * place; }
};

TEST_CASE(
    "a good guess leads straight to the win, and one that leads away for ever only delays it") {
  CHECK(stats_of(guided_win(Signpost{-1}, 0)).expanded < 600);
  CHECK(guided_win(Signpost{+1}, 0, Limits{.max_states = 100'000}).cost == 500);
}

TEST_CASE("anytime_win reports ever cheaper wins, and ends with the cheapest") {
  int improvements = 0;
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Graph graph = puzzle(seed);
    const std::int64_t least = naive::cost_to_win(graph)[0];
    const Misled game(graph, seed);
    const bool limited = seed % 3 == 0;
    std::int64_t last = infinity;
    const auto on_better = [&](const CostResult<Misled>& so_far) {
      REQUIRE(so_far.cost < last);
      REQUIRE(so_far.bound <= least);
      REQUIRE(replay(game, 0, so_far.line).cost == so_far.cost);
      improvements += int{std::exchange(last, so_far.cost) != infinity};
    };
    const auto result =
        anytime_win(game, 0, Limits{.max_states = limited ? seed % 31 : infinity}, on_better);
    require_honest(game, 0, result, least);
    REQUIRE(result.cost == last);
    if (result.limit == Limit::none) REQUIRE((result.cost == least && result.bound == least));
    REQUIRE((limited || result.limit == Limit::none));
  }
  CHECK(improvements > scaled(10));
}

/// From one corner of a grid to the other, to the right and down, over cells of varying cost.
struct Field {
  using State = std::array<int, 2>;
  using Move = int;
  static constexpr int side = 9;
  static void moves(State s, auto&& play) {
    if (s[0] < side) play(0, State{s[0] + 1, s[1]});
    if (s[1] < side) play(1, State{s[0], s[1] + 1});
  }
  static bool won(State s) { return s[0] + s[1] == 2 * side; }
  static int cost(State /*from*/, int /*move*/, State to) {
    return 1 + (to[0] * 7 + to[1] * to[1]) % 3;
  }
  static int min_cost(State s) { return 2 * side - s[0] - s[1]; }
};

TEST_CASE("anytime_win still ends with a proof where memory is too small to store the game",
          "[tuned]") {
  const auto exact = cheapest_win(Field{}, {0, 0});
  int proofs_beyond_storage = 0;
  for (std::int64_t bytes = 500; bytes < 60'000; bytes += bytes / 2) {
    const auto result = anytime_win(Field{}, {0, 0}, Limits{.max_memory = bytes});
    require_honest(Field{}, Field::State{}, result, exact.cost);
    REQUIRE(stats_of(result).memory <= bytes);
    if (result.limit != Limit::none) continue;
    REQUIRE(result.cost == exact.cost);
    proofs_beyond_storage +=
        int{cheapest_win(Field{}, {0, 0}, Limits{.max_memory = bytes}).limit != Limit::none};
  }
  CHECK(proofs_beyond_storage > 0);
}

TEST_CASE(
    "shorten_win never makes a line worse, and with the whole game nearby makes it the best") {
  int shortened = 0;
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Graph graph = puzzle(seed);
    const std::int64_t least = naive::cost_to_win(graph)[0];
    const Mirrored game{{&graph}};
    const Mirrored::State start{};
    const auto first = guided_win(game, start);
    if (least == naive::never) {
      REQUIRE_THROWS_AS(shorten_win(game, start, first.line), std::invalid_argument);
      continue;
    }
    const auto best = shorten_win(game, start, first.line);
    require_honest(game, start, best, least);
    REQUIRE(best.cost == least);
    const auto near =
        shorten_win(game, start, first.line, Limits{.max_states = 3 + seed % 40}, seed % 5);
    require_honest(game, start, near, least);
    REQUIRE(near.cost <= first.cost);
    shortened += int{near.cost < first.cost};
  }
  CHECK(shortened > 0);
}

/// A graph that can be played backwards.
struct TwoWay : Solo {
  static constexpr auto undo = Undo::by_moves_back;

  void moves_back(int node, auto&& play) const {
    for (int from = 0; from < std::ssize(*graph); ++from) {
      moves(from, [&](int move, int to) {
        if (to == node) play(move, from);
      });
    }
  }
  std::vector<int> goal() const {
    std::vector<int> goals;
    for (int node = 0; node < std::ssize(*graph); ++node) {
      if (won(node)) goals.push_back(node);
    }
    return goals;
  }
};

struct Reversible : TwoWay {
  static constexpr auto undo = Undo::by_moves;
};

Graph with_ways_back(const Graph& graph) {
  Graph both = graph;
  for (int from = 0; from < std::ssize(graph); ++from) {
    for (const Edge& edge : graph[from].edges)
      both[edge.to].edges.push_back({from, edge.cost, 0, 0});
  }
  return both;
}

TEST_CASE("two_way_win finds a shortest win") {
  for (int seed = 0; seed < scaled(1000); ++seed) {
    CAPTURE(seed);
    const auto require_shortest = [&](const auto& game) {
      const std::int64_t fewest = naive::moves_to_win(*game.graph)[0];
      const auto result = or_throw(two_way_win(game, 0));
      REQUIRE((result.length == fewest && result.bound == fewest));
      REQUIRE(replay(game, 0, result.line).won == (fewest != naive::never));
      if (fewest != naive::never) REQUIRE(std::ssize(result.line) == fewest);
      REQUIRE(two_way_win(game, 0, Limits{.max_states = seed % 17}).bound <= fewest);
    };
    const Graph graph = puzzle(seed);
    const Graph both = with_ways_back(graph);
    require_shortest(TwoWay{{&graph}});
    require_shortest(Reversible{{{&both}}});
  }
}

struct Indexed : TwoWay {
  int key_count() const { return int(graph->size()); }
  std::int64_t cost(int from, int move, int to) const { return scale * Solo::cost(from, move, to); }
  std::int64_t scale = 1;
};

TEST_CASE("a table of distances is exact, and after a limit still a bound") {
  int partial = 0;
  for (int seed = 0; seed < scaled(600); ++seed) {
    CAPTURE(seed);
    const Graph graph = puzzle(seed);
    const naive::Numbers costs = naive::cost_to_win(graph);
    const TwoWay game{{&graph}};
    const std::int64_t scale = std::int64_t{1} << seed % 40;  // entries of every width
    const auto forwards = distance_table(game, 0);
    const auto backwards = distance_table_from_goal(game);
    const auto indexed = distance_table_from_goal(Indexed{game, scale});
    const auto cut = distance_table_from_goal(game, Limits{.max_states = seed % 13});
    const auto cut_forwards = distance_table(game, 0, Limits{.max_states = seed % 13});
    for (const naive::Visit& visit : naive::breadth_first(graph, false))
      REQUIRE(forwards.min_cost(visit.node) == costs[visit.node]);
    for (int node = 0; node < std::ssize(graph); ++node) {
      REQUIRE(backwards.min_cost(node) == costs[node]);
      REQUIRE(indexed.min_cost(node) == (costs[node] == infinity ? infinity : scale * costs[node]));
      REQUIRE(std::max({cut.min_cost(node), cut_forwards.min_cost(node),
                        forwards.min_cost(node)}) <= costs[node]);
      partial += int{cut.limit != Limit::none && cut.min_cost(node) > 0};
    }
  }
  if (has_options) CHECK(partial > 0);
}

/// Five discs on three pegs.
struct Hanoi {
  using State = std::array<int, 5>;  ///< each disc's peg, the smallest first
  using Move = int;                  ///< a disc
  static constexpr auto undo = Undo::by_moves;

  static void moves(const State& s, auto&& play) {
    for (int disc = 0; disc < 5; ++disc) {
      for (const int peg : {(s[disc] + 1) % 3, (s[disc] + 2) % 3}) {
        State next = s;
        next[disc] = peg;
        const auto is_in_the_way = [&](int other) { return other == peg || other == s[disc]; };
        if (std::none_of(s.begin(), s.begin() + disc, is_in_the_way)) play(disc, next);
      }
    }
  }
  static State goal() { return {2, 2, 2, 2, 2}; }
  static bool won(const State& s) { return s == goal(); }
};

TEST_CASE("tables of projections that count different moves add up to a bound") {
  const auto table_of = [](int first, int end) {
    const auto project = [=](const Hanoi::State& s) {
      return std::vector(s.begin(), s.begin() + end);
    };
    const auto counts = [=](const Hanoi::State&, int disc, const Hanoi::State&) {
      return disc >= first && disc < end;
    };
    return distance_table_from_goal(Projection(Hanoi{}, project, counts));
  };
  const auto small = table_of(0, 3);
  const auto large = table_of(3, 5);
  if (has_options) CHECK(stats_of(small).states == 27);
  CHECK(sum_of(small.min_cost({}), large.min_cost({})) == 7 + 3);
  explore(Hanoi{}, {}, {}, [&](const Hanoi::State& s, std::int64_t /*depth*/) {
    REQUIRE(sum_of(small.min_cost(s), large.min_cost(s)) <= shortest_win(Hanoi{}, s).cost);
  });
  CHECK(sum_of(infinity, 1) == infinity);
  CHECK(sum_of(infinity - 1, 5) == infinity - 1);
}

}  // namespace large_game_tests
