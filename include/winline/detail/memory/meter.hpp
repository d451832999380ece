#pragma once

#include <atomic>
#include <cstdint>
#include <new>

#include <winline/detail/edition.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/free_memory.hpp>

namespace winline::detail {

/// The plain twin of the class below.
struct PlainMeter {
  static void set_limit(std::int64_t /*bytes*/) {}
  static std::int64_t peak() { return 0; }
  static std::int64_t room() { return infinity; }
  static bool affords(std::uint64_t bytes) { return bytes <= PTRDIFF_MAX / 2; }
  static void charge(std::uint64_t /*bytes*/) {}
  static void refund(std::uint64_t /*bytes*/) {}
  static void reserve(std::uint64_t bytes) {
    if (!affords(bytes)) throw std::bad_alloc();
  }
  static void note_peak() {}
};

/// Counts the bytes that a search holds. Passing its limit, or what the machine has, looks just
/// like running out of memory.
///
/// Sizes stay 64 bits wide until they have been charged, so that none wraps on a 32-bit target.
class CountingMeter {
 public:
  void set_limit(std::int64_t bytes) {
    limit_ = bytes;
    ceiling_.store(infinity, std::memory_order_relaxed);
    next_look_.store(used_ + least_step, std::memory_order_relaxed);
    peak_.store(used_, std::memory_order_relaxed);
  }
  std::int64_t peak() const { return peak_; }
  std::int64_t room() const { return used_ < limit_ ? limit_ - used_ : 0; }
  bool affords(std::uint64_t bytes) const {
    return bytes <= largest && std::int64_t(bytes) <= room() &&
           fits_machine(used_, std::int64_t(bytes));
  }

  void charge(std::uint64_t bytes) {
    reserve(bytes);
    note_peak();
  }
  /// The two halves of `charge`, for bytes that the system may still refuse.
  void reserve(std::uint64_t bytes) {
    if (bytes > largest) throw std::bad_alloc();
    const std::int64_t before = used_.fetch_add(std::int64_t(bytes));
    if (before + std::int64_t(bytes) > limit_ || !fits_machine(before, std::int64_t(bytes))) {
      refund(bytes);
      throw std::bad_alloc();
    }
  }
  void note_peak() {
    if (const std::int64_t used = used_; used > peak_) peak_.store(used, std::memory_order_relaxed);
  }
  void refund(std::uint64_t bytes) { used_ -= std::int64_t(bytes); }

 private:
  static constexpr std::uint64_t largest = PTRDIFF_MAX / 2;

  /// A search that grows by less never asks the system.
  static constexpr std::int64_t least_step = 8 << 20;
  /// One of this many parts of the free memory is left to the rest of the program.
  static constexpr std::int64_t parts = 8;

  /// The system counts a page only once it is written to, so a later look never raises the ceiling.
  bool fits_machine(std::int64_t used, std::int64_t more) const {
    // A judge allows a bundle no look at its files.
    if constexpr (is_tuned) {
      if (used + more >= next_look_) [[unlikely]] {
        const std::int64_t free = free_memory();
        const std::int64_t ceiling = saturated_plus(used, free - free / parts);
        if (ceiling < ceiling_) ceiling_ = ceiling;
        next_look_ = used + used / parts + least_step;
      }
    }
    return used + more <= ceiling_;
  }

  std::int64_t limit_ = infinity;
  mutable std::atomic<std::int64_t> ceiling_ = infinity;
  mutable std::atomic<std::int64_t> next_look_ = least_step;
  std::atomic<std::int64_t> used_ = 0;
  std::atomic<std::int64_t> peak_ = 0;
};

}  // namespace winline::detail
