// Which hooks may run at once, and how many threads a search says that it used.

#include <array>
#include <atomic>
#include <thread>

#include <winline/search/deepening_win.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/projection.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/search/threads.hpp>

#include "support/catch.hpp"

namespace thread_safety_tests {

using namespace winline;

/// Notices a call of an ordinary hook while any other call is under way. The thread sanitizer
/// notices it too, by the plain counter.
struct Room {
  void share() {
    ++sharing;
    linger();
    --sharing;
  }
  void occupy() {
    if (occupying++ > 0 || sharing > 0) ++overlaps;
    if (!is_safe) ++unguarded;
    linger();
    --occupying;
  }
  void linger() {
    if (std::this_thread::get_id() != home) has_seen_other = true;
    if (++calls % 4096 == 0) std::this_thread::yield();
  }

  bool is_safe = false;
  std::thread::id home = std::this_thread::get_id();
  std::atomic<int> sharing = 0, occupying = 0, overlaps = 0, calls = 0;
  std::atomic<bool> has_seen_other = false;
  long unguarded = 0;
};

/// A tree with four moves a node, and a win at its last leaf.
struct Tree {
  using State = int;
  using Move = int;
  static constexpr auto undo = Undo::by_moves;
  static constexpr int inner = 21'845;
  Room* room;

  void moves(int node, auto&& play) const {
    room->share();
    for (int way = 1; way <= 4 && node < inner; ++way) play(way, 4 * node + way);
    if (node > 0) play(0, (node - 1) / 4);
  }
  int key(int node) const { return room->share(), node; }
  int key_count() const { return room->occupy(), 4 * inner + 1; }
  bool won(int node) const { return room->occupy(), node == goal(); }
  bool lost(int /*node*/) const { return room->occupy(), false; }
  bool hopeless(int /*node*/) const { return room->occupy(), false; }
  static int goal() { return 4 * inner; }
};

struct SuppliedTree : Tree {
  std::array<int, 1> resources(int /*node*/) const { return room->occupy(), std::array{0}; }
};

struct SafeTree : Tree {
  static constexpr ThreadSafe thread_safe{};
};

struct Pretender : Tree {
  static constexpr bool thread_safe = true;
};

constexpr auto itself = [](int node) { return node; };
static_assert(detail::IsThreadSafe<Projection<SafeTree, decltype(itself)>>);
static_assert(!detail::IsThreadSafe<Projection<Tree, decltype(itself)>>);
static_assert(!detail::IsThreadSafe<Pretender>);

TEST_CASE("only moves and key overlap in a breadth-first search of an ordinary game", "[threads]") {
  Room room;
  const auto check = [&](const auto& game) {
    room.has_seen_other = false;
    const auto win = shortest_win(game, 0, {.threads = 3});
    CHECK(win.cost == 8);
    CHECK(win.stats.threads == 3);
    const auto census = explore(game, 0, {.threads = 4});
    CHECK(census.wins == 1);
    CHECK(census.stats.threads == 4);
    CHECK(room.has_seen_other);
    CHECK(room.overlaps == 0);
  };
  check(Tree{&room});
  check(SuppliedTree{{&room}});
}

TEST_CASE("the other searches use threads only for a game that is thread-safe", "[threads]") {
  const auto check = [](const auto& game, int threads) {
    const auto win = deepening_win(game, 0, {.threads = 3});
    CHECK(win.cost == 8);
    CHECK(win.stats.threads == threads);
    const auto table = distance_table_from_goal(game, {.threads = 3});
    CHECK(table.min_cost(0) == 8);
    CHECK(table.stats.threads == threads);
    CHECK(game.room->has_seen_other == (threads > 1));
  };
  Room room;
  check(Tree{&room}, 1);
  room.is_safe = true;
  check(SafeTree{{&room}}, 3);
}

TEST_CASE("a search with its game named is one function, and its options may be left out") {
  Room room;
  const auto win = &shortest_win<Tree>;
  const auto census = &explore<Tree>;
  CHECK(win(Tree{&room}, 0, {.threads = 2}).stats.threads == 2);
  CHECK(census(Tree{&room}, 0, {.max_states = 5}, {}).stats.states == 5);
  CHECK(shortest_win<Tree>({&room}, Tree::inner - 1).cost == 1);
}

TEST_CASE("a search that is over before it starts its threads reports one", "[threads]") {
  Room room;
  CHECK(shortest_win(Tree{&room}, Tree::inner - 1, {.threads = 8}).stats.threads == 1);
  CHECK(!room.has_seen_other);
}

}  // namespace thread_safety_tests
