#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include <winline/io/detail/saved/checksum.hpp>

namespace winline::detail {

/// Writes one section of a file, in the format's basic types.
class Encoder {
 public:
  /// `drain` gets the bytes, a block at a time. Without one, only their checksum is of use.
  explicit Encoder(std::function<void(std::string_view)> drain = nullptr)
      : drain_(std::move(drain)) {}

  void byte(std::uint8_t value) {
    block_.push_back(char(value));
    if (block_.size() == checksum_block) [[unlikely]]
      flush();
  }

  void fixed(std::uint64_t value, std::size_t size = 8) {
    for (; size > 0; --size, value >>= 8) byte(std::uint8_t(value));
  }

  /// Writes seven bits a byte, lowest first (LEB128).
  void natural(std::uint64_t value) {
    for (; value >= 128; value >>= 7) byte(std::uint8_t(value | 128));
    byte(std::uint8_t(value));
  }

  /// Writes 0, -1, 1, -2, ... as the naturals 0, 1, 2, 3, ... (zigzag encoding).
  void integer(std::int64_t value) {
    natural(std::uint64_t(value) << 1 ^ std::uint64_t(value >> 63));
  }

  void flag(bool value) { natural(value ? 1 : 0); }

  void text(std::string_view value) {
    natural(value.size());
    for (const char letter : value) byte(std::uint8_t(letter));
  }

  /// Ends the section, and tells its size and checksum. What follows starts a new one.
  Section finish() {
    if (!block_.empty()) flush();
    return std::exchange(section_, {});
  }

 private:
  [[gnu::noinline]] void flush() {
    section_.size += block_.size();
    section_.checksum = checksum_of(block_, section_.checksum);
    if (drain_) drain_(block_);
    block_.clear();
  }

  std::function<void(std::string_view)> drain_;
  std::string block_;
  Section section_;
};

}  // namespace winline::detail
