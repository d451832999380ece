#pragma once

#include <atomic>
#include <exception>
#include <thread>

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

}  // namespace winline::detail
