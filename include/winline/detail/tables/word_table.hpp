#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/detail/tables/tile_index.hpp>

namespace winline::detail {

using Word = std::uint32_t;

/// A key's number and its word. If the key is absent, the word is 0.
struct Found {
  Id id = no_id;
  Word word = 0;
};

/// Gives the new number for each old one, and leaves any other number as it is.
using NewIds = Callback<Id, Id>;
/// What a table calls just before all its numbers change.
using Renumber = Callback<void, NewIds>;
inline constexpr auto holds_no_ids = [](NewIds /*new_id*/) {};

/// A key that is ready to be looked up.
template <class Key>
class Hashed {
 public:
  explicit Hashed(Key packed) : key(std::move(packed)) {
    if constexpr (keeps_hash) hash_ = hash_of(key);
  }

  std::uint64_t hash() const {
    if constexpr (keeps_hash) return hash_;
    return hash_of(key);
  }

  Key key;

 private:
  /// A short key is hashed again faster than its hash is read.
  static constexpr bool keeps_hash = is_tuned && sizeof(Key) > 32;

  [[no_unique_address]] std::conditional_t<keeps_hash, std::uint64_t, Nothing> hash_{};
};

/// A word for each key, in a hash table. Keys keep their numbers.
template <class Key>
class HashedWords {
 public:
  static constexpr bool renumbers = false;

  explicit HashedWords(Meter& meter, std::uint64_t /*key_count*/ = 0) : store_(meter) {}

  std::int64_t size() const { return store_.size(); }
  /// One more than the last number.
  Id id_count() const { return store_.size(); }

  /// Whether look-ups are so quick that there is no need to prefetch. A bundle cannot anyway.
  bool is_near() const { return !is_tuned || store_.size() < cached_size; }
  void prefetch_bucket(const Hashed<Key>& key) const { store_.prefetch_bucket(key.hash()); }
  void prefetch_entry(const Hashed<Key>& key) const { store_.prefetch_entry(key.hash()); }

  Found find(const Hashed<Key>& key) const {
    const Id id = store_.find(key.key, key.hash());
    return {id, id != no_id ? store_[id] : 0};
  }
  /// For an absent key, and the number that `find` has given for it. Set its word next.
  Id add(const Hashed<Key>& key, Id /*found*/) { return store_.add(key.key, key.hash()); }

  Word& operator[](Id id) const { return store_[id]; }
  const Key& key(Id id) const { return store_.key(id); }

 private:
  /// A table with fewer keys stays in the cache.
  static constexpr Id cached_size = 1 << 14;

  Store<Key, Word> store_;
};

/// Like `HashedWords`, for short keys. They move to tiles if those take no more room than hashing.
/// With `IsIndex`, keys are numbers below a known count, and can also move to a plain array.
template <class Key, bool IsIndex>
class WordTable {
 public:
  static constexpr bool renumbers = true;

  explicit WordTable(Meter& meter, std::uint64_t key_count)
      : meter_(&meter), hashed_(meter), tiles_(meter), cells_(meter), key_count_(key_count) {
    if constexpr (IsIndex) next_review_ = std::clamp(array_size(), earliest_review, first_review);
  }

  std::int64_t size() const { return size_; }

  bool is_near() const { return is_dense() || hashed_.is_near(); }

  void prefetch_bucket(const Hashed<Key>& key) const { hashed_.prefetch_bucket(key); }
  void prefetch_entry(const Hashed<Key>& key) const { hashed_.prefetch_entry(key); }

  Found find(const Hashed<Key>& key) const {
    if constexpr (IsIndex) {
      if (layout_ == Layout::array) return {Id(key.key), cells_[Id(key.key)]};
    }
    if (!is_dense()) return hashed_.find(key);
    const Id id = tiles_.find(key.key);
    return {id, id != no_id ? cells_[id] : 0};
  }

  Id add(const Hashed<Key>& key, Id id) {
    if (id == no_id) id = is_dense() ? add_tile(key.key) : hashed_.add(key, id);
    ++size_;
    return id;
  }

  Word& operator[](Id id) const { return is_dense() ? cells_[id] : hashed_[id]; }

  Key key(Id id) const {
    if constexpr (IsIndex) {
      if (layout_ == Layout::array) return id;
    }
    return is_dense() ? tiles_.key(id) : hashed_.key(id);
  }

  Id id_count() const { return is_dense() ? Id(cells_.size()) : hashed_.id_count(); }

  bool is_due_for_review() const { return size_ + tiling_sample > next_review_; }

  /// Call this before adding a key, if it is due. After a few such keys it moves to the layout that
  /// suits those so far. Just before that, it calls `renumber`.
  [[gnu::noinline]] void review(const Key& newest, Renumber renumber) {
    changes_.count(newest, std::exchange(last_key_, newest));
    if (size_ < next_review_) return;
    // Tiles that have run empty make way for narrower ones, which bounds how often that happens.
    const int widest = next_review_ == 0 ? tiles_.run.width - 2 : widest_tile;
    next_review_ = 4 * size_ + tiling_sample;
    try {
      WordTable next(*meter_, key_count_);
      choose_layout(next, widest);
      if (next.layout_ != layout_ || next.tiles_.run != tiles_.run) move_to(next, renumber);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the old layout still works
    }
    changes_ = {};
    if (tiles_.run.width > narrowest_tile + 1 && size_ >= settled_size) next_review_ = infinity;
    if constexpr (IsIndex) {
      if (array_size() > size_) next_review_ = std::min<std::int64_t>(next_review_, array_size());
      if (layout_ == Layout::array) next_review_ = infinity;
    }
  }

