#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace winline::detail {

/// One object for each thread, or the like. They never move, so unlike a vector this compiles no
/// code to move them. It is not metered.
template <class T>
class FixedArray {
 public:
  /// Holds `make(0)`, `make(1)` and so on.
  template <class Make>
  [[gnu::cold]] FixedArray(std::size_t size, Make make) : FixedArray(size) {
    for (; size_ < size; ++size_) ::new (static_cast<void*>(items_ + size_)) T(make(size_));
  }
  FixedArray(const FixedArray&) = delete;
  FixedArray& operator=(const FixedArray&) = delete;
  [[gnu::cold, gnu::noinline]] ~FixedArray() {
    while (size_ > 0) items_[--size_].~T();
    std::allocator<T>().deallocate(items_, room_);
  }

  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](std::size_t i) const { return items_[i]; }
  std::size_t size() const { return size_; }

  void swap(FixedArray& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(room_, other.room_);
    std::swap(size_, other.size_);
  }

 private:
  explicit FixedArray(std::size_t room) : items_(std::allocator<T>().allocate(room)), room_(room) {}

  T* items_;
  std::size_t room_;
  std::size_t size_ = 0;
};

}  // namespace winline::detail
