#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <winline/detail/memory/block.hpp>

namespace winline::detail {

/// Natural numbers, each in as few bytes as the largest needs: 1, 2, 3, 4 or 8.
class NarrowArray {
 public:
  explicit NarrowArray(Meter& meter) : block_(meter) {}
  /// Holds `size` zeros, with room in each for `largest`.
  NarrowArray(Meter& meter, std::uint64_t size, std::uint64_t largest = 0) : block_(meter) {
    fit(largest);
    if (size > UINT64_MAX / width_) throw std::bad_alloc();
    if (size > 0) block_.grow_with_zeros(size * width_);
    size_ = std::size_t(size);
  }

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  std::uint8_t* address(std::size_t i) const { return block_.as<std::uint8_t>() + i * width_; }

  std::uint64_t operator[](std::size_t i) const { return read(address(i), width_); }
  /// The number must fit. Threads may set different elements at once.
  void set(std::size_t i, std::uint64_t number) { write(address(i), width_, number); }

  /// Makes room in every element for a number this large. If it throws, nothing has changed.
  void fit(std::uint64_t number) {
    if (number > largest_) [[unlikely]]
      widen(number);
  }

  void push(std::uint64_t number) {
    fit(number);
    if ((size_ + 1) * width_ > block_.size()) [[unlikely]]
      block_.grow(block_.size() + block_.size() / (Block::is_mapped(block_.size()) ? 8 : 1) + 512);
    set(size_++, number);
  }
  void truncate(std::size_t size) { size_ = size; }

 private:
  template <class Word>
  static Word load(const std::uint8_t* at) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  }
  static void store(std::uint8_t* at, auto word) { std::memcpy(at, &word, sizeof word); }

  static std::uint64_t read(const std::uint8_t* at, std::size_t width) {
    if (width == 1) return *at;
    if (width == 2) return load<std::uint16_t>(at);
    if (width == 3) return load<std::uint16_t>(at) | std::uint64_t{at[2]} << 16;
    return width == 4 ? load<std::uint32_t>(at) : load<std::uint64_t>(at);
  }

  static void write(std::uint8_t* at, std::size_t width, std::uint64_t number) {
    if (width == 1) return store(at, std::uint8_t(number));
    if (width == 4) return store(at, std::uint32_t(number));
    if (width == 8) return store(at, number);
    store(at, std::uint16_t(number));
    if (width == 3) at[2] = std::uint8_t(number >> 16);
  }

  /// Works in place, from the last element to the first.
  [[gnu::noinline]] void widen(std::uint64_t number) {
    const std::size_t width = number >> 16 == 0 ? 2 : number >> 24 == 0 ? 3 : number >> 32 ? 8 : 4;
    block_.grow(std::uint64_t{size_} * width);
    auto* const bytes = block_.as<std::uint8_t>();
    for (std::size_t i = size_; i-- > 0;)
      write(bytes + i * width, width, read(bytes + i * width_, width_));
    width_ = width;
    largest_ = UINT64_MAX >> (64 - 8 * width);
  }

  Block block_;
  std::size_t size_ = 0;
  std::size_t width_ = 1;
  std::uint64_t largest_ = UINT8_MAX;
};

}  // namespace winline::detail
