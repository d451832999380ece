#pragma once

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

}  // namespace winline::detail
