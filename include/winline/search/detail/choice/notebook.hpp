#pragma once

#include <cstdint>
#include <optional>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/keys/heap_bytes.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// A table of bounded size, in two volumes. It writes into one until that is full, and then wipes
/// the other and goes on there. So it keeps what has been written lately.
template <class Key, class Value>
class Notebook {
 public:
  explicit Notebook(Meter& meter) : meter_(meter) { wipe(); }

  /// Forgets everything if it holds more than it now may.
  void limit_to(std::int64_t bytes) {
    if (bytes / 2 < volume_bytes_ && written_ + older_written_ > bytes) wipe();
    volume_bytes_ = bytes / 2;
  }

  void wipe() {
    newer_.emplace(meter_);
    older_.emplace(meter_);
    written_ = older_written_ = 0;
  }

  /// Valid until the next `write`.
  const Value* find(const Key& key) const {
    const std::uint64_t hash = hash_of(key);
    if (const Id id = newer_->find(key, hash); id != no_id) return &(*newer_)[id];
    const Id id = older_->find(key, hash);
    return id != no_id ? &(*older_)[id] : nullptr;
  }

  void write(const Key& key, const Value& value) {
    const std::uint64_t hash = hash_of(key);
    if (const Id id = newer_->find(key, hash); id != no_id) {
      (*newer_)[id] = value;
      return;
    }
    if (written_ >= volume_bytes_) start_a_volume();
    newer_->add(key, hash, value);
    written_ += std::int64_t(entry_bytes + detail::heap_bytes(key));
  }

 private:
  /// With room for the index, and for an array that has just doubled.
  static constexpr std::size_t entry_bytes = 2 * (sizeof(Key) + sizeof(Value)) + 16;

  void start_a_volume() {
    older_.swap(newer_);
    newer_.emplace(meter_);
    older_written_ = written_;
    written_ = 0;
  }

  Meter& meter_;
  std::optional<Store<Key, Value>> newer_;
  std::optional<Store<Key, Value>> older_;
  std::int64_t volume_bytes_ = 0;
  std::int64_t written_ = 0;
  std::int64_t older_written_ = 0;
};

}  // namespace winline::detail