 private:
  enum class Layout : std::uint8_t { hashed, tiled, array };

  /// From this many keys on, all but the narrowest tiles stay until they run empty.
  static constexpr std::int64_t settled_size = 1 << 17;
  /// An array needs no hash at all, which is worth this many cells for each key.
  static constexpr std::uint64_t array_cells_a_key = 128;

  /// In keys. A tiny search would not earn back the time of a review.
  static constexpr std::int64_t first_review = 2048, earliest_review = 128;

  /// From this many keys on, an array pays.
  std::int64_t array_size() const { return std::int64_t(key_count_ / array_cells_a_key) + 1; }
  bool is_dense() const { return layout_ != Layout::hashed; }

  /// What the hash table takes, and a little more while that is little.
  std::uint64_t allowed_bytes() const {
    const auto keys = std::uint64_t(size_);
    return keys * (16 + sizeof(Key)) + std::min<std::uint64_t>(128 * keys, 1 << 20);
  }

  [[gnu::noinline]] Id add_tile(const Key& key) {
    // First the cells, so that no tile is left without them.
    const auto end = std::size_t(tiles_.size() + tiles_.stride());
    cells_.make_room(end);
    const Id id = tiles_.add(key);
    cells_.extend(end, 0);
    if (tiles_.bytes() > allowed_bytes() * 3 / 2) next_review_ = 0;
    return id;
  }

  /// Calls `use(key, word)` for each key, until that returns false. Tells whether it never did.
  template <class Use>
  bool all_of(Use use) const {
    for (Id id = 0; id < id_count(); ++id) {
      if ((*this)[id] != 0 && !use(key(id), (*this)[id])) return false;
    }
    return true;
  }

  template <class Use>
  void each_in_sample(Use use) const {
    for (std::uint64_t draw = 0, sampled = 0; sampled < tiling_sample; ++draw) {
      const auto id = Id(share_of(draw, id_count()));
      if ((*this)[id] != 0) use(key(id)), ++sampled;
    }
  }

  /// No tile is fuller than its narrowest parts. So a run is worth a trial only if the average key
  /// shares such a part with another, which a few look-ups tell.
  bool is_crowded([[maybe_unused]] BitRun run) const {
    if constexpr (is_tuned) {
      int neighbours = 0;
      each_in_sample([&](const Key& key) {
        for (std::uint64_t change = 1; change < 1U << narrowest_tile; ++change) {
          auto words = std::bit_cast<KeyWords<Key>>(key);
          words[run.first / 64] ^= change << run.first % 64;
          neighbours += find(Hashed<Key>(std::bit_cast<Key>(words))).word != 0 ? 1 : 0;
        }
      });
      return neighbours >= tiling_sample;
    }
    return true;
  }

  void choose_layout(WordTable& next, int widest) const {
    if constexpr (IsIndex) {
      if (key_count_ <=
              std::min<std::uint64_t>(array_cells_a_key * std::uint64_t(size_), no_id / 2) &&
          meter_->affords(2 * sizeof(Word) * key_count_)) {
        next.layout_ = Layout::array;
        return next.cells_.extend(std::size_t(key_count_), 0);
      }
    }
    BitCounts<Key> set;
    each_in_sample([&](const Key& key) { set.count(key, {}); });
    next.tiles_ = detail::choose_tiles(
        *meter_, set, changes_, widest, allowed_bytes(),
        [&](BitRun run) { return is_crowded(run); },
        [&](auto use) { return all_of([&](const Key& key, Word /*word*/) { return use(key); }); });
    if (next.tiles_.count() > 0) next.layout_ = Layout::tiled;
  }

  void move_to(WordTable& next, Renumber renumber) {
    if (next.layout_ == Layout::tiled) next.cells_.extend(std::size_t(next.tiles_.size()), 0);
    all_of([&](const Key& key, Word word) {
      const Hashed<Key> hashed(key);
      next[next.add(hashed, next.is_dense() ? next.find(hashed).id : no_id)] = word;
      return true;
    });
    renumber([&](Id id) { return id < id_count() ? next.find(Hashed<Key>(key(id))).id : id; });
    next.next_review_ = next_review_;
    *this = std::move(next);
  }

  Meter* meter_;
  Layout layout_ = Layout::hashed;
  HashedWords<Key> hashed_;
  TileIndex<Key> tiles_;
  Array<Word> cells_;
  std::uint64_t key_count_;
  std::int64_t size_ = 0;
  std::int64_t next_review_ = first_review;
  Key last_key_{};
  BitCounts<Key> changes_;  ///< from each of the last keys to the next
};

}  // namespace winline::detail
