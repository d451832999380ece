#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/keys/heap_bytes.hpp>
#include <winline/detail/memory/block.hpp>

namespace winline::detail {

/// A vector whose memory, with what its elements own, is metered. It grows without copying where
/// its block can.
template <class T>
class Array {
  static_assert(alignof(T) <= cache_line, "winline: align a state to at most 64 bytes");

 public:
  explicit Array(Meter& meter) : block_(meter) {}
  Array(Meter& meter, std::size_t size, const T& value) : Array(meter) { extend(size, value); }
  Array(Array&& other) noexcept : Array(other.block_.meter()) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() { clear(); }

  T* begin() const { return block_.as<T>(); }
  T* end() const { return end_; }
  T& operator[](std::size_t i) const { return begin()[i]; }
  T& back() const { return end_[-1]; }
  std::size_t size() const { return std::size_t(end_ - begin()); }
  bool empty() const { return end_ == begin(); }

  /// Appends `T{parts...}`. The parts must not live in this array.
  template <class... Part>
  void push(Part&&... parts) {
    if (end_ == limit_) [[unlikely]]
      grow();
    ::new (static_cast<void*>(end_)) T{std::forward<Part>(parts)...};
    if constexpr (owns_memory) charge_for(*end_);
    ++end_;
  }

  void extend(std::size_t size, const T& value) {
    reserve(size);
    if constexpr (owns_memory) {
      while (this->size() < size) push(value);
    } else {
      T* end = end_;
      for (T* const last = begin() + size; end < last; ++end)
        ::new (static_cast<void*>(end)) T(value);
      end_ = end;
    }
  }

  /// Appends what `fill(add)` passes to `add(parts...)`. Unlike a run of `push`, this keeps the end
  /// in a register. If `fill` throws, some of its elements may be missing.
  template <class Fill>
  void append(Fill fill) {
    if constexpr (owns_memory) {
      fill([&](const auto&... parts) { push(parts...); });
    } else {
      T* end = end_;
      fill([&](const auto&... parts) {
        if (end == limit_) [[unlikely]] {
          end_ = end;
          grow();
          end = end_;
        }
        ::new (static_cast<void*>(end++)) T{parts...};
      });
      end_ = end;
    }
  }

  void truncate(std::size_t size) {
    if constexpr (owns_memory) {
      while (this->size() > size) {
        // An element may have been changed since it was charged for.
        const std::size_t held = detail::heap_bytes(back());
        const std::size_t bytes = held > owned_ || this->size() == 1 ? owned_ : held;
        block_.meter().refund(bytes);
        owned_ -= bytes;
        (--end_)->~T();
      }
    }
    end_ = begin() + size;
  }
  void pop() { truncate(size() - 1); }
  void clear() { truncate(0); }
  /// Gives back the room of a large array that has become mostly empty.
  void shrink() {
    if (block_.size() < (2 << 20) || size() > block_.size() / sizeof(T) / 4) return;
    Array smaller(block_.meter());
    for (const T& element : *this) smaller.push(element);
    swap(smaller);
  }
  void clear_and_shrink() {
    clear();
    if (block_.size() > (2 << 20)) *this = Array(block_.meter());
  }

  /// Grows as pushing would, until it has room for `count` elements in all. Returns the first, for
  /// use as scratch space.
  T* make_room(std::size_t count) {
    while (count > std::size_t(limit_ - begin())) grow();
    return begin();
  }
  /// After elements have been written in place, as bytes.
  void adopt(std::size_t count) { end_ = begin() + count; }

  [[gnu::noinline]] void reserve(std::uint64_t capacity) {
    if (capacity * sizeof(T) <= block_.size()) return;
    const std::size_t count = size();
    if constexpr (moves_as_bytes) {
      block_.grow(capacity * sizeof(T));
    } else {
      Block larger(block_.meter());
      larger.grow(capacity * sizeof(T));
      move_elements(larger.as<T>());
      block_.swap(larger);
    }
    end_ = begin() + count;
    limit_ = begin() + block_.size() / sizeof(T);
  }

  void swap(Array& other) noexcept {
    block_.swap(other.block_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
    std::swap(owned_, other.owned_);
  }

 private:
  static constexpr bool owns_memory = !std::is_trivially_destructible_v<T>;
  static constexpr bool moves_as_bytes = !owns_memory && std::is_trivially_move_constructible_v<T>;

  [[gnu::noinline]] void grow() {
    const auto full = std::uint64_t(limit_ - begin());
    if constexpr (moves_as_bytes && can_map_pages) {
      if (Block::is_mapped(block_.size())) return reserve(full + full / 8 + 1);
    }
    reserve(2 * full + 512 / sizeof(T) + 1);
  }

  /// A push that is refused leaves no element behind.
  void charge_for(T& element) {
    const std::size_t bytes = detail::heap_bytes(element);
    try {
      block_.meter().charge(bytes);
    } catch (...) {
      element.~T();
      throw;
    }
    owned_ += bytes;
  }

  void move_elements(T* target) {
    std::size_t moved = 0;
    try {
      for (; moved < size(); ++moved)
        ::new (target + moved) T(std::move_if_noexcept(begin()[moved]));
    } catch (...) {
      while (moved > 0) target[--moved].~T();
      throw;
    }
    for (T& element : *this) element.~T();
  }

  Block block_;
  T* end_ = nullptr;
  T* limit_ = nullptr;
  std::size_t owned_ = 0;
};

}  // namespace winline::detail
