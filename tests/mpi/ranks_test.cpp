// Runs under mpirun. Each rank holds the joint result against that of its own process.
//
// Nothing here is a REQUIRE, since a rank that left a test early would keep the others waiting.

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include <winline/mpi/search.hpp>
#include <winline/search/threads.hpp>

#include "support/catch.hpp"
#include "support/generated.hpp"
#include "support/graphs.hpp"

namespace {

using namespace winline;
using namespace graphs;

struct World {
  World() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
  }
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() { MPI_Finalize(); }

  bool is_last() const { return rank == size - 1; }
  int rank = 0, size = 0;
};
const World world;  // NOLINT(cert-err58-cpp)

std::int64_t over_ranks(std::int64_t value, MPI_Op operation) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, operation, MPI_COMM_WORLD);
  return value;
}

template <class G>
void check_same_as_one_process(const G& game, const typename G::State& start, Options options) {
  const auto win = mpi::shortest_win(MPI_COMM_WORLD, game, start, options);
  const auto census = mpi::explore(MPI_COMM_WORLD, game, start, options);
  options.threads = 1;
  const auto own_win = shortest_win(game, start, options);
  const auto own_census = explore(game, start, options);
  CHECK(win.verdict == own_win.verdict);
  CHECK(win.limit == own_win.limit);
  CHECK(moves_of(win.line) == moves_of(own_win.line));
  CHECK(win.bound == own_win.bound);
  CHECK(win.stats.states == own_win.stats.states);
  CHECK(census.verdict == own_census.verdict);
  CHECK(census.by_depth == own_census.by_depth);
  CHECK(census.wins == own_census.wins);
  CHECK(census.stats.depth == own_census.stats.depth);
}

class Label {
 public:
  explicit Label(int number) : text_(std::to_string(number)) {}
  int number() const { return std::stoi(text_); }
  friend auto winline_fields(const Label& label) { return std::tie(label.text_); }

 private:
  std::string text_;
};

class Spot {
 public:
  explicit Spot(int x) : x_(x) {}
  friend auto winline_fields(const Spot& spot) { return std::tie(spot.x_); }

 private:
  int x_;
};

/// A node of a graph, in every kind of part. One that arrived damaged would be another state.
struct Baggage {
  struct Tree {
    std::vector<Tree> below;
    unsigned low_bits : 3 = 0;
  };
  struct State {
    Label label;
    std::map<int, std::set<char>> shelves;
    std::variant<Spot, std::deque<std::pair<Spot, std::string>>> either;
    std::optional<std::vector<bool>> maybe;
    Tree tree;
  };
  using Move = int;
  Solo solo;

  static State at(int node) {
    State s{Label(node), {}, Spot(node), {}, {std::vector<Tree>(node % 3), node & 7U}};
    if (node % 2 == 0) s.shelves[node % 5] = {char(node % 100), 'x'};
    if (node % 3 == 0) s.either = std::deque(node % 4, std::pair(Spot(node), std::to_string(node)));
    if (node % 5 > 1) s.maybe = std::vector<bool>(node % 4, node % 8 > 3);
    return s;
  }
  void moves(const State& s, auto&& play) const {
    if (detail::pack(s) != detail::pack(at(s.label.number()))) throw std::logic_error("damaged");
    solo.moves(s.label.number(), [&](int move, int to) { play(move, at(to)); });
  }
  bool won(const State& s) const { return solo.won(s.label.number()); }
};

struct SafeSolo : Solo {
  static constexpr winline::ThreadSafe thread_safe{};
};

Graph large_graph(int seed, int nodes) {
  Graph graph = random_graph(
      seed, {.least_nodes = nodes, .most_nodes = nodes, .most_edges = 6, .won_one_in = nodes / 2});
  graph[0] = {.edges = {{1, 1, 0, 1}, {2, 1, 0, 1}, {3, 1, 0, 1}, {4, 1, 0, 1}}};
  return graph;
}

/// Little memory makes for small blocks, so that a layer goes round the ranks several times.
constexpr std::int64_t little_memory = 6'000'000;

}  // namespace

