#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/pages.hpp>
#include <winline/detail/platform/simd.hpp>

namespace winline::detail {

/// Counts the bytes that a search holds. Passing the limit looks just like running out of memory.
class Meter {
 public:
  void set_limit(std::int64_t bytes) {
    limit_ = bytes;
    peak_.store(used_.load(relaxed), relaxed);
  }
  std::int64_t peak() const { return peak_.load(relaxed); }
  std::int64_t room() const {
    const std::int64_t used = used_.load(relaxed);
    return used < limit_ ? limit_ - used : 0;
  }
  bool affords(std::size_t bytes) const { return saturated(bytes) <= room(); }

  void charge(std::size_t bytes) {
    const std::int64_t used = used_.fetch_add(std::int64_t(bytes), relaxed) + std::int64_t(bytes);
    if (used > limit_) {
      refund(bytes);
      throw std::bad_alloc();
    }
    if (used > peak()) peak_.store(used, relaxed);
  }
  void refund(std::size_t bytes) { used_.fetch_sub(std::int64_t(bytes), relaxed); }

 private:
  static constexpr std::memory_order relaxed = std::memory_order_relaxed;
  std::int64_t limit_ = infinity;
  std::atomic<std::int64_t> used_ = 0;
  std::atomic<std::int64_t> peak_ = 0;
};

/// Metered bytes, aligned to a cache line. Large blocks are mapped, so that they grow in place and
/// growth has no peak of its own; small ones are not, as a mapping costs more than a small search.
class Block {
 public:
  explicit Block(Meter& meter) : meter_(&meter) {}
  Block(Block&& other) noexcept : meter_(other.meter_) { swap(other); }
  Block& operator=(Block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Block() {
    if (size_ == 0) return;
    meter_->refund(size_);
    if (is_mapped(size_)) {
      unmap_pages(base_, size_);
    } else {
      ::operator delete(base_);
    }
  }

  static constexpr bool is_mapped(std::size_t size) { return can_map_pages && size >= huge_page; }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t size() const { return size_; }
  Meter& meter() const { return *meter_; }

  /// Keeps the contents, also when it throws.
  void grow(std::size_t size) {
    if (is_mapped(size)) size = (size + huge_page - 1) / huge_page * huge_page;
    if (size <= size_) return;
    if (is_mapped(size_)) return acquire(size);
    Block larger(*meter_);
    larger.acquire(size);
    if (size_ != 0) std::memcpy(larger.data_, data_, size_);
    swap(larger);
  }

  /// Scratch space for `count` numbers.
  template <class T>
  T* room_for(std::size_t count) {
    if (count * sizeof(T) > size_) grow(2 * count * sizeof(T) + 512);
    return as<T>();
  }

  void grow_with_zeros(std::size_t size) {
    const std::size_t old_size = size_;
    grow(size);
    if (!is_mapped(size_)) std::memset(as<std::byte>() + old_size, 0, size_ - old_size);
  }

 private:
  void acquire(std::size_t size) {
    meter_->charge(size - size_);
    void* base = is_mapped(size) ? remap_pages(base_, size_, size)
                                 : ::operator new(size + cache_line, std::nothrow);
    if (base == nullptr) {
      meter_->refund(size - size_);
      throw std::bad_alloc();
    }
    // Aligning by hand is several times as fast as an aligned operator new.
    const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(base)) % cache_line;
    base_ = base;
    data_ = static_cast<std::byte*>(base) + padding;
    size_ = size;
  }

  void swap(Block& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  Meter* meter_;
  void* base_ = nullptr;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace winline::detail
