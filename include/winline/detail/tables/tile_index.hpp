#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>

namespace winline::detail {

template <class Key>
using KeyWords = std::array<std::uint64_t, sizeof(Key) / 8>;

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
  }

  std::size_t count() const { return tiles_.size(); }
  Id stride() const { return stride_; }
  /// One more than the last number.
  std::uint64_t size() const { return std::uint64_t{stride_} * tiles_.size(); }
  /// With a word for each number.
  std::uint64_t bytes() const { return 4 * size() + sparseness * sizeof(Slot) * tiles_.size(); }

  /// There must be a tile. `no_id` if it is not this key's.
  Id find(const Key& key) const {
    auto tile = std::bit_cast<Words>(key);
    const Id place = take_place(tile);
    const Id first = slot_of(tile).first;
    return first != no_id ? first + place : no_id;
  }

  /// Gives the key a tile, if it has none.
  Id add(const Key& key) {
    if (const Id id = tiles_.empty() ? no_id : find(key); id != no_id) return id;
    if (size() > no_id / 2 - stride_) throw OutOfIds{};
    if (sparseness * tiles_.size() >= slots_.size()) grow();
    auto tile = std::bit_cast<Words>(key);
    const Id place = take_place(tile);
    const auto first = Id(size());
    tiles_.push(tile);
    slot_of(tile) = {tile, first};
    return first + place;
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

  Id take_place(Words& key) const {
    std::uint64_t place = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < key.size(); ++i) {
      place |= key[i] & mask_[i];
      key[i] &= ~mask_[i];
    }
    return Id(place >> shift_);
  }

  /// The tile's slot, or the empty one that it would get.
  Slot& slot_of(const Words& tile) const {
    std::uint64_t hash = 0;
#pragma GCC unroll 4
    for (const std::uint64_t word : tile) hash = (hash + word) * 0x9E3779B97F4A7C15U;
    for (Slot* slot = &slots_[std::size_t(hash >> hash_shift_)];;) {
      std::uint64_t difference = 0;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < tile.size(); ++i) difference |= tile[i] ^ slot->tile[i];
      if (difference == 0 || slot->first == no_id) [[likely]]
        return *slot;
      if (++slot == slots_.end()) slot = slots_.begin();
    }
  }

  [[gnu::noinline]] void grow() {
    const std::size_t count = slots_.empty() ? 64 : 2 * slots_.size();
    slots_.reserve(count);
    slots_.clear();
    slots_.extend(count, {{}, no_id});
    hash_shift_ = 64 - std::countr_zero(count);
    for (Id tile = 0; tile < tiles_.size(); ++tile)
      slot_of(tiles_[tile]) = {tiles_[tile], tile * stride_};
  }

  Array<Words> tiles_;
  Array<Slot> slots_;
  Words mask_{};
  std::size_t shift_ = run.first % 64;
  std::int64_t hash_shift_ = 0;
  /// Large tiles lie a cache line apart, or the same place in each would compete for one cache set.
  Id stride_ = (Id{1} << run.width) + (run.width >= 8 ? 16 : 0);
};

}  // namespace winline::detail
