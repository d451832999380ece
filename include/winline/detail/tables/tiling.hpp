#pragma once

// Chooses the run of bits that keys are tiled by. Each field of a state shows as a run of bits that
// vary, so this needs to know no type.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/tables/tile_index.hpp>

namespace winline::detail {

inline constexpr int narrowest_tile = 4, widest_tile = 16;  ///< in bits
inline constexpr int tiling_sample = 64;                    ///< in keys

/// For each bit of a key, how often something was true of it.
template <class Key>
struct BitCounts {
  void count(const Key& key, const Key& other) {
    for (std::size_t bit = 0; bit < counts.size(); ++bit)
      counts[bit] = std::uint8_t(
          counts[bit] + ((word_of(key, bit / 64) ^ word_of(other, bit / 64)) >> bit % 64 & 1));
  }

  std::array<std::uint8_t, 8 * sizeof(Key)> counts{};
};

/// The run with the most bits that vary, by how many keys of a sample have them `set`. Its first
/// bits then no longer count.
template <class Key>
BitRun take_busiest_run(BitCounts<Key>& set, int widest) {
  const auto varies = [&](std::size_t bit) {
    constexpr int rare = tiling_sample / 16;
    return set.counts[bit] >= rare && set.counts[bit] <= tiling_sample - rare;
  };
  BitRun best;
  int most = 0;
  for (std::size_t first = 0; first < set.counts.size(); ++first) {
    int count = 0;
    for (int i = 0; varies(first) && i < widest && int(first % 64) + i < 64; ++i) {
      if (varies(first + std::size_t(i)) && ++count > most) most = count, best = {first, i + 1};
    }
  }
  for (int i = 0; i < best.width && varies(best.first + std::size_t(i)); ++i)
    set.counts[best.first + std::size_t(i)] = 0;
  return best;
}

/// Tries the busiest few runs, each as wide as fits into `bytes`, and returns the one with the
/// fewest tiles. If none fits, it has no tile. `all_keys(use)` calls `use(key)` until that is
/// false, so a trial that cannot fit ends after a fraction of the keys.
template <class Key, class AllKeys>
TileIndex<Key> choose_tiles(Meter& meter, BitCounts<Key> set, const BitCounts<Key>& changes,
                            int widest, std::uint64_t bytes, AllKeys all_keys) {
  constexpr int runs_to_try = 3;
  // The search goes along a run that `changes` from one new key to the next, and so stays in the
  // cache. That is worth many more tiles.
  constexpr std::uint64_t worth_of_locality = 16;
  TileIndex<Key> best(meter);
  std::uint64_t least_cost = UINT64_MAX;
  for (int tried = 0; tried < runs_to_try; ++tried) {
    for (BitRun run = take_busiest_run(set, widest); run.width >= narrowest_tile; run.width -= 2) {
      const std::uint64_t cost =
          changes.counts[run.first] > tiling_sample / 3 ? 1 : worth_of_locality;
      TileIndex<Key> tiles(meter, run);
      const auto fits = [&](const Key& key) {
        tiles.add(key);
        return tiles.bytes() <= bytes && cost * tiles.count() < least_cost;
      };
      if (!all_keys(fits)) continue;
      least_cost = cost * tiles.count();
      best = std::move(tiles);
      break;
    }
  }
  return best;
}

}  // namespace winline::detail
