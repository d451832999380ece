// When the rules run on several threads, and how many a search says that it used.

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

/// Notices a call of the rules on another thread than the test's.
struct Room {
  void visit() {
    if (std::this_thread::get_id() != home) has_seen_other = true;
  }

  std::thread::id home = std::this_thread::get_id();
  std::atomic<bool> has_seen_other = false;
};

/// A tree with four moves a node, and a win at its last leaf.
struct Tree {
  using State = int;
  using Move = int;
  static constexpr auto undo = Undo::by_moves;
  static constexpr int inner = 21'845;
  Room* room;

  void moves(int node, auto&& play) const {
    room->visit();
    for (int way = 1; way <= 4 && node < inner; ++way) play(way, 4 * node + way);
    if (node > 0) play(0, (node - 1) / 4);
  }
  int key(int node) const { return room->visit(), node; }
  int key_count() const { return room->visit(), 4 * inner + 1; }
  bool won(int node) const { return room->visit(), node == goal(); }
  bool lost(int /*node*/) const { return room->visit(), false; }
  bool hopeless(int /*node*/) const { return room->visit(), false; }
  static int goal() { return 4 * inner; }
};

struct SafeTree : Tree {
  static constexpr ThreadSafe thread_safe{};
};

constexpr auto itself = [](int node) { return node; };
static_assert(detail::IsThreadSafe<Projection<SafeTree, decltype(itself)>>);
static_assert(!detail::IsThreadSafe<Projection<Tree, decltype(itself)>>);

TEST_CASE("searches use threads only for a game that is thread-safe", "[threads]") {
  const auto check = [](const auto& game, int threads) {
    CHECK(shortest_win(game, 0, {.threads = 3}).stats.threads == threads);
    const auto census = explore(game, 0, {.threads = 3});
    CHECK((census.wins == 1 && census.stats.threads == threads));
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
  check(SafeTree{{&room}}, 3);
}

TEST_CASE("a search that is over before it starts its threads reports one", "[threads]") {
  Room room;
  CHECK(shortest_win(SafeTree{{&room}}, Tree::inner - 1, {.threads = 8}).stats.threads == 1);
  CHECK(!room.has_seen_other);
}

}  // namespace thread_safety_tests
