// cheapest_win, deepening_win and dominance against their naive twins.

#include <array>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

using namespace winline;
using namespace graphs;

namespace {

/// A random share of the true cost: admissible, but far from consistent.
struct Guided : Solo {
  naive::Numbers bounds;

  Guided(const Graph& map, int seed) : Solo{&map}, bounds(naive::cost_to_win(map)) {
    Random random(seed);
    for (std::int64_t& bound : bounds) {
      if (random.between(0, 1) == 0)
        bound = random.between<std::int64_t>(0, std::min<std::int64_t>(bound, 20));
    }
  }
  std::int64_t min_cost(int node) const { return bounds[node]; }
};

void require_cheapest(const auto& game, const auto& start, const auto& result, std::int64_t cost) {
  REQUIRE(result.verdict == (cost != naive::never ? Verdict::win : Verdict::no_win));
  REQUIRE(result.cost == cost);
  REQUIRE(result.bound == cost);
  const Replay played = replay(game, start, result.line);
  REQUIRE(played.won == (cost != naive::never));
  if (played.won) REQUIRE(played.cost == cost);
}

}  // namespace

TEST_CASE("cheapest_win and deepening_win find the least cost, with cycles of cost 0") {
  for (int seed = 0; seed < scaled(4000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 16, .won_one_in = 10});
    const std::int64_t cost = naive::cost_to_win(graph)[0];
    const Solo plain{&graph};
    const Guided guided(graph, seed);
    const Mirrored mirrored{plain};
    require_cheapest(plain, 0, cheapest_win(plain, 0), cost);
    require_cheapest(guided, 0, cheapest_win(guided, 0), cost);
    require_cheapest(mirrored, Mirrored::State{}, cheapest_win(mirrored, {}), cost);
    require_cheapest(plain, 0, deepening_win(plain, 0), cost);
    require_cheapest(guided, 0, deepening_win(guided, 0), cost);
  }
}

TEST_CASE("cheapest_win is right on graphs that fill its batches") {
  for (int seed = 0; seed < scaled(40); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed, {.least_nodes = 3000, .most_nodes = 4000, .most_edges = 5, .won_one_in = 1500});
    const Guided guided(graph, seed);
    const std::int64_t cost = naive::cost_to_win(graph)[0];
    require_cheapest(Solo{&graph}, 0, cheapest_win(Solo{&graph}, 0), cost);
    require_cheapest(guided, 0, cheapest_win(guided, 0), cost);
  }
}

TEST_CASE("a stopped search for the least cost gives a true bound and a real line") {
  int lines = 0;
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 30, .won_one_in = 6});
    const std::int64_t cost = naive::cost_to_win(graph)[0];
    const Guided game(graph, seed);
    const Limits options{.max_states = seed % 9};
    for (const auto& result : {cheapest_win(game, 0, options), deepening_win(game, 0, options)}) {
      REQUIRE(result.bound <= cost);
      if (result.cost == infinity) continue;
      REQUIRE(replay(game, 0, result.line).won);
      REQUIRE(replay(game, 0, result.line).cost == result.cost);
      lines += result.verdict == Verdict::unknown ? 1 : 0;
    }
    REQUIRE(shortest_win(game, 0, options).bound <= naive::moves_to_win(graph)[0]);
  }
  if (has_options) CHECK(lines > scaled(10));
}

namespace {

struct Toll {
  using State = int;
  using Move = int;
  std::int64_t price;
  static void moves(int place, auto&& play) { play(0, place + 1); }
  static bool won(int place) { return place == 3; }
  std::int64_t cost(int /*from*/, int /*move*/, int /*to*/) const { return price; }
};

/// Each edge changes the fuel by its gain and the water by 2 less its cost; neither may run out.
struct Expedition {
  struct State {
    int node, fuel, water;
  };
  using Move = int;
  Solo solo;

