#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include <winline/detail/memory/meter.hpp>
#include <winline/detail/platform/simd.hpp>

#ifndef WINLINE_SUBMISSION
#include <winline/detail/platform/pages.hpp>
#endif

namespace winline::detail {

/// Aligning by hand is several times as fast as an aligned operator new.
inline void* next_cache_line(void* address) {
  return static_cast<char*>(address) + (0 - reinterpret_cast<std::uintptr_t>(address)) % cache_line;
}

#ifdef WINLINE_SUBMISSION
/// The plain twin of the class below.
class Block {
 public:
  explicit Block(Meter& meter) : meter_(&meter) {}
  Block(Block&& other) noexcept : meter_(other.meter_) { swap(other); }
  Block& operator=(Block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Block() {
    meter_->refund(size_);
    ::operator delete(base_);
  }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t size() const { return size_; }
  Meter& meter() const { return *meter_; }

  void grow(std::uint64_t size) {
    if (size <= size_) return;
    Block larger(*meter_);
    meter_->charge(size);
    larger.size_ = std::size_t(size);
    larger.base_ = ::operator new(larger.size_ + cache_line);
    larger.data_ = next_cache_line(larger.base_);
    if (size_ != 0) std::memcpy(larger.data_, data_, size_);
    swap(larger);
  }

  void grow_with_zeros(std::uint64_t size) {
    const std::size_t old_size = size_;
    grow(size);
    std::memset(as<char>() + old_size, 0, size_ - old_size);
  }

  void swap(Block& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

 private:
  Meter* meter_;
  void* base_ = nullptr;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};
#else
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

  static constexpr bool is_mapped(std::uint64_t size) { return can_map_pages && size >= huge_page; }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t size() const { return size_; }
  Meter& meter() const { return *meter_; }

  /// Keeps the contents, also when it throws.
  void grow(std::uint64_t size) {
    if (size > PTRDIFF_MAX) throw std::bad_alloc();
    if (is_mapped(size)) size = (size + huge_page - 1) / huge_page * huge_page;
    if (size <= size_) return;
    if (is_mapped(size_)) return acquire(size);
    Block larger(*meter_);
    larger.acquire(size);
    if (size_ != 0) std::memcpy(larger.data_, data_, size_);
    swap(larger);
  }

  [[gnu::noinline]] void grow_with_zeros(std::uint64_t size) {
    const std::size_t old_size = size_;
    grow(size);
    if (!is_mapped(size_)) std::memset(as<std::byte>() + old_size, 0, size_ - old_size);
  }

  void swap(Block& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

 private:
  void acquire(std::uint64_t wanted) {
    meter_->charge(wanted - size_);
    const auto size = std::size_t(wanted);
    void* base = is_mapped(size) ? remap_pages(base_, size_, size)
                                 : ::operator new(size + cache_line, std::nothrow);
    if (base == nullptr) {
      meter_->refund(size - size_);
      throw std::bad_alloc();
    }
    base_ = base;
    data_ = next_cache_line(base);
    size_ = size;
  }

  Meter* meter_;
  void* base_ = nullptr;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};
#endif

}  // namespace winline::detail
