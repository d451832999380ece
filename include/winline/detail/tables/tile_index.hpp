#pragma once

// Chooses the run of bits that keys are tiled by. Each field of a state shows as a run of bits that
// vary, so this needs to know no type.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>

namespace winline::detail {

template <class Key>
using KeyWords = std::array<std::uint64_t, sizeof(Key) / 8>;

template <class Key>
std::uint64_t word_of(const Key& key, [[maybe_unused]] std::size_t i) {
  if constexpr (std::is_integral_v<Key>) {
    return key;
  } else {
    return key[i];
  }
}

/// Some neighbouring bits in one word of a key.
struct BitRun {
  std::size_t first = 0;
  int width = 0;

  bool operator==(const BitRun&) const = default;
};

/// Numbers keys by tiles. A tile holds all the keys that differ only in one run of their bits, and
/// those bits are the place in the tile. So neighbours stay together, as in an array, and yet no
/// field needs a range: only the tiles that have been met exist, in a small hash table.
template <class Key>
class TileIndex {
 public:
  explicit TileIndex(Meter& meter, BitRun bits = {}) : run(bits), tiles_(meter), slots_(meter) {
    mask_[run.first / 64] = ((std::uint64_t{1} << run.width) - 1) << shift_;
    each_word([&](std::size_t i) { multipliers_[i] = hash_of(i + 1) | 1; });
  }

  std::size_t count() const { return tiles_.size(); }
  Id stride() const { return stride_; }
  /// One more than the last number.
  std::uint64_t size() const { return std::uint64_t{stride_} * tiles_.size(); }
  /// With a word for each number.
  std::uint64_t bytes() const { return 4 * size() + sparseness * sizeof(Slot) * tiles_.size(); }

  /// There must be a tile. `no_id` if it is not this key's.
  Id find(const Key& key) const {
    std::uint64_t place = 0;
    each_word([&](std::size_t i) { place |= word_of(key, i) & mask_[i]; });
    const Id first = slot_of(key).first;
    return first != no_id ? first + Id(place >> shift_) : no_id;
  }

  /// Gives the key a tile, if it has none.
  Id add(const Key& key) {
    if (const Id id = tiles_.empty() ? no_id : find(key); id != no_id) return id;
    if (size() > no_id / 2 - stride_) throw OutOfIds{};
    if (sparseness * tiles_.size() >= slots_.size())
      spread(std::max<std::size_t>(64, 2 * slots_.size()));
    auto tile = std::bit_cast<Words>(key);
    each_word([&](std::size_t i) { tile[i] &= ~mask_[i]; });
    tiles_.push(tile);
    link(Id(tiles_.size() - 1));
    // Tiles often form a lattice, which most multipliers spread evenly and a few pile up.
    if (detours_ > (tiles_.size() / 8 + 8) << retries_) {
      ++retries_;
      for (std::uint64_t& multiplier : multipliers_) multiplier = hash_of(multiplier) | 1;
      spread(slots_.size());
    }
    return find(key);
  }

  Key key(Id id) const {
    Words words = tiles_[id / stride_];
    words[run.first / 64] |= std::uint64_t{id % stride_} << shift_;
    return std::bit_cast<Key>(words);
  }

  BitRun run;

 private:
  using Words = KeyWords<Key>;

  struct Slot {
    Words tile;
    Id first;
  };

  /// A collision is a mispredicted branch, so there are at least this many slots for each tile.
  static constexpr std::size_t sparseness = 4;

  /// A loop that is always unrolled, so that a key can stay in registers.
  template <class Use>
  static void each_word(Use use) {
    [&]<std::size_t... I>(std::index_sequence<I...> /*each*/) {
      (use(I), ...);
    }(std::make_index_sequence<sizeof(Key) / 8>{});
  }

  Slot* home_of(const Key& key) const {
    std::uint64_t hash = 0;
    each_word([&](std::size_t i) { hash += (word_of(key, i) & ~mask_[i]) * multipliers_[i]; });
    return &slots_[std::size_t(hash >> hash_shift_)];
  }

  /// The slot of the key's tile, or the empty one that it would get.
  Slot& slot_of(const Key& key) const {
    for (Slot* slot = home_of(key);;) {
      std::uint64_t difference = 0;
      each_word(
          [&](std::size_t i) { difference |= (word_of(key, i) & ~mask_[i]) ^ slot->tile[i]; });
      if (difference == 0 || slot->first == no_id) [[likely]]
        return *slot;
      if (++slot == slots_.end()) slot = slots_.begin();
    }
  }

  void link(Id tile) {
    const auto key = std::bit_cast<Key>(tiles_[tile]);
    Slot& slot = slot_of(key);
    slot = {tiles_[tile], tile * stride_};
    detours_ += std::size_t(&slot - home_of(key)) & (slots_.size() - 1);
  }

  [[gnu::noinline]] void spread(std::size_t slot_count) {
    if (slot_count > slots_.size()) retries_ = 0;
    slots_.reserve(slot_count);
    slots_.clear();
    slots_.extend(slot_count, {{}, no_id});
    hash_shift_ = 64 - std::countr_zero(slot_count);
    detours_ = 0;
    for (Id tile = 0; tile < tiles_.size(); ++tile) link(tile);
  }

  Array<Words> tiles_;
  Array<Slot> slots_;
  Words mask_{}, multipliers_{};
  std::size_t detours_ = 0;  ///< how far the tiles lie from their home slots, in all
  int retries_ = 0;
  std::size_t shift_ = run.first % 64;
  std::int64_t hash_shift_ = 0;
  /// Large tiles lie a cache line apart, or the same place in each would compete for one cache set.
  Id stride_ = (Id{1} << run.width) + (run.width >= 8 ? 16 : 0);
};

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

/// Tries those of the busiest few runs that pass `is_crowded`, each as wide as fits into `bytes`,
/// and returns the one with the fewest tiles. If none fits, it has no tile. `all_keys(use)` calls
/// `use(key)` until that is false, so a trial that cannot fit ends after a fraction of the keys.
template <class Key, class IsCrowded, class AllKeys>
TileIndex<Key> choose_tiles(Meter& meter, BitCounts<Key> set, const BitCounts<Key>& changes,
                            int widest, std::uint64_t bytes, IsCrowded is_crowded,
                            AllKeys all_keys) {
  constexpr int runs_to_try = 3;
  // The search goes along a run that `changes` from one new key to the next, and so stays in the
  // cache. That is worth many more tiles.
  constexpr std::uint64_t worth_of_locality = 16;
  TileIndex<Key> best(meter);
  std::uint64_t least_cost = UINT64_MAX;
  for (int tried = 0; tried < runs_to_try; ++tried) {
    BitRun run = take_busiest_run(set, widest);
    if (run.width < narrowest_tile || !is_crowded(run)) continue;
    for (; run.width >= narrowest_tile; run.width -= 2) {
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
