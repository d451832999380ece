#include <algorithm>
#include <cstdint>
#include <optional>

#include <winline/io/export.hpp>
#include <winline/io/format.hpp>
#include <winline/io/saved.hpp>
#include <winline/search/outcome_table.hpp>
#include <winline/search/threads.hpp>

// A queen stands on a board of 100 by 100. Two players take turns to move her left, down, or both
// at once, and whoever reaches the corner wins.
struct Queen {
  struct State {
    int x, y;
    bool theirs = false;
  };
  struct Move {
    int left, down;
  };
  void moves(State s, auto&& play) const {
    for (int n = 1; n < 100; ++n) {
      for (const Move m : {Move{n, 0}, Move{0, n}, Move{n, n}}) {
        if (m.left <= s.x && m.down <= s.y) play(m, {s.x - m.left, s.y - m.down, !s.theirs});
      }
    }
  }
  bool opponent_turn(State s) const { return s.theirs; }
  bool won(State s) const { return s.x + s.y == 0 && s.theirs; }
  bool lost(State s) const { return s.x + s.y == 0 && !s.theirs; }

  // The index. Mirror images share a key, so the indices with x > y stay empty.
  int key(State s) const { return 200 * std::min(s.x, s.y) + 2 * std::max(s.x, s.y) + s.theirs; }
  int key_count() const { return 200 * 100; }
  std::optional<State> state_at(std::int64_t index) const {
    const State s{int(index / 200), int(index / 2 % 100), index % 2 == 1};
    return s.x <= s.y ? std::optional(s) : std::nullopt;
  }
};

struct FastQueen : Queen {
  static constexpr winline::ThreadSafe thread_safe{};

  void moves_back(State s, auto&& play) const {
    for (int n = 1; n < 100; ++n) {
      for (const Move m : {Move{n, 0}, Move{0, n}, Move{n, n}}) {
        const State before{s.x + m.left, s.y + m.down, !s.theirs};
        if (before.x < 100 && before.y < 100) play(m, before);
      }
    }
  }
};

int main() {
  const auto table = winline::outcome_table(Queen{});
  const winline::Ending ending = *table.value({9, 6});
  fmt::print("{} at move {}: {}\n", ending.outcome, ending.distance, *table.best_move({9, 6}));

  const auto fast = winline::outcome_table(FastQueen{}, {.threads = 2});
  fmt::print("{} from (96, 59)\n", fast.value({96, 59})->outcome);

  winline::save_table("queen.tables", table, winline::all_states, "rules 1");
  const auto loaded = winline::load_table<winline::OutcomeTable<Queen>>(
      "queen.tables", Queen{}, winline::all_states, "rules 1");
  winline::write_csv("queen.csv", Queen{}, {9, 6}, loaded);
}
