#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/block.hpp>

namespace winline::detail {

/// A set of small numbers, one bit each.
class BitSet {
 public:
  explicit BitSet(Meter& meter) : block_(meter) {}

  static constexpr std::uint64_t bytes_for(std::uint64_t last) { return (last / 64 + 1) * 8; }

  /// Makes room for the numbers up to `last`.
  void reach(std::uint64_t last) {
    const std::uint64_t bytes = bytes_for(last);
    if (bytes > block_.size()) block_.grow_with_zeros(bytes + block_.size());
  }
  bool contains(std::uint64_t number) const { return (word(number) >> number % 64 & 1) != 0; }

  /// True if the number was absent.
  bool insert(std::uint64_t number) {
    const std::uint64_t old = word(number);
    word(number) = old | std::uint64_t{1} << number % 64;
    return (old >> number % 64 & 1) == 0;
  }
  void erase(std::uint64_t number) { word(number) &= ~(std::uint64_t{1} << number % 64); }

  /// Writes the positions of the keys that were new to `fresh` and returns their number. Most are
  /// old, and a first pass that only reads drops them without waiting on any write.
  template <class Key>
  std::size_t insert(const Key* keys, std::size_t count, std::uint32_t* fresh) {
    constexpr std::size_t lead = 32;
    std::size_t absent = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + lead < count) prefetch(&word(keys[i + lead]));
      fresh[absent] = std::uint32_t(i);
      absent += std::size_t{!contains(keys[i])};
    }
    std::size_t added = 0;
    for (std::size_t i = 0; i < absent; ++i) {
      const std::uint32_t position = fresh[i];
      fresh[added] = position;
      added += std::size_t{insert(keys[position])};
    }
    return added;
  }

  template <class Use>
  void for_each(Use use) const {
    for (std::uint64_t first = 0; first / 8 + 8 <= block_.size(); first += 64) {
      for (std::uint64_t bits = word(first); bits != 0; bits &= bits - 1)
        use(first + std::uint64_t(std::countr_zero(bits)));
    }
  }

 private:
  std::uint64_t& word(std::uint64_t number) const {
    return block_.as<std::uint64_t>()[number / 64];
  }

  Block block_;
};

}  // namespace winline::detail
