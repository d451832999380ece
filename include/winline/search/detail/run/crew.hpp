#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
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
  explicit Crew(std::size_t size) : errors_(size) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    job_ = nullptr;
    signal([&] { ++round_; });
    for (std::thread& thread : threads_) thread.join();
  }

  /// Runs `job(member)` for all members at once, and then rethrows the first one's exception.
  void run(const std::function<void(std::size_t)>& job) {
    if (round_ == 0) hire();
    job_ = &job;
    busy_ = threads_.size();
    signal([&] { ++round_; });
    work(0);
    await([&] { return busy_ == 0; });
    for (std::exception_ptr& error : errors_) {
      if (error) std::rethrow_exception(std::exchange(error, nullptr));
    }
  }

 private:
  /// If the system will not start that many threads, those that it does start share the members.
  void hire() {
    try {
      while (threads_.size() + 1 < errors_.size()) {
        threads_.emplace_back(&Crew::serve, this, threads_.size() + 1);
      }
    } catch (const std::system_error&) {
      return;
    }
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
    for (std::size_t member = thread; member < errors_.size(); member += threads_.size() + 1) {
      try {
        (*job_)(member);
      } catch (...) {
        errors_[member] = std::current_exception();
      }
    }
  }

  template <class Change>
  void signal(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  /// Spins first: a job is often shorter than falling asleep and waking up.
  template <class Ready>
  void await(Ready ready) {
    for (int spin = 0; spin < 4000; ++spin) {
      if (ready()) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, ready);
  }

  std::vector<std::exception_ptr> errors_;
  std::vector<std::thread> threads_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::atomic<std::uint64_t> round_ = 0;
  std::atomic<std::size_t> busy_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace winline::detail
