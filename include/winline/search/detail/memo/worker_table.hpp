#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/memo/passing.hpp>
#include <winline/search/detail/run/phases.hpp>

namespace winline::detail {

/// Ends a thread's walk, and with it those of the others.
struct SharingEnds {};

[[noreturn]] inline void end_sharing() { throw SharingEnds{}; }

/// What the threads of one search have in common.
template <class G, class Ask>
struct SharedTable {
  WithPassing<G, Ask, MemoTable<G, Ask>>& table;
  std::int64_t most_states = 0;  ///< in the table and with all threads
  std::int64_t most_solved = 0;
  std::int64_t threads = 1;
  Phases phases{};
  std::atomic<bool> has_ended = false;
};

/// A memo's table as one thread sees it. The thread keeps its open states to itself, and gathers
/// those that it solves, until all threads pause and hand theirs over. So the table itself is never
/// read while it is written.
template <class G, class Ask>
class WorkerTable {
 public:
  using Value = typename Ask::Value;
  using Address = typename MemoTable<G, Ask>::Address;
  using Reading = typename MemoTable<G, Ask>::Reading;
  static constexpr bool is_shared = true, renumbers = false;

  /// The thread whose `seed` is 0 keeps to the order of the moves.
  WorkerTable(const G& /*game*/, Meter& meter, SharedTable<G, Ask>& shared, std::uint64_t seed)
      : shared_(shared),
        table_(lasting_part(shared.table)),
        open_(meter, path_chains),
        fresh_(meter, 4 * longest_batch),
        random_(seed) {}

  std::int64_t size() const { return 0; }  // `add` sees to the limit
  Address address_of(const State<G>& state) const { return table_.address_of(state); }

  bool is_near(const State<G>& state) const { return table_.is_near(state); }
  void prefetch_bucket(const Address& address) const { table_.prefetch_bucket(address); }
  void prefetch_entry(const Address& address) const { table_.prefetch_entry(address); }

  Found find(const State<G>& /*state*/, const Address& address) const { return find(address); }
  Found find(const Address& address) const {
    if (const Found found = table_.find(address); is_solved(found)) return {in_table, found.word};
    if (const Id id = fresh_.find(address.key, address.hash()); id != no_id)
      return {in_table + 1 + id, WordRange::solved};
    const Id id = open_.find(address.key, address.hash());
    return id != no_id ? at(id) : Found{};
  }
  Found at(Id id) const { return {id, open_[id]}; }
  Reading value(Found found) const {
    return found.id == in_table ? table_.value(found) : fresh_[found.id - in_table - 1];
  }

  Id add(const State<G>& /*state*/, const Address& address, Found found, const auto& renumber) {
    return add(address, found, renumber);
  }
  Id add(const Address& address, Found /*found*/, const auto& /*renumber*/) {
    const std::int64_t own = std::int64_t{open_.size()} + fresh_.size();
    if (table_.size() + shared_.threads * own >= shared_.most_states || own == in_table / 2 ||
        table_.size() + fresh_.size() >= shared_.most_solved)
      end_sharing();
    return open_.add(address.key, address.hash(), WordRange::met);
  }

  void mark(Id id, Word status) { open_[id] = status; }
  /// Without cycles, the state is the last that was added.
  Found solve(Id id, Value value) {
    const Id place = fresh_.add(open_.key(id), hash_of(open_.key(id)), std::move(value));
    open_.pop();
    return {in_table + 1 + place, WordRange::solved};
  }

  static void enter(Id /*id*/) {}
  static void leave(Id /*id*/, bool /*waits*/) {}
  static void set_choice(Id /*id*/, Id /*choice*/) { end_sharing(); }

  /// Where among so many successors this thread begins.
  Id first_to_solve(Id count) {
    random_ = hash_step(random_);
    return random_ != 0 ? Id((random_ >> 32) * count >> 32) : count;
  }

  /// Call this often, at a point where nothing that `find` gave is in use.
  void share() {
    if (shared_.has_ended.load(std::memory_order_relaxed)) end_sharing();
    if (shared_.phases.is_write_due() || (++steps_ >= batch_ && fresh_.size() > 0)) [[unlikely]]
      pause();
  }

  /// No other thread may be using the table. Successors go first, in case there is no room for all.
  void hand_over() {
    const auto address_at = [&](Id id) { return Address(fresh_.key(id)); };
    for (Id id = 0; id < fresh_.size(); ++id) {
      constexpr Id lead = 8;
      if (id + lead < fresh_.size()) table_.prefetch_bucket(address_at(id + lead));
      const Address address = address_at(id);
      Found found = table_.find(address);
      if (is_solved(found) || table_.size() >= shared_.most_states) continue;
      if (found.word == WordRange::absent)
        found.id = shared_.table.add(address, found, [](auto /*new_id*/) {});
      table_.solve(found.id, fresh_[id]);
    }
    while (fresh_.size() > 0) fresh_.pop();
  }

 private:
  /// The number of any state that the table has solved. Above it lie those not yet handed over.
  static constexpr Id in_table = Id{1} << 30;
  /// In steps of the walk. A longer batch means fewer pauses, but more states solved twice.
  static constexpr std::int64_t shortest_batch = 32, longest_batch = 2048;

  [[gnu::noinline]] void pause() {
    shared_.phases.write([&] { hand_over(); });
    steps_ = 0;
    batch_ = std::clamp<std::int64_t>(table_.size() / 16, shortest_batch, longest_batch);
  }

  SharedTable<G, Ask>& shared_;
  MemoTable<G, Ask>& table_;
  StackStore<Identity<G>, Word> open_;
  StackStore<Identity<G>, Value> fresh_;
  std::uint64_t random_;
  std::int64_t steps_ = 0, batch_ = shortest_batch;
};

}  // namespace winline::detail
