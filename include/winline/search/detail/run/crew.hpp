#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/options.hpp>

namespace winline::detail {

inline std::size_t threads_of(const Options& options) {
  return std::size_t(std::min<std::int64_t>(options.threads, 64));
}

/// Empties an array that another core has read. One sweep wins its lines back faster than single
/// writes would.
template <class T>
void reclaim(Array<T>& array) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    if (!array.empty()) std::memset(static_cast<void*>(array.begin()), 0, array.size() * sizeof(T));
  }
  array.clear();
}

/// Threads that do one job after another in lockstep. The caller is member 0.
class Crew {
 public:
  /// It starts its threads for its first job, and then notes in `stats` how many there are.
  explicit Crew(std::size_t size, Stats* stats = nullptr)
      : members_(size, [](std::size_t /*member*/) { return Member{}; }), stats_(stats) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  [[gnu::cold, gnu::noinline]] ~Crew() {
    job_ = nullptr;
    signal([&] { ++round_; });
    for (std::size_t thread = 1; thread <= hired_; ++thread) members_[thread].thread.join();
  }

  /// Runs `job(member)` for all members at once, and then rethrows the first one's exception.
  template <class Job>
  void run(const Job& job) {
    if (round_ == 0) hire();
    run_round(&job,
              [](const void* any, std::size_t member) { (*static_cast<const Job*>(any))(member); });
  }

 private:
  struct Member {
    std::thread thread;
    std::exception_ptr error;
  };
  using Call = void (*)(const void* job, std::size_t member);

  /// A wait spins first, since it is often shorter than falling asleep and waking up.
  static constexpr int most_spins = 4000;

  [[gnu::noinline]] void run_round(const void* job, Call call) {
    job_ = job;
    call_ = call;
    busy_ = hired_;
    signal([&] { ++round_; });
    work(0);
    await([&] { return busy_ == 0; });
    for (Member& member : members_) {
      if (member.error) std::rethrow_exception(std::exchange(member.error, nullptr));
    }
  }

  /// If the system will not start that many threads, those that it does start share the members.
  template <class Thread = std::thread>  // so that only a program with a crew compiles this
  [[gnu::cold, gnu::noinline]] void hire() {
    try {
      for (; hired_ + 1 < members_.size(); ++hired_)
        members_[hired_ + 1].thread = Thread([this, thread = hired_ + 1] { serve(thread); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): those are all
    }
    if (stats_ != nullptr)
      stats_->threads = std::max<std::int64_t>(stats_->threads, std::int64_t(hired_) + 1);
  }

  void serve(std::size_t thread) {
    for (std::uint64_t done = 0;; ++done) {
      await([&] { return round_ != done; });
      if (job_ == nullptr) return;
      work(thread);
      signal([&] { --busy_; });
    }
  }

  void work(std::size_t thread) {
    for (std::size_t member = thread; member < members_.size(); member += hired_ + 1) {
      try {
        call_(job_, member);
      } catch (...) {
        members_[member].error = std::current_exception();
      }
    }
  }

  template <class Change>
  void signal(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  template <class Ready>
  void await(Ready ready) {
    for (int spin = 0; spin < most_spins; ++spin) {
      if (ready()) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, ready);
  }

  FixedArray<Member> members_;
  std::size_t hired_ = 0;  ///< threads besides the caller's
  Stats* stats_;
  const void* job_ = nullptr;
  Call call_ = nullptr;
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<std::size_t> busy_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace winline::detail