TEST_CASE("the verdict, the counts and the line are those of one process") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 60, .won_one_in = 25});
    check_same_as_one_process(Solo{&graph}, 0, {.max_states = seed % 4 == 0 ? seed / 3 : infinity});
  }
  for (int seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    const Graph graph = large_graph(seed, 60'000);
    const Options options{.max_states = seed > 2 ? 11'111 * seed : infinity,
                          .max_memory = little_memory,
                          .threads = 1 + seed % 2};
    check_same_as_one_process(SafeSolo{{&graph}}, 0, options);
    check_same_as_one_process(generated::Trek{seed, 3000}, {},
                              {.max_states = 30'000, .threads = 1 + seed % 2});
  }
}

TEST_CASE("states of every kind travel whole") {
  const Graph graph = large_graph(1, 8000);
  check_same_as_one_process(Baggage{{&graph}}, Baggage::at(0), {.max_memory = 4 * little_memory});
}

TEST_CASE("each state is visited once, and no rank does it all") {
  const Graph graph = large_graph(2, 60'000);
  std::int64_t visits = 0;
  std::int64_t sum = 0;
  const auto census = mpi::explore(MPI_COMM_WORLD, Solo{&graph}, 0, {.max_memory = little_memory},
                                   [&](int node, std::int64_t depth) {
                                     ++visits;
                                     sum += node * depth;
                                   });
  std::int64_t expected = 0;
  const auto own =
      explore(Solo{&graph}, 0, {}, [&](int node, std::int64_t depth) { expected += node * depth; });
  CHECK(census.by_depth == own.by_depth);
  CHECK(over_ranks(visits, MPI_SUM) == own.stats.states);
  CHECK(over_ranks(sum, MPI_SUM) == expected);
  CHECK(over_ranks(visits, MPI_MIN) > 0);
}

namespace {

/// An endless tree. On the last rank, `trouble` comes at some call of one of its hooks.
struct Troubled {
  static constexpr winline::ThreadSafe thread_safe{};
  using State = std::int64_t;
  using Move = int;
  int hook;
  std::function<void()> trouble;
  std::atomic<int>* calls_left;

  void call(int which) const {
    if (which == hook && world.is_last() && --*calls_left == 0) trouble();
  }
  void moves(State node, auto&& play) const {
    call(0);
    for (int way = 0; way < 2; ++way) play(way, 2 * node + way);
  }
  State key(State node) const { return call(1), node; }
  bool won(State /*node*/) const { return call(2), false; }
};

void check_alike(const auto& result, Limit limit) {
  CHECK(result.limit == limit);
  CHECK(result.verdict == Verdict::unknown);
  for (const std::int64_t count : {result.stats.states, result.stats.depth, result.stats.memory})
    CHECK(over_ranks(count, MPI_MIN) == over_ranks(count, MPI_MAX));
}

}  // namespace

TEST_CASE("trouble on one rank ends all of them alike") {
  for (const int calls : {1, 2, 3000}) {
    for (const int hook : {0, 1, 2}) {
      CAPTURE(calls, hook);
      std::atomic<int> left = 0;
      std::atomic<bool> stop = false;
      const Options options{.threads = 1 + hook % 2, .stop = &stop};
      const auto search = [&](const std::function<void()>& trouble) {
        left = calls;
        return mpi::shortest_win(MPI_COMM_WORLD, Troubled{hook, trouble, &left}, 1, options);
      };
      const auto fail = [&] { search([] { throw std::domain_error("cursed"); }); };
      CHECK((world.is_last() ? message_of<std::domain_error>(fail)
                             : message_of<mpi::RankError>(fail)) == "cursed");
      check_alike(search([] { throw std::bad_alloc(); }), Limit::memory);
      check_alike(search([&] { stop = true; }), Limit::stop);
    }
  }
}

TEST_CASE("one rank's limit is everyone's") {
  const auto census = [](const Options& options) {
    return mpi::explore(MPI_COMM_WORLD, Troubled{-1, {}, nullptr}, 1,
                        world.is_last() ? options : Options{});
  };
  check_alike(census({.max_states = 30'000}), Limit::states);
  check_alike(census({.max_time = std::chrono::milliseconds(20)}), Limit::time);
  for (std::int64_t bytes = 0; bytes < 3'000'000; bytes += bytes / 2 + 500)
    check_alike(census({.max_memory = bytes}), Limit::memory);
  CHECK_THROWS_AS(census({.threads = 0}), std::invalid_argument);
}

TEST_CASE("messages that are longer than a piece arrive whole") {
  detail::Meter meter;
  detail::Ranks ranks(MPI_COMM_WORLD, meter, 7);
  const auto letter = [](std::size_t from, std::size_t to) {
    return std::string(7 * from + 13 * to, char('a' + from)) + std::to_string(to);
  };
  ranks.trade([&](std::size_t to, detail::Outbox& out) { out.put(letter(ranks.rank(), to)); },
              [&](std::size_t from, detail::Inbox& in) {
                std::string text;
                in.get(text);
                CHECK(text == letter(from, ranks.rank()));
              });
  std::string text = world.rank == 0 ? letter(3, 2) : "";
  ranks.broadcast_list(0, text);
  CHECK(text == letter(3, 2));
}

TEST_CASE("a round may pass 2 GiB", "[.huge]") {
  constexpr std::size_t count = (std::size_t{1} << 28) + 5;
  detail::Meter meter;
  detail::Ranks ranks(MPI_COMM_WORLD, meter);
  const auto sent = [&](std::size_t from, std::size_t to) {
    return from == 0 && to + 1 == ranks.size() ? count : 3;
  };
  ranks.trade(
      [&](std::size_t to, detail::Outbox& out) {
        for (std::uint64_t i = 0; i < sent(ranks.rank(), to); ++i) out.put(i);
      },
      [&](std::size_t from, detail::Inbox& in) {
        std::uint64_t right = 0;
        for (std::uint64_t i = 0, value = 0; i < sent(from, ranks.rank()); ++i) {
          in.get(value);
          right += value == i ? 1 : 0;
        }
        CHECK(right == sent(from, ranks.rank()));
      });
}

TEST_CASE("an error of MPI is told in words") {
  std::array<char, MPI_MAX_ERROR_STRING> words{};
  int length = 0;
  MPI_Error_string(MPI_ERR_TRUNCATE, words.data(), &length);
  CHECK(message_of<std::runtime_error>([] { detail::check_mpi(MPI_ERR_TRUNCATE); }) ==
        "winline: an MPI call failed: " + std::string(words.data()));
}

TEST_CASE("ranks with different starts are refused") {
  const auto search = [] {
    mpi::explore(MPI_COMM_WORLD, Troubled{-1, {}, nullptr}, 1 + world.rank, {.max_states = 9});
  };
  CHECK(contains(message_of<std::exception>(search), "the same start") == (world.size > 1));
}
