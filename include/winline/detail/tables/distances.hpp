#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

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

  void prefetch_for(const Key& key) const {
    is_indexed_ ? prefetch(codes_.begin() + place_of(key)) : keys_.prefetch_bucket(hash_of(key));
  }

  /// A hash table waits for memory twice. Call this a while after the above.
  void prefetch_again_for(const Key& key) const {
    if (!is_indexed_) keys_.prefetch_entry(hash_of(key));
  }

  std::int64_t find(const Key& key) const {
    if (!is_indexed_ && !parts_.empty()) [[unlikely]]
      return find_in_part(key);
    return distance_at(place_of(key));
  }

  /// For an empty table. Then `count` owners can each work on their own keys at once, each in its
  /// `part`, for as long as the table `shares` their distances.
  void divide(std::size_t count) {
    while (!is_indexed_ && parts_.size() < count)
      parts_.push_back(std::make_unique<Distances>(*meter_));
  }
  Distances& part(std::size_t owner) { return is_indexed_ ? *this : *parts_[owner]; }
  bool shares(std::int64_t distance) const { return !is_indexed_ || !is_large(distance); }

  /// An index goes by pages, so that owners share no cache line and small moves stay with them.
  std::size_t owner_of(const Key& key, std::size_t count) const {
    return share_of(is_indexed_ ? place_of(key) / 4096 : hash_of(key), count);
  }

  void set(const Key& key, std::int64_t distance) {
    std::size_t place = place_of(key);
    if (place >= codes_.size()) {
      codes_.push(std::uint8_t{0});
      place = keys_.add(key, hash_of(key));
    }
    if (is_large(distance)) {
      while (large_.size() <= place) large_.push(0);
      large_[place] = distance;
    }
    codes_[place] = is_large(distance)     ? see_large
                    : distance == infinity ? no_win
                                           : std::uint8_t(distance + 1);
  }

  /// For an empty table, which will get this many keys.
  void reserve(Id count) {
    if (!is_indexed_) keys_.reserve(count);
  }

  /// Calls `use(key, distance)` for each key that has a distance.
  template <class Use>
  void for_each(Use use) const {
    for (std::size_t place = 0; place < codes_.size(); ++place) {
      if (codes_[place] != 0) use(key_at(place), distance_at(place));
    }
    for (const auto& part : parts_) {
      for (Id id = 0; id < part->keys_.size(); ++id)
        use(part->keys_.key(id), part->distance_at(id));
    }
  }

  /// Moves to an index, if the keys have turned out to be small enough and there is room.
  void compact() {
    if constexpr (sizeof(Key) == 8) {
      if (is_indexed_) return;
      std::uint64_t last = 0;
      std::uint64_t count = 0;
      bool has_large = false;
      for_each([&](const Key& key, std::int64_t distance) {
        last = std::max<std::uint64_t>(last, std::bit_cast<std::uint64_t>(key));
        has_large = has_large || is_large(distance);
        ++count;
      });
      if (has_large || last / 16 >= count || !meter_->affords(last + (4 << 20))) return;
      Distances indexed(*meter_);
      indexed.index_up_to(last);
      for_each([&](const Key& key, std::int64_t distance) { indexed.set(key, distance); });
      *this = std::move(indexed);
    }
  }

 private:
  // Any other code is the distance plus 1.
  static constexpr std::uint8_t no_win = 254, see_large = 255;
  static bool is_large(std::int64_t distance) {
    return distance >= no_win - 1 && distance != infinity;
  }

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

  [[gnu::noinline]] std::int64_t find_in_part(const Key& key) const {
    const Distances& part = *parts_[owner_of(key, parts_.size())];
    return part.distance_at(part.place_of(key));
  }

  std::vector<std::unique_ptr<Distances>> parts_;
  Meter* meter_;
  Store<Key> keys_;
  Array<std::uint8_t> codes_;
  Array<std::int64_t> large_;
  bool is_indexed_ = false;
};

}  // namespace winline::detail
