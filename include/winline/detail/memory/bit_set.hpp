#pragma once

#include <cstdint>

#include <winline/detail/memory/array.hpp>

namespace winline::detail {

#ifdef WINLINE_SUBMISSION
/// The plain twin of the class below.
struct BitSet {
  explicit BitSet(Meter& meter) : flags(meter) {}

  void reach(Id last) {
    while (flags.size() <= last) flags.push(false);
  }
  bool contains(Id number) const { return flags[number]; }
  void insert(Id number) { flags[number] = true; }
  void erase(Id number) { flags[number] = false; }

  Array<bool> flags;
};
#else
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
  const void* address(std::uint64_t number) const { return &word(number); }
  bool contains(std::uint64_t number) const { return (word(number) >> number % 64 & 1) != 0; }

  /// True if the number was absent.
  bool insert(std::uint64_t number) {
    const std::uint64_t old = word(number);
    word(number) = old | std::uint64_t{1} << number % 64;
    return (old >> number % 64 & 1) == 0;
  }
  void erase(std::uint64_t number) { word(number) &= ~(std::uint64_t{1} << number % 64); }

 private:
  std::uint64_t& word(std::uint64_t number) const {
    return block_.as<std::uint64_t>()[number / 64];
  }

  Block block_;
};
#endif

}  // namespace winline::detail
