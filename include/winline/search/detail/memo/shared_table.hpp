#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <thread>
#include <vector>

#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

/// Numbers that one thread may give to new states.
struct Lease {
  Id next = 0, end = 0;
};

/// A memo's table while several threads fill it, in rounds. They add only states that are solved,
/// and never change one, so reading takes no lock. It grows only between rounds.
template <class G, class Ask>
class SharedTable {
  using Table = MemoTable<G, Ask>;

 public:
  using Value = typename Ask::Value;
  using Address = typename Table::Address;

  /// Long enough that threads seldom write to one cache line.
  static constexpr Id lease_length = 128;

  explicit SharedTable(Table& table)
      : table_(table), store_(table.lasting_.store), first_new_(store_.size()) {}

  /// Makes room for up to `wanted` states, at least `least`, and leaves `spare` more.
  void open_round(Id wanted, Id least, Id spare) {
    base_ = store_.size();
    if (!is_dense()) {
      if (base_ >= Table::passing_bit - wanted) throw std::bad_alloc();
      while (store_.capacity_ < std::size_t{base_} + least + spare) store_.grow();
      wanted = Id(std::min<std::size_t>(wanted, store_.capacity_ - base_ - spare));
      store_.entries_.make_room(std::size_t{base_} + wanted + spare);
      table_.lasting_.solved.reach(base_ + wanted);
    }
    leased_ = base_;
    end_ = base_ + wanted / lease_length * lease_length;
  }

  /// False once the round has no more numbers.
  bool renew(Lease& lease) {
    const Id first = leased_.fetch_add(lease_length, std::memory_order_relaxed);
    if (first < end_) lease = {first, first + lease_length};
    return first < end_;
  }

  /// Takes back what is left of the leases. Returns how many states the round has added.
  Id close_round(std::vector<Lease>& leases) {
    const Id end = std::min<Id>(leased_, end_);
    Id size = end;
    for (const Lease& lease : leases) size -= lease.end - lease.next;
    if (!is_dense()) {
      if (size < end) fill_gaps(leases, size, end);
      store_.entries_.adopt(size);
      for (Id id = base_; id < size; ++id) table_.lasting_.solved.insert(id);
    }
    return size - base_;
  }

  /// Best called a while after the table's `prefetch_bucket`.
  void prefetch_entry(const Address& address) const {
    if (is_dense()) return;
    Bucket& bucket = store_.buckets()[store_.home(address.hash())];
    const unsigned matches = matches_in(bucket, used_of(bucket), address.hash());
    if (matches != 0) store_.prefetch_entry_at(bucket.ids[std::size_t(std::countr_zero(matches))]);
  }

  /// `no_id` unless the state is solved.
  Id find(const Address& address) const {
    if constexpr (Table::can_be_dense) {
      if (is_dense())
        return link_of(address).load(acquire) >= Dense::solved ? Id(address.key) : no_id;
    }
    for (std::size_t at = store_.home(address.hash());; at = (at + 1) & store_.mask_) {
      Bucket& bucket = store_.buckets()[at];
      const unsigned used = used_of(bucket);
      if (const Id id = find_in(bucket, used, address); id != no_id)
        return id >= first_new_ || (solved_word(id).load(acquire) >> id % 64 & 1) != 0 ? id : no_id;
      if (used < Keys::slots) return no_id;
    }
  }

  /// Stores a solved state, unless another thread was quicker. It takes one number of the lease at
  /// most. Returns the state's, or `no_id` if only one thread can store such a value.
  Id publish(const Address& address, const Value& value, Id choice, Lease& lease) {
    if constexpr (Table::can_be_dense) {
      if (is_dense()) return publish_dense(address, value, choice, lease);
    }
    typename Table::LastingCell cell;
    cell.value = value;
    if constexpr (Chooses<Ask>) cell.link = choice;
    // A full bucket never changes, so one latch at a time is enough.
    for (std::size_t at = store_.home(address.hash());; at = (at + 1) & store_.mask_) {
      Bucket& bucket = store_.buckets()[at];
      const auto latch = atomically(bucket.tags.back());  // no slot has that tag
      while (latch.exchange(1, acquire) != 0) std::this_thread::yield();
      const unsigned used = used_of(bucket);
      Id id = find_in(bucket, used, address);
      if (id < first_new_) {
        solve_leftover(id, cell);
      } else if (id == no_id && used < Keys::slots) {
        id = bucket.ids[used] = lease.next++;
        ::new (&store_.entries_[id]) typename Keys::Entry{address.key, cell};
        atomically(bucket.tags[used]).store(Keys::tag(address.hash()), relaxed);
        atomically(bucket.used).store(std::uint8_t(used + 1), release);
      }
      latch.store(0, release);
      if (id != no_id) return id;
    }
  }

