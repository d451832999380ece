#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// A distance for each key, in one byte if it is below 253. Keys of one word are their own index
/// where that takes less room than a hash table.
template <class Key>
class Distances {
 public:
  static constexpr std::int64_t absent = -1;

  explicit Distances(Meter& meter) : meter_(&meter), keys_(meter), codes_(meter), large_(meter) {}

  /// For an empty table, whose keys will be at most `last`.
  void index_up_to(std::uint64_t last) {
    codes_.reserve(last + 1);
    codes_.extend(std::size_t(last + 1), 0);
    is_indexed_ = true;
  }

  void prefetch_for([[maybe_unused]] const Key& key) const {
#ifndef WINLINE_SUBMISSION
    is_indexed_ ? prefetch(codes_.begin() + place_of(key)) : keys_.prefetch_bucket(hash_of(key));
#endif
  }

  std::int64_t find(const Key& key) const { return distance_at(place_of(key)); }

  void set(const Key& key, std::int64_t distance) {
    std::size_t place = place_of(key);
    if (place >= codes_.size()) {
      codes_.push(std::uint8_t{0});
      place = keys_.add(key, hash_of(key));
    }
    const bool is_large = distance >= no_win - 1 && distance != infinity;
    if (is_large) {
      while (large_.size() <= place) large_.push(0);
      large_[place] = distance;
    }
    codes_[place] = is_large               ? see_large
                    : distance == infinity ? no_win
                                           : std::uint8_t(distance + 1);
  }

  /// For an empty table, which will get this many keys.
  void reserve([[maybe_unused]] Id count) {
#ifndef WINLINE_SUBMISSION
    if (!is_indexed_) keys_.reserve(count);
#endif
  }

  /// Calls `use(key, distance)` for each key that has a distance.
  template <class Use>
  void for_each(Use use) const {
    for (std::size_t place = 0; place < codes_.size(); ++place) {
      if (codes_[place] != 0) use(key_at(place), distance_at(place));
    }
  }

  /// Moves to an index, if the keys have turned out to be small enough and there is room.
  void compact() {
    if constexpr (sizeof(Key) == 8) {
      if (is_indexed_ || !large_.empty()) return;
      std::uint64_t last = 0;
      for (Id id = 0; id < keys_.size(); ++id)
        last = std::max<std::uint64_t>(last, std::bit_cast<std::uint64_t>(keys_.key(id)));
      if (last / 16 >= keys_.size() || !meter_->affords(last + (4 << 20))) return;
      Distances indexed(*meter_);
      indexed.index_up_to(last);
      for (Id id = 0; id < keys_.size(); ++id)
        indexed.codes_[indexed.place_of(keys_.key(id))] = codes_[id];
      *this = std::move(indexed);
    }
  }

 private:
  // Any other code is the distance plus 1.
  static constexpr std::uint8_t no_win = 254, see_large = 255;

  std::int64_t distance_at(std::size_t place) const {
    const unsigned code = place < codes_.size() ? codes_[place] : 0;
    if (code < no_win) [[likely]]
      return std::int64_t{code} - 1;
    return code == no_win ? infinity : large_[place];
  }

  Key key_at(std::size_t place) const {
    if constexpr (sizeof(Key) == 8) {
      if (is_indexed_) return std::bit_cast<Key>(std::uint64_t{place});
    }
    return keys_.key(Id(place));
  }

  /// Beyond the codes if the key is absent.
  std::size_t place_of(const Key& key) const {
    if constexpr (sizeof(Key) == 8) {
      const auto word = std::bit_cast<std::uint64_t>(key);
      if (is_indexed_) [[likely]]
        return word < codes_.size() ? std::size_t(word) : codes_.size();
    }
    return hashed_place_of(key);
  }
  [[gnu::noinline]] std::size_t hashed_place_of(const Key& key) const { return keys_.find(key); }

  Meter* meter_;
  Store<Key> keys_;
  Array<std::uint8_t> codes_;
  Array<std::int64_t> large_;
  bool is_indexed_ = false;
};

}  // namespace winline::detail
