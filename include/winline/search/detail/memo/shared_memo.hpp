#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <thread>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/passing.hpp>
#include <winline/search/detail/run/thread_pool.hpp>

namespace winline::detail {

/// Lets threads read some data together, and now and then write it one at a time. A pause is far
/// shorter than falling asleep and waking up, so they spin.
class Phases {
 public:
  void begin_reading() {
    for (;; --readers_) {
      while (writers_ > 0) std::this_thread::yield();
      ++readers_;
      if (writers_ == 0) return;
    }
  }
  void end_reading() { --readers_; }

  /// If so, a reader must soon call `write` too, since the others wait for it.
  bool is_write_due() const { return writers_.load(std::memory_order_relaxed) > 0; }

  /// For a reader, which it is again afterwards.
  template <class Write>
  void write(Write write) {
    ++writers_;
    end_reading();
    while (readers_ > 0 || is_writing_.exchange(true)) std::this_thread::yield();
    std::exception_ptr error;
    try {
      write();
    } catch (...) {
      error = std::current_exception();
    }
    is_writing_ = false;
    --writers_;
    begin_reading();
    if (error) std::rethrow_exception(error);
  }

 private:
  std::atomic<int> readers_ = 0, writers_ = 0;
  std::atomic<bool> is_writing_ = false;
};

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

  Id add(const State<G>& /*state*/, const Address& address, Found found, Renumber renumber) {
    return add(address, found, renumber);
  }
  Id add(const Address& address, Found /*found*/, Renumber /*renumber*/) {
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
        found.id = shared_.table.add(address, found, holds_no_ids);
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

/// Gives a memo a head start on all threads. They solve what lies before no cycle, until one of
/// them meets a cycle or room gets short. The memo's own walk then does the rest, if there is any,
/// and finds there the very values that it would have worked out.
///
/// Each thread walks from the start, but goes into a state's successors in an order of its own, so
/// they seldom solve the same state (Stivala, Stuckey, Garcia de la Banda, Hermenegildo and Wirth
/// 2010, "Lock-free parallel dynamic programming"). They all add the successors up in the same
/// order.
template <class G, class Ask>
class SharedMemo {
 public:
  static void head_start(Memo<G, Ask>& memo, const State<G>& start, Budget& budget) {
    if (budget.options().threads == 1) return;
    SharedMemo shared(memo, start, budget);
    try {
      if (!shared.run(1, memo.table.size() + small_search))
        shared.run(threads_of(budget.options()), infinity);
    } catch (const Stopped& stopped) {
      if (stopped.limit != Limit::stop || shared.depth_ <= Budget::short_line) shared.descend();
      throw;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): one walk may still fit
    }
  }

 private:
  using Table = WithPassing<G, Ask, WorkerTable<G, Ask>>;

  /// A search with fewer new solved states than this starts no thread.
  static constexpr std::int64_t small_search = 1024;
  /// States that are left, beside its depth, for the memo's own walk to find a line with, before it
  /// meets a limit.
  static constexpr std::int64_t spare = 256;

  SharedMemo(Memo<G, Ask>& memo, const State<G>& start, Budget& chief)
      : memo_(memo), start_(start), chief_(chief) {}

  /// True if the start is solved.
  bool run(std::size_t threads, std::int64_t most_solved) {
    const std::int64_t passing = memo_.table.size() - lasting_part(memo_.table).size();
    const std::int64_t most_states =
        chief_.options().max_states - spare - std::int64_t(depth_) - passing;
    SharedTable<G, Ask> shared{memo_.table, most_states, most_solved, std::int64_t(threads)};
    const auto note_states = [&](std::size_t thread) {
      if (thread == 0) chief_.stats().states = memo_.table.size();
    };
    const AtExit at_end([&] { note_states(0); });
    ThreadPool pool(chief_, threads, note_states);
    pool.run([&](std::size_t thread) {
      shared.phases.begin_reading();
      const AtExit end_all([&] {
        shared.has_ended = true;
        shared.phases.end_reading();
      });
      walk(shared, thread, pool.budget(thread));
    });
    return is_over_;
  }

  void walk(SharedTable<G, Ask>& shared, std::size_t thread, Budget& budget) {
    Table table(memo_.game, memo_.meter, shared, thread);
    MemoWalk<G, Ask, Table, NoCycles<end_sharing>> walk(memo_.game, memo_.question, table,
                                                        memo_.meter);
    try {
      walk.run(start_, budget);
      is_over_ = true;
    } catch (const SharingEnds&) {  // NOLINT(bugprone-empty-catch): what is solved still counts
    } catch (const Stopped&) {
      if (thread == 0) depth_ = walk.stack.frames.size();
      throw;
    }
    if (thread == 0) depth_ = walk.stack.frames.size();
    shared.phases.write([&] { lasting_part(table).hand_over(); });
  }

  /// After a limit, the best so far comes from the memo's open frames. So its walk goes as deep as
  /// the first thread was.
  void descend() {
    const Options brief{std::min<std::int64_t>(chief_.options().max_states,
                                               memo_.table.size() + std::int64_t(depth_)),
                        chief_.options().max_memory};
    Budget budget(brief, memo_.meter);
    const auto search = [&] { memo_.walk.run(start_, budget); };
    detail::limit_reached_by(search);
    chief_.stats().states = memo_.table.size();
  }

  Memo<G, Ask>& memo_;
  const State<G>& start_;
  Budget& chief_;
  std::size_t depth_ = 0;
  std::atomic<bool> is_over_ = false;
};

}  // namespace winline::detail
