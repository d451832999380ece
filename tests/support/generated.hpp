#pragma once

// Seeded games that are large enough to be shared among threads or ranks.

#include <array>
#include <cstdint>

#include <winline/detail/keys/hash.hpp>
#include <winline/search/threads.hpp>

namespace generated {

/// From 0 to `count - 1`.
inline int noise(int seed, std::int64_t subject, int count) {
  const std::uint64_t hash = winline::detail::hash_of(std::uint64_t(subject) * 1021 + seed);
  return int((hash >> 32) % count);
}

/// A walk over a random map, with two kinds of supplies, of which more is better.
struct Trek {
  static constexpr winline::ThreadSafe thread_safe{};
  struct State {
    int place = 0;
    std::array<int, 2> supplies{6, 6};
  };
  using Move = int;
  int seed, places;

  void moves(const State& s, auto&& play) const {
    for (int way = 0; way < 4; ++way) {
      State next{noise(seed, s.place * 4 + way, places), s.supplies};
      next.supplies[way % 2] -= noise(seed + 1, s.place * 4 + way, 3);
      if (next.supplies[way % 2] >= 0) play(way, next);
    }
  }
  bool won(const State& s) const { return s.place == places - 1 && s.supplies[0] >= seed % 4; }
  static bool lost(const State& s) { return s.place % 31 == 30; }
  static int key(const State& s) { return s.place; }
  static std::array<int, 2> resources(const State& s) { return s.supplies; }
};

}  // namespace generated
