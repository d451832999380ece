#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace winline::detail {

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
    while (threads_.size() + 1 < errors_.size()) {
      threads_.emplace_back(&Crew::serve, this, threads_.size() + 1, round_.load());
    }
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
  void serve(std::size_t member, std::uint64_t done) {
    for (;; ++done) {
      await([&] { return round_ != done; });
      if (job_ == nullptr) return;
      work(member);
      signal([&] { --busy_; });
    }
  }

  void work(std::size_t member) {
    try {
      (*job_)(member);
    } catch (...) {
      errors_[member] = std::current_exception();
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
