#pragma once

#include <atomic>
#include <cstdint>
#include <new>

#include <winline/detail/edition.hpp>
#include <winline/detail/numbers.hpp>

namespace winline::detail {

/// The plain twin of the class below.
struct PlainMeter {
  static void set_limit(std::int64_t /*bytes*/) {}
  static std::int64_t peak() { return 0; }
  static std::int64_t room() { return infinity; }
  static bool affords(std::uint64_t bytes) { return bytes <= PTRDIFF_MAX / 2; }
  static void charge(std::uint64_t bytes) {
    if (!affords(bytes)) throw std::bad_alloc();
  }
  static void refund(std::uint64_t /*bytes*/) {}
};

/// Counts the bytes that a search holds. Passing the limit looks just like running out of memory.
///
/// Sizes stay 64 bits wide until they have been charged, so that none wraps on a 32-bit target.
class CountingMeter {
 public:
  void set_limit(std::int64_t bytes) {
    limit_ = bytes;
    peak_.store(used_, std::memory_order_relaxed);
  }
  std::int64_t peak() const { return peak_; }
  std::int64_t room() const { return used_ < limit_ ? limit_ - used_ : 0; }
  bool affords(std::uint64_t bytes) const {
    return bytes <= largest && std::int64_t(bytes) <= room();
  }

  void charge(std::uint64_t bytes) {
    if (bytes > largest) throw std::bad_alloc();
    const std::int64_t used = used_ += std::int64_t(bytes);
    if (used > limit_) {
      refund(bytes);
      throw std::bad_alloc();
    }
    if (used > peak_) peak_.store(used, std::memory_order_relaxed);
  }
  void refund(std::uint64_t bytes) { used_ -= std::int64_t(bytes); }

 private:
  static constexpr std::uint64_t largest = PTRDIFF_MAX / 2;

  std::int64_t limit_ = infinity;
  std::atomic<std::int64_t> used_ = 0;
  std::atomic<std::int64_t> peak_ = 0;
};

}  // namespace winline::detail
