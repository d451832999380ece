// shortest_win and explore against their naive twin, in every storage layout and thread count.

#include <array>
#include <fstream>
#include <string>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <winline/search/explore.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/search/threads.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

using namespace winline;
using namespace graphs;

namespace {

std::uint64_t scattered(int node, int bits) {
  return std::uint64_t(node) * 0x2545F4914F6CDD1DU & (UINT64_MAX >> (64 - bits));
}

struct FourBytes : Solo {};
struct EightBytes : Solo {
  static std::uint64_t key(int node) { return scattered(node, 64); }
};
struct DeclaredBits : Solo {
  static constexpr int state_bits = 36;
  static std::uint64_t key(int node) { return scattered(node, state_bits); }
};
struct PerfectIndex : Solo {
  int key_count() const { return int(graph->size()) * 50; }
  static int key(int node) { return node * 50; }
};
struct ManyBytes : Solo {
  static std::array<int, 9> key(int node) { return {node % 7, 0, 0, 0, 0, 0, 0, 0, node / 7}; }
};
struct Text : Solo {
  static std::string key(int node) { return std::to_string(node) + std::string(node % 30, '.'); }
};

template <class G>
struct Safe : G {
  static constexpr winline::ThreadSafe thread_safe{};
};

template <class G>
void require_same_as_twin(const Graph& graph, int threads) {
  CAPTURE(threads);
  const Safe<G> game{{{&graph}}};
  const auto moves = naive::shortest_win(graph);
  const auto result = shortest_win(game, 0, {.threads = threads});
  REQUIRE(result.verdict == (moves ? Verdict::win : Verdict::no_win));
  REQUIRE(moves_of(result.line) == moves.value_or(std::vector<int>{}));
  REQUIRE(replay(game, 0, result.line).won == moves.has_value());

  std::vector<std::pair<int, std::int64_t>> expected;
  std::vector<std::int64_t> by_depth;
  std::int64_t wins = 0;
  for (const naive::Visit& visit : naive::breadth_first(graph, true)) {
    expected.emplace_back(visit.node, visit.depth);
    by_depth.resize(visit.depth + 1);
    ++by_depth.back();
    wins += graph[visit.node].won ? 1 : 0;
  }
  std::vector<std::pair<int, std::int64_t>> visited;
  const auto census = explore(game, 0, {.threads = threads}, [&](int node, std::int64_t depth) {
    visited.emplace_back(node, depth);
  });
  REQUIRE((visited == expected));
  REQUIRE(census.by_depth == by_depth);
  REQUIRE(census.wins == wins);
  REQUIRE(census.stats.states == std::ssize(expected));
}

}  // namespace

