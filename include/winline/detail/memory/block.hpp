#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#include <winline/detail/memory/meter.hpp>
#include <winline/detail/platform/pages.hpp>
#include <winline/detail/platform/simd.hpp>

namespace winline::detail {

/// Aligning by hand is several times as fast as an aligned operator new.
inline void* next_cache_line(void* address) {
  return static_cast<char*>(address) + (0 - reinterpret_cast<std::uintptr_t>(address)) % cache_line;
}

/// Metered bytes, aligned to a cache line. Large blocks are mapped, so that they grow in place and
/// growth has no peak of its own; small ones are not, as a mapping costs more than a small search.
template <bool CanMap>
class BlockOf {
 public:
  explicit BlockOf(Meter& meter) : meter_(&meter) {}
  BlockOf(BlockOf&& other) noexcept : meter_(other.meter_) { swap(other); }
  BlockOf& operator=(BlockOf&& other) noexcept {
    swap(other);
    return *this;
  }
  ~BlockOf() {
    if (size_ != 0) release();
  }

  static constexpr bool is_mapped(std::uint64_t size) { return CanMap && size >= huge_page; }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t size() const { return size_; }
  Meter& meter() const { return *meter_; }

  /// Keeps the contents, also when it throws.
  [[gnu::noinline]] void grow(std::uint64_t size) {
    if (size <= size_) return;
    if constexpr (CanMap) {
      if (is_mapped(size)) return grow_mapped(size);
    }
    BlockOf larger(*meter_);
    meter_->reserve(size);
    larger.size_ = std::size_t(size);
    larger.base_ = ::operator new(larger.size_ + cache_line);
    meter_->note_peak();
    larger.data_ = next_cache_line(larger.base_);
    if (size_ != 0) std::memcpy(larger.data_, data_, size_);
    swap(larger);
  }

  [[gnu::noinline]] void grow_with_zeros(std::uint64_t size) {
    const std::size_t old_size = size_;
    grow(size);
    if constexpr (CanMap) {
      if (is_mapped(size_)) return;  // new pages are zero
    }
    std::memset(as<char>() + old_size, 0, size_ - old_size);
  }

  void swap(BlockOf& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(base_, other.base_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

 private:
  [[gnu::noinline]] void release() {
    meter_->refund(size_);
    if constexpr (CanMap) {
      if (is_mapped(size_)) return unmap_pages(base_, size_);
    }
    ::operator delete(base_);
  }

  void grow_mapped(std::uint64_t wanted) {
    if (wanted > PTRDIFF_MAX) throw std::bad_alloc();
    const std::uint64_t size = (wanted + huge_page - 1) / huge_page * huge_page;
    const std::size_t mapped = is_mapped(size_) ? size_ : 0;
    meter_->reserve(size - mapped);
    void* const pages = remap_pages(mapped != 0 ? base_ : nullptr, mapped, std::size_t(size));
    if (pages == nullptr) {
      meter_->refund(size - mapped);
      throw std::bad_alloc();
    }
    meter_->note_peak();
    if (size_ != mapped) {
      std::memcpy(pages, data_, size_);
      release();
    }
    base_ = data_ = pages;
    size_ = std::size_t(size);
  }

  Meter* meter_;
  void* base_ = nullptr;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

using Block = BlockOf<can_map_pages>;

}  // namespace winline::detail
