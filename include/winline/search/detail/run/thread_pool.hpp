#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/edition.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/run/budget.hpp>

#ifdef WINLINE_NO_THREADS

namespace winline::detail {

inline std::size_t threads_of(const Options& /*options*/) { return 1; }

/// The plain twin of the class below.
class ThreadPool {
 public:
  ThreadPool(Budget& chief, std::size_t /*size*/) : chief_(&chief) {}

  static std::size_t size() { return 1; }
  Budget& budget(std::size_t /*thread*/) const { return *chief_; }
  static void run(const auto& job) { job(std::size_t{0}); }

 private:
  Budget* chief_;
};

}  // namespace winline::detail

#else

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/detail/platform/simd.hpp>

namespace winline::detail {

inline std::size_t threads_of(const Options& options) {
  constexpr std::int64_t most_threads = 64;
  return std::size_t(std::min<std::int64_t>(options.threads, most_threads));
}

/// Threads that do one job after another in lockstep. The caller's is thread 0. Each has a budget
/// of its own, whose expansions and depth go into the chief's.
class ThreadPool {
 public:
  /// It starts its threads for the first job that needs them. One that works under its own budget
  /// calls `watch(thread)` every few hundred states.
  ThreadPool(Budget& chief, std::size_t size, std::function<void(std::size_t)> watch = {})
      : chief_(chief),
        watch_(std::move(watch)),
        members_(size, [this](std::size_t thread) { return Member(*this, thread); }) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  [[gnu::cold, gnu::noinline]] ~ThreadPool() {
    job_ = nullptr;
    signal([&] { ++round_; });
    for (std::size_t thread = 1; thread <= started_; ++thread) members_[thread].thread.join();
  }

  std::size_t size() const { return members_.size(); }
  Budget& budget(std::size_t thread) const { return members_[thread].budget; }
  /// Within a job: the expansions of all threads, as far as this one knows.
  std::int64_t expanded(std::size_t thread) const {
    return expanded_ + members_[thread].unreported();
  }

  /// Runs `job(thread)` on all threads at once, or on the first alone, and then rethrows the first
  /// one's exception.
  template <class Job>
  void run(const Job& job, bool together = true) {
    if (together && round_ == 0) start_threads();
    run_round(
        &job, [](const void* any, std::size_t thread) { (*static_cast<const Job*>(any))(thread); },
        together);
  }

 private:
  using Call = void (*)(const void* job, std::size_t thread);

  struct alignas(cache_line) Member {
    Member(ThreadPool& pool, std::size_t number)
        : poll([&pool, number] { pool.poll(number); }), budget(pool.chief_, poll) {}

    std::int64_t unreported() { return budget.stats().expanded - reported; }

    std::function<void()> poll;
    Budget budget;
    std::int64_t reported = 0;
    std::thread thread;
    std::exception_ptr error;
  };

  /// A wait spins first, since it is often shorter than falling asleep and waking up.
  static constexpr int most_spins = 4000;
  /// Reports are rare, so that the threads do not fight over the total.
  static constexpr std::int64_t expansions_a_report = 4096;

  [[gnu::noinline]] void run_round(const void* job, Call call, bool together) {
    expanded_ = shown_ = chief_.stats().expanded;
    const AtExit add_up([this] {
      for (Member& member : members_) {
        report(member);
        chief_.reach_depth(member.budget.stats().depth);
      }
      show();
    });
    if (!together) return call(job, 0);
    job_ = job;
    call_ = call;
    busy_ = started_;
    signal([&] { ++round_; });
    work(0);
    await([&] { return busy_ == 0; });
    std::exception_ptr first;
    for (Member& member : members_) {
      const std::exception_ptr error = std::exchange(member.error, nullptr);
      if (!first) first = error;
    }
    if (first) std::rethrow_exception(first);
  }

  void report(Member& member) {
    expanded_ += member.unreported();
    member.reported = member.budget.stats().expanded;
  }

  void show() {
    const std::int64_t total = expanded_;
    chief_.stats().expanded += total - std::exchange(shown_, total);
  }

  void poll(std::size_t thread) {
    Member& member = members_[thread];
    if (thread == 0 || member.unreported() >= expansions_a_report) report(member);
    if (watch_) watch_(thread);
    if (thread != 0) return;
    // Progress is shown on the caller's thread.
    show();
    chief_.reach_depth(member.budget.stats().depth);
    chief_.tick(expansions_a_report);
  }

  /// If the system will not start that many threads, those that it does start share the members.
  template <class Thread = std::thread>  // so that only a program with threads compiles this
  [[gnu::cold, gnu::noinline]] void start_threads() {
    try {
      for (; started_ + 1 < members_.size(); ++started_)
        members_[started_ + 1].thread = Thread([this, thread = started_ + 1] { serve(thread); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): those are all
    }
    chief_.stats().threads =
        std::max<std::int64_t>(chief_.stats().threads, std::int64_t(started_) + 1);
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
    for (std::size_t member = thread; member < members_.size(); member += started_ + 1) {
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

  Budget& chief_;
  std::function<void(std::size_t)> watch_;
  FixedArray<Member> members_;
  std::size_t started_ = 0;  ///< threads besides the caller's
  std::atomic<std::int64_t> expanded_ = 0;
  std::int64_t shown_ = 0;  ///< as much of that as the chief has
  const void* job_ = nullptr;
  Call call_ = nullptr;
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<std::size_t> busy_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace winline::detail

#endif
