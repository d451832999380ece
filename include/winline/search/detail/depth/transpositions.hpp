#pragma once

#include <array>
#include <bit>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

struct Interval {
  std::int64_t low = -infinity;
  std::int64_t high = infinity;
};

/// What a search has learnt of a state.
struct Finding {
  Interval bounds;
  std::uint16_t best = 0;  ///< the position of the move that last decided it
  std::uint8_t work = 0;   ///< the logarithm of the expansions that it took
  std::uint8_t age = 0;    ///< the number of the question that stored it
};

/// Findings by whole key. It doubles until it has its share of memory, and then new entries push
/// out old ones, which loses time but never truth. From then on two neighbouring slots form a
/// bucket, which gives up the entry that is older or took less work.
///
/// A large table is slower, so past 16 MiB it grows only if one question needs that.
template <class Key>
class Transpositions {
 public:
  explicit Transpositions(Meter& meter) : meter_(meter), slots_(meter) {}
  Transpositions(const Transpositions&) = delete;
  Transpositions& operator=(const Transpositions&) = delete;
  ~Transpositions() { meter_.refund(owned_); }

  /// Call this before each question. A table that is larger than `max_bytes` starts afresh.
  void renew(std::int64_t max_bytes) {
    max_bytes_ = std::uint64_t(max_bytes);
    ++age_;
    fresh_ = 0;
    if (slots_.size() * sizeof(Slot) + owned_ > max_bytes_) clear();
  }

  void clear() {
    meter_.refund(std::exchange(owned_, 0));
    slots_ = Array<Slot>(meter_);
    size_ = fresh_ = mask_ = partner_ = 0;
  }

  std::int64_t size() const { return std::int64_t(size_); }
  void prefetch_for(std::uint64_t hash) const { prefetch(slots_.begin() + home(hash)); }

  /// An empty slot has no bounds, so it does no harm if its key matches.
  const Finding& find(const Key& key, std::uint64_t hash) const {
    static constexpr Finding nothing;
    if (slots_.empty()) return nothing;
    const Slot& own = slots_[home(hash)];
    const Slot& other = slots_[home(hash) ^ partner_];
    return own.key == key ? own.finding : other.key == key ? other.finding : nothing;
  }

  void store(const Key& key, std::uint64_t hash, Finding finding) {
    if (2 * size_ >= slots_.size()) {
      const bool is_needed = 2 * fresh_ >= slots_.size() || doubled() * sizeof(Slot) <= 16 << 20;
      if (is_needed && can_double()) {
        double_up();
      } else {
        partner_ = 1;
      }
      if (slots_.empty()) return;
    }
    Slot& slot = slot_for(key, hash);
    if constexpr (!std::is_trivially_destructible_v<Key>) {
      const std::size_t more = detail::heap_bytes(key);
      if (owned_ + more + slots_.size() * sizeof(Slot) > max_bytes_ + detail::heap_bytes(slot.key))
        return;
      const std::size_t less = detail::heap_bytes(slot.key);
      Key(key).swap(slot.key);
      meter_.charge(detail::heap_bytes(slot.key));
      meter_.refund(less);
      owned_ += detail::heap_bytes(slot.key) - less;
    } else {
      slot.key = key;
    }
    size_ += is_empty(slot) ? 1U : 0U;
    fresh_ += is_empty(slot) || slot.finding.age != age_ ? 1U : 0U;
    slot.finding = finding;
    slot.finding.age = age_;
  }

  /// For an empty table, which will get this many findings in any order.
  void reserve(std::uint64_t count) {
    while (slots_.size() <= 2 * count && can_double()) double_up();
    partner_ = 1;
  }

  /// Calls `use(key, finding)` for each entry.
  template <class Use>
  void for_each(Use use) const {
    for (const Slot& slot : slots_) {
      if (!is_empty(slot)) use(slot.key, slot.finding);
    }
  }

 private:
  struct Slot {
    Key key{};
    Finding finding;
  };

  std::size_t home(std::uint64_t hash) const { return std::size_t(hash >> shift_) & mask_; }

  Slot& slot_for(const Key& key, std::uint64_t hash) const {
    Slot& own = slots_[home(hash)];
    Slot& other = slots_[home(hash) ^ partner_];
    if (own.key == key || other.key == key) return own.key == key ? own : other;
    return worth_of(own) <= worth_of(other) ? own : other;
  }

  int worth_of(const Slot& slot) const {
    return is_empty(slot) ? INT_MIN : slot.finding.work - 4 * std::uint8_t(age_ - slot.finding.age);
  }

  static bool is_empty(const Slot& slot) {
    return slot.finding.bounds.low == -infinity && slot.finding.bounds.high == infinity;
  }

  std::size_t doubled() const { return slots_.empty() ? 64 : 2 * slots_.size(); }
  bool can_double() const {
    return std::uint64_t{doubled()} * sizeof(Slot) + 2 * owned_ <= max_bytes_;
  }

  [[gnu::noinline]] void double_up() {
    const std::size_t old_count = slots_.size();
    slots_.extend(doubled(), Slot{});
    mask_ = slots_.size() - 1;
    shift_ = 64 - std::countr_zero(slots_.size());
    // The top bits choose the slot, so each pair moves to slots that were dealt with before it.
    for (std::size_t end = old_count; end > 0; end -= 2) {
      std::array pair{std::exchange(slots_[end - 2], {}), std::exchange(slots_[end - 1], {})};
      for (Slot& entry : pair) {
        if (is_empty(entry)) continue;
        const std::size_t at = home(hash_of(entry.key));
        std::swap(entry, slots_[is_empty(slots_[at]) ? at : at ^ 1]);
      }
    }
  }

  Meter& meter_;
  std::uint64_t max_bytes_ = 0;
  Array<Slot> slots_;
  std::size_t size_ = 0;
  std::size_t fresh_ = 0;  ///< how many entries are from this question
  std::size_t owned_ = 0;
  std::size_t mask_ = 0;
  std::size_t partner_ = 0;  ///< 1 once slots form buckets
  int shift_ = 0;
  std::uint8_t age_ = 0;
};

}  // namespace winline::detail