  void moves(State s, auto&& play) const {
    solo.moves(s.node, [&](int move, int to) {
      const State next{to, std::min(s.fuel + solo.gain(s.node, move, to), 9),
                       std::min(s.water + 2 - solo.cost(s.node, move, to), 9)};
      if (next.fuel >= 0 && next.water >= 0) play(move, next);
    });
  }
  bool won(State s) const { return solo.won(s.node) && s.fuel >= 4; }
  int cost(State from, int move, State to) const { return solo.cost(from.node, move, to.node); }
};

struct RankedExpedition : Expedition {
  static int key(State s) { return s.node; }
  static std::array<int, 2> resources(State s) { return {s.fuel, s.water}; }
};

}  // namespace

TEST_CASE("a negative cost and a total past 64 bits are errors") {
  CHECK_CONTAINS(message_of<RulesError>([] { cheapest_win(Toll{-1}, 0); }),
                 "cost() must not be negative");
  CHECK_THROWS_AS(deepening_win(Toll{-1}, 0), RulesError);
  CHECK(cheapest_win(Toll{infinity / 4}, 0).cost == infinity / 4 * 3);
  CHECK_THROWS_AS(cheapest_win(Toll{infinity / 2}, 0), std::overflow_error);
  CHECK_THROWS_AS(deepening_win(Toll{infinity / 2}, 0), std::overflow_error);
}

TEST_CASE("dominance saves work and changes no answer") {
  std::array<std::int64_t, 3> saved{};
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 14, .most_edges = 4, .won_one_in = 9});
    const Expedition plain{{&graph}};
    const RankedExpedition ranked{plain};
    const Expedition::State start{0, 3, 3};
    const auto compare = [&](const auto& slow, const auto& fast, std::int64_t& saving) {
      REQUIRE(fast.verdict == slow.verdict);
      if constexpr (requires { fast.is_optimal(); }) REQUIRE(fast.cost == slow.cost);
      REQUIRE(replay(plain, start, fast.line).won == (slow.verdict == Verdict::win));
      saving += stats_of(slow).expanded - stats_of(fast).expanded;
    };
    compare(find_win(plain, start), find_win(ranked, start), saved[0]);
    compare(shortest_win(plain, start), shortest_win(ranked, start), saved[1]);
    compare(cheapest_win(plain, start), cheapest_win(ranked, start), saved[2]);
  }
  if (has_options) CHECK(std::ranges::min(saved) > 0);
}

TEST_CASE("a point forest answers as a plain list does") {
  using Point = std::array<int, 3>;
  detail::Meter meter;
  detail::PointForest<Point> forest(meter);
  std::vector<std::pair<Point, int>> list;
  Random random(1);
  const auto near_a_plane = [&] {
    const int x = random.between(0, 40);
    const int y = random.between(0, 40);
    return Point{x, y, random.between(0, 3) - x - y};
  };
  for (int round = 0; round < scaled(1500); ++round) {
    const Point point = near_a_plane();
    const int cost = random.between(0, 3);
    REQUIRE(forest.has_no_worse(point, cost) == std::ranges::any_of(list, [&](const auto& member) {
              return member.second <= cost && detail::no_worse(member.first, point);
            }));
    forest.erase_no_better(point);
    std::erase_if(list, [&](const auto& member) { return detail::no_worse(point, member.first); });
    forest.add_all([&](auto add) { add(point, cost); });
    list.emplace_back(point, cost);
  }
  CHECK(list.size() > 100);
}

namespace {

/// Shares 40 coins among three purses, so that no state dominates another. Dropping one is no help.
struct Purses {
  using State = std::array<int, 3>;
  using Move = int;
  static void moves(State s, auto&& play) {
    if (s[0] > 0) play(1, State{s[0] - 1, s[1] + 1, s[2]});
    if (s[0] > 0) play(2, State{s[0] - 1, s[1], s[2] + 1});
    if (s[0] > 0) play(0, State{s[0] - 1, s[1], s[2]});
  }
  static bool won(State s) { return s[1] >= 20 && s[2] >= 20; }
  static int key(State /*s*/) { return 0; }
  static State resources(State s) { return s; }
};

}  // namespace

TEST_CASE("a long front still prunes", "[options]") {
  const auto result = shortest_win(Purses{}, {40, 0, 0});
  CHECK(result.cost == 40);
  CHECK(stats_of(result).expanded <= 40 * 41 / 2);
}
