#pragma once

// Writes and reads the basic types of docs/contributing/table-format.md.

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include <winline/detail/memory/meter.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/io/detail/atomic_file.hpp>
#include <winline/io/detail/saved/portable.hpp>
#include <winline/io/table_error.hpp>

namespace winline::detail {

/// A section of a file is summed in blocks of this size, each with the sum so far as its seed.
inline constexpr std::size_t checksum_block = 65536;

/// A run of bytes in a file.
struct Section {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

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

/// Quotes text from a file for a message. It is cut short and loses its control characters, so that
/// a file can neither flood a terminal nor send it commands.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 200;
  std::string shown = "\"";
  for (const char letter : text.substr(0, most))
    shown += static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? '?' : letter;
  return shown + (text.size() > most ? "...\"" : "\"");
}

/// Reads what an `Encoder` wrote, a block at a time. It trusts none of it.
class Decoder {
 public:
  Decoder(std::istream& file, std::string name, const Section& section)
      : file_(file),
        name_(std::move(name)),
        unread_(section.size),
        expected_(section.checksum),
        block_(std::size_t(std::min<std::uint64_t>(section.size, checksum_block)), '\0') {
    file_.clear();
    file_.seekg(std::streamoff(section.offset));
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() = default;

  std::uint64_t bytes_left() const { return unread_ + std::uint64_t(end_ - at_); }

  std::uint8_t byte() {
    if (at_ == end_) [[unlikely]]
      refill();
    return std::uint8_t(*at_++);
  }

  std::uint64_t fixed(std::size_t size = 8) {
    if (std::size_t(end_ - at_) < size) [[unlikely]]
      return fixed_across_blocks(size);
    return little_endian(std::exchange(at_, at_ + size), size);
  }

  std::uint64_t natural() {
    if (end_ - at_ >= 4) [[likely]] {
      const std::uint64_t four = little_endian(at_, 4);
      if ((four & 0x80) == 0) return take(1, four & 0x7F);
      const std::uint64_t two = (four & 0x7F) | (four >> 1 & 0x3F80);
      if ((four & 0x8000) == 0) return take(2, two);
      if ((four & 0x800000) == 0) return take(3, two | (four >> 2 & 0x1FC000));
    }
    return long_natural();
  }

  std::uint64_t natural_up_to(std::uint64_t most) {
    const std::uint64_t value = natural();
    require(value <= most, "a number is out of range");
    return value;
  }

  std::int64_t integer() {
    const std::uint64_t value = natural();
    return std::int64_t(value >> 1 ^ (0 - (value & 1)));
  }

  bool flag() { return natural_up_to(1) == 1; }

  /// Reads the number of entries that follow, each of at least one byte.
  Id count() {
    const std::uint64_t value = natural();
    require(value <= bytes_left() && value < no_id - 1, "it has fewer entries than it says");
    return Id(value);
  }

  /// The text must fit into the room that `meter` has left.
  std::string text(const Meter& meter) {
    const std::uint64_t size = natural_up_to(bytes_left());
    if (!meter.affords(size)) throw std::bad_alloc();
    std::string value(std::size_t(size), '\0');
    for (char& letter : value) letter = char(byte());
    return value;
  }

  /// Passes over a block, and tells whether there was one.
  bool skip_block() {
    const bool more = unread_ > 0;
    if (more) refill();
    at_ = end_;
    return more;
  }

  /// Call this when all has been read, and before any of it is used.
  void finish() const {
    require(bytes_left() == 0, "a part of it is too long");
    require(checksum_ == expected_, "a checksum is wrong");
  }

  void require(bool holds, const char* problem) const {
    if (!holds) [[unlikely]]
      refuse_as_damaged(problem);
  }

  [[noreturn]] void refuse(TableFault fault, const std::string& problem) const {
    throw TableError(fault, name_ + " " + problem);
  }
  [[noreturn]] void refuse_game(const std::string& problem) const {
    refuse(TableFault::other_game, "is from another game: " + problem);
  }

 private:
  [[noreturn, gnu::noinline]] void refuse_as_damaged(const char* problem) const {
    refuse(TableFault::damaged, std::string("is damaged: ") + problem);
  }

  std::uint64_t take(int bytes, std::uint64_t value) {
    at_ += bytes;
    return value;
  }

  [[gnu::noinline]] std::uint64_t long_natural() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t next = byte();
      require(shift < 63 || next <= 1, "a number has more than 64 bits");
      value |= (next & 127) << shift;
      if (next < 128) return value;
    }
  }

  [[gnu::noinline]] std::uint64_t fixed_across_blocks(std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{byte()} << 8 * i;
    return value;
  }

  [[gnu::noinline]] void refill() {
    require(unread_ > 0, "a part of it ends too soon");
    const auto size = std::size_t(std::min<std::uint64_t>(unread_, block_.size()));
    errno = 0;
    if (!file_.read(block_.data(), std::streamsize(size))) {
      if (!file_.bad()) refuse(TableFault::cut_short, "was cut short while it was open");
      throw TableError(TableFault::cannot_read,
                       "cannot read " + name_ + ": " + stream_failure().message());
    }
    unread_ -= size;
    at_ = block_.data();
    end_ = at_ + size;
    checksum_ = checksum_of({at_, size}, checksum_);
  }

  std::istream& file_;
  std::string name_;
  std::uint64_t unread_;
  std::uint64_t expected_;
  std::uint64_t checksum_ = 0;
  std::string block_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
};

}  // namespace winline::detail