 private:
  using Keys = BucketStore<Identity<G>, typename Table::LastingCell>;
  using Bucket = typename Keys::Bucket;
  using Dense = DenseCells<Value>;

  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr auto acquire = std::memory_order_acquire;
  static constexpr auto release = std::memory_order_release;

  bool is_dense() const { return Table::can_be_dense && table_.is_dense_; }

  static unsigned used_of(Bucket& bucket) { return atomically(bucket.used).load(acquire); }

  static unsigned matches_in(Bucket& bucket, unsigned used, std::uint64_t hash) {
    auto* const words = reinterpret_cast<std::uint64_t*>(&bucket);
    alignas(16) const auto tags = std::bit_cast<std::array<std::uint8_t, 16>>(
        std::array{atomically(words[0]).load(relaxed), atomically(words[1]).load(relaxed)});
    return equal_bytes(tags.data(), Keys::tag(hash)) & ((1U << used) - 1);
  }

  Id find_in(Bucket& bucket, unsigned used, const Address& address) const {
    for (unsigned left = matches_in(bucket, used, address.hash()); left != 0; left &= left - 1) {
      const Id id = bucket.ids[std::size_t(std::countr_zero(left))];
      if (same_key(store_.key(id), address.key)) return id;
    }
    return no_id;
  }

  AtomicRef<std::uint64_t> solved_word(Id id) const {
    return atomically(table_.lasting_.solved.word(id));
  }

  /// For a state that an earlier search has met, under the latch of its bucket.
  void solve_leftover(Id id, const typename Table::LastingCell& cell) {
    const std::uint64_t bit = std::uint64_t{1} << id % 64;
    if ((solved_word(id).load(acquire) & bit) != 0) return;
    store_[id] = cell;
    has_solved_leftovers_.store(true, relaxed);
    solved_word(id).fetch_or(bit, release);
  }

  AtomicRef<Id> link_of(const Address& address) const {
    return atomically(table_.dense_.cell(Id(address.key)).link);
  }

  Id publish_dense(const Address& address, const Value& value, Id choice, Lease& lease) {
    constexpr Id being_written = 2;  // the link of an open state, and none is open
    const auto stored = typename Dense::Stored(value);
    if constexpr (Dense::splits) {
      if (stored != value) return no_id;
    }
    const auto link = link_of(address);
    for (Id old = 0; (old = link.load(acquire)) < Dense::solved;) {
      if (old == being_written || !link.compare_exchange_weak(old, being_written, acquire)) {
        std::this_thread::yield();
        continue;
      }
      table_.dense_.cell(Id(address.key)).value = stored;
      link.store(choice | Dense::solved, release);
      if (old == 0) ++lease.next;  // the lease only counts here
    }
    return Id(address.key);
  }

  /// Moves the states with numbers from `size` on into the gaps below. It cannot fail.
  void fill_gaps(std::vector<Lease>& gaps, Id size, Id end) {
    std::ranges::sort(gaps, {}, &Lease::end);
    const auto is_gap = [&](Id id) {
      return std::ranges::any_of(gaps, [id](Lease gap) { return gap.next <= id && id < gap.end; });
    };
    auto gap = gaps.begin();
    for (Id id = size; id < end; ++id) {
      if (is_gap(id)) continue;
      while (gap->next == gap->end) ++gap;
      store_.renumber(id, gap->next);
      store_[id].link = gap->next++;  // a forwarding address
    }
    if constexpr (Chooses<Ask>) {
      const auto forward = [&](Id id) {
        Id& choice = store_[id].link;
        if (size <= choice && choice < end) choice = store_[choice].link;
      };
      for (Id id = 0; has_solved_leftovers_ && id < first_new_; ++id) {
        if (table_.is_solved(id)) forward(id);
      }
      for (Id id = base_; id < size; ++id) forward(id);
    }
  }

  Table& table_;
  Keys& store_;
  Id first_new_;  ///< from this number on, every state is solved
  Id base_ = 0;   ///< the first number of this round
  Id end_ = 0;
  alignas(cache_line) std::atomic<Id> leased_ = 0;
  std::atomic<bool> has_solved_leftovers_ = false;
};

}  // namespace winline::detail