TEMPLATE_TEST_CASE("breadth-first searches equal their twin", "[threads]", FourBytes, EightBytes,
                   DeclaredBits, PerfectIndex, ManyBytes, Text) {
  for (int seed = 0; seed < scaled(2000); ++seed) {
    CAPTURE(seed);
    const Shape shape{.most_nodes = 60, .most_edges = seed % 50 == 0 ? 200 : 3, .won_one_in = 25};
    require_same_as_twin<TestType>(random_graph(seed, shape), 1 + seed % 4 / 3);
  }
  for (int seed = 1; seed <= 1 + scaled(3); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed, {.least_nodes = 40'000, .most_nodes = 60'000, .most_edges = 6, .won_one_in = 30'000});
    require_same_as_twin<TestType>(graph, 1);
    require_same_as_twin<TestType>(graph, 1 + seed);
  }
}

namespace {

struct Tree {
  static constexpr winline::ThreadSafe thread_safe{};
  using State = std::int64_t;
  using Move = int;
  static constexpr int state_bits = 20;
  std::int64_t cursed = -1;

  void moves(std::int64_t node, auto&& play) const {
    if (node == cursed) throw std::domain_error("cursed");
    play(0, 2 * node);
    play(1, 2 * node + 1);
  }
  static bool won(std::int64_t /*node*/) { return false; }
};

struct Clique {
  static constexpr winline::ThreadSafe thread_safe{};
  using State = int;
  using Move = int;
  static void moves(int /*node*/, auto&& play) {
    for (int to = 0; to < 2000; ++to) play(to, to);
  }
};

struct Countdown {
  static constexpr winline::ThreadSafe thread_safe{};
  using State = int;
  using Move = int;
  static int key_count() { return 100; }
  static void moves(int number, auto&& play) { play(0, number - 1); }
  static bool won(int /*number*/) { return false; }
};

}  // namespace

TEST_CASE("limits, stop requests and exceptions work on any number of threads", "[threads]") {
  for (const int threads : {1, 2, 3}) {
    CAPTURE(threads);
    const auto capped = explore(Tree{}, 1, {.max_states = 50'000, .threads = threads});
    CHECK(capped.limit == Limit::states);
    CHECK(capped.stats.states == 50'000);
    CHECK(shortest_win(Tree{}, 1, {.max_memory = 1'000'000, .threads = threads}).limit ==
          Limit::memory);

    CHECK(explore(Clique{}, 0, {.max_memory = 20'000'000, .threads = threads}).limit ==
          Limit::none);

    std::atomic<bool> stop = false;
    const auto stopper = [&](std::int64_t node, std::int64_t /*depth*/) { stop = node > 20'000; };
    CHECK(explore(Tree{}, 1, {.threads = threads, .stop = &stop}, stopper).limit == Limit::stop);

    CHECK_THROWS_AS(shortest_win(Tree{30'000}, 1, {.threads = threads}), std::domain_error);
  }
}

TEST_CASE("a state outside its declared width or index is an error", "[threads]") {
  for (const int threads : {1, 2}) {
    CHECK_CONTAINS(message_of<RulesError>([&] { explore(Tree{}, 1, {.threads = threads}); }),
                   "allows keys from 0 to 1048575, but a state has key");
    CHECK_CONTAINS(
        message_of<RulesError>([&] { shortest_win(Countdown{}, 5, {.threads = threads}); }),
        "has key -1");
    CHECK_THROWS_AS(shortest_win(Countdown{}, 100, {.threads = threads}), RulesError);
  }
}

namespace {

struct CursedBeyond : Tree {
  std::int64_t target = 0;
  bool won(std::int64_t node) const { return node == target; }
};

}  // namespace

TEST_CASE("what goes wrong beyond the win does not matter, on any number of threads", "[threads]") {
  for (const int threads : {1, 2, 3}) {
    for (const std::int64_t parent : {5, 300, 20'000}) {
      CAPTURE(threads, parent);
      CHECK(shortest_win(CursedBeyond{{parent + 1}, 2 * parent + 1}, 1, {.threads = threads})
                .verdict == Verdict::win);
      CHECK_THROWS_AS(shortest_win(CursedBeyond{{parent}, 2 * parent + 2}, 1, {.threads = threads}),
                      std::domain_error);
    }
    // The states after this one have keys outside the declared width.
    CHECK(shortest_win(CursedBeyond{{}, (1 << 20) - 1}, (1 << 9) - 1, {.threads = threads}).cost ==
          11);
  }
}

#if defined(__linux__) && !defined(WINLINE_SANITIZED) && !defined(WINLINE_EMULATED)
TEST_CASE("threads that cannot start are no error", "[threads]") {
  const pid_t child = fork();
  if (child == 0) {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t room = pages * 4096 + (100 << 20);
    const rlimit cap{room, room};
    setrlimit(RLIMIT_AS, &cap);
    const auto result =
        shortest_win(CursedBeyond{{}, 50'000}, 1, {.max_states = 1 << 30, .threads = 64});
    _exit(result.cost == 15 || result.limit == Limit::memory ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}
#endif
