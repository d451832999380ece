#pragma once

// The solver that a specialist would write for one game: null windows, a table of two slots a
// bucket, and the best fixed order that is known for that game.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <winline/detail/memory/array.hpp>

#include "board_games.hpp"

namespace bench {

/// The highest goes first. `history` counts the cuts that a move has caused, and is below 2^32.
inline std::int64_t priority(const Kalah<false>& game, const Kalah<false>::State& from, int pit,
                             const Kalah<false>::State& to, std::int64_t /*history*/) {
  const int again = int{to.board.second_to_move == from.board.second_to_move};
  return 10'000 * again + 10 * std::abs(game.gain(from, pit, to)) + pit;
}

template <class State>
std::int64_t priority(const ConnectFour<false>& game, const State& /*from*/, int column,
                      const State& to, std::int64_t /*history*/) {
  return to.over ? 1 : -std::abs(2 * column + 1 - game.columns);
}

template <class State>
std::int64_t priority(const Domineering<false>& game, const State& /*from*/, int /*move*/,
                      const State& to, std::int64_t history) {
  return history - (std::int64_t{std::popcount(game.places(to))} << 32);
}

template <class State>
std::int64_t priority(const Othello<false>& game, const State& /*from*/, int /*move*/,
                      const State& to, std::int64_t history) {
  std::int64_t replies = 0;
  game.moves(to, [&](int /*move*/, const State& /*next*/) { ++replies; });
  return history - (replies << 32);
}

/// If it `LooksAhead`, it looks each successor up in the table before it tries any.
template <class Game, bool LooksAhead = false>
class Specialist {
 public:
  using State = typename Game::State;

  /// The table has 2^`bits` buckets, and huge pages as winline's has.
  Specialist(const Game& game, int bits)
      : game_(game), buckets_(meter_, std::size_t{1} << bits, {}), shift_(64 - bits) {}

  /// MTD(f), from 0.
  int solve(const State& start) {
    int low = game_.min_gain(start);
    int high = game_.max_gain(start);
    for (int guess = 0; low < high;) {
      const int target = std::max(guess, low + 1);
      guess = test(start, target);
      (guess >= target ? low : high) = guess;
    }
    return low;
  }

  std::int64_t expanded = 0;

 private:
  using Key = winline::detail::Identity<Game>;
  static constexpr int far = 127;

  struct Entry {
    Key key{};
    std::int8_t low = -far, high = far, move = -1, work = 0;
  };
  /// The first slot keeps the entry of most work, and the second the newest.
  using Bucket = std::array<Entry, 2>;

  struct Child {
    State state;
    int move = 0, gain = 0;
    std::int64_t priority = 0;
  };

  Bucket& bucket_of(const Key& key) { return buckets_[winline::detail::hash_of(key) >> shift_]; }

  Entry find(const State& state) {
    const Key key = winline::detail::identity_of(game_, state);
    const Bucket& bucket = bucket_of(key);
    return bucket[0].key == key ? bucket[0] : bucket[1].key == key ? bucket[1] : Entry{key};
  }

  int test(const State& state, int target, std::size_t ply = 0) {  // NOLINT(misc-no-recursion)
    if (winline::detail::is_over(game_, state)) return 0;
    if (const int high = game_.max_gain(state); high < target) return high;
    if (const int low = game_.min_gain(state); low >= target) return low;
    Entry entry = find(state);
    if (entry.high < target) return entry.high;
    if (entry.low >= target) return entry.low;

    const std::int64_t before = expanded++;
    const bool maximizes = !game_.opponent_turn(state);
    auto& history = history_[maximizes];
    auto& children = children_[ply];
    Child* end = children.data();
    game_.moves(state, [&](int move, const State& next) {
      *end++ = {next, move, game_.gain(state, move, next),
                move == entry.move ? INT64_MAX : priority(game_, state, move, next, history[move])};
      if constexpr (LooksAhead)
        winline::detail::prefetch(&bucket_of(winline::detail::identity_of(game_, next)));
    });
    for (Child* child = children.data(); LooksAhead && child != end; ++child) {
      const Entry known = find(child->state);
      if (maximizes ? child->gain + known.low >= target : child->gain + known.high < target)
        child->priority = INT64_MAX;
    }

    int best = end == children.data() ? 0 : maximizes ? -far : far;
    for (Child* child = children.data(); child != end; ++child) {
      std::iter_swap(child, std::ranges::max_element(child, end, {}, &Child::priority));
      const int worth = child->gain + test(child->state, target - child->gain, ply + 1);
      best = maximizes ? std::max(best, worth) : std::min(best, worth);
      if ((worth >= target) != maximizes) continue;
      entry.move = std::int8_t(child->move);
      history[child->move] += std::int64_t(std::bit_width(std::uint64_t(expanded - before)));
      break;
    }
    (best >= target ? entry.low : entry.high) = std::int8_t(best);
    entry.work =
        std::max(entry.work, std::int8_t(std::bit_width(std::uint64_t(expanded - before))));
    Bucket& bucket = bucket_of(entry.key);
    bucket[bucket[0].key == entry.key || entry.work >= bucket[0].work ? 0 : 1] = entry;
    return best;
  }

  Game game_;
  winline::detail::Meter meter_;
  winline::detail::Array<Bucket> buckets_;
  int shift_;
  std::vector<std::array<Child, 64>> children_{256};  ///< by ply
  std::array<std::array<std::int64_t, 65>, 2> history_{};
};

}  // namespace bench
