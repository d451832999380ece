#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// The plain twin of the class below.
class PlainTrail {
 public:
  explicit PlainTrail(Meter& meter) : links_(meter) {}

  void add(std::uint64_t parent, std::uint32_t move) { links_.push(Id(parent), move); }

  std::vector<std::uint32_t> moves_back_from(std::uint64_t last, std::size_t /*depth*/) const {
    std::vector<std::uint32_t> moves;
    for (Id id = Id(last); id != 0; id = links_[id - 1].first)
      moves.push_back(links_[id - 1].second);
    return moves;
  }

 private:
  Array<std::pair<Id, std::uint32_t>> links_;
};

/// Remembers how a breadth-first search reached each state, in about one byte a state.
///
/// States arrive in the order of their parents, so it keeps only how far the parent has advanced
/// (3 bits) and which of the parent's moves it was (5 bits). Larger numbers precede that byte.
class ByteTrail {
 public:
  explicit ByteTrail(Meter& meter) : bytes_(meter) {}

  /// Records the next state. The start is state 0 and has no record.
  [[gnu::always_inline]] void add(std::uint64_t parent, std::uint64_t move) {
    std::uint64_t advance = parent - last_parent_;
    last_parent_ = parent;
    if (advance >= long_advance || move >= long_move) [[unlikely]] {
      if (advance >= long_advance) advance = escape(advance, long_advance);
      if (move >= long_move) move = escape(move, long_move);
    }
    bytes_.push(std::uint8_t(advance << 5 | move));
  }

  struct Link {
    std::uint64_t parent;
    std::uint32_t move;
  };

  /// A place just after a record.
  struct Mark {
    std::size_t end;
    std::uint64_t parent;
  };
  Mark mark() const { return {bytes_.size(), last_parent_}; }

  /// Reads the record before the mark, and moves the mark there.
  Link step_back(Mark& mark) const {
    const std::uint8_t* cursor = bytes_.begin() + mark.end;
    const std::uint8_t both = *--cursor;
    const std::uint64_t move = (both & 31) == long_move ? unescape(cursor) : both & 31U;
    const std::uint64_t advance = both >> 5 == long_advance ? unescape(cursor) : both >> 5U;
    mark.end = std::size_t(cursor - bytes_.begin());
    return {std::exchange(mark.parent, mark.parent - advance), std::uint32_t(move)};
  }

  /// The moves from the start to the state recorded last, which is state `last`, last move first.
  [[gnu::noinline]] std::vector<std::uint32_t> moves_back_from(std::uint64_t last,
                                                               std::size_t depth) const {
    std::vector<std::uint32_t> moves;
    moves.reserve(depth);
    Mark place = mark();
    for (std::uint64_t state = last, wanted = last; wanted != 0; --state) {
      const Link link = step_back(place);
      if (state != wanted) continue;
      moves.push_back(link.move);
      wanted = link.parent;
    }
    return moves;
  }

 private:
  static constexpr std::uint64_t long_advance = 7;
  static constexpr std::uint64_t long_move = 31;

  /// Seven bits a byte, to be read backwards: the top bit says that more bytes come before.
  [[gnu::noinline]] std::uint64_t escape(std::uint64_t number, std::uint64_t code) {
    bytes_.push(std::uint8_t(number & 127));
    while ((number >>= 7) != 0) bytes_.push(std::uint8_t(number | 128));
    return code;
  }

  static std::uint64_t unescape(const std::uint8_t*& cursor) {
    for (std::uint64_t number = 0;;) {
      const std::uint8_t byte = *--cursor;
      number = number << 7 | (byte & 127U);
      if (byte < 128) return number;
    }
  }

  Array<std::uint8_t> bytes_;
  std::uint64_t last_parent_ = 0;
};

}  // namespace winline::detail
