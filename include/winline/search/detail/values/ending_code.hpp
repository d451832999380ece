#pragma once

#include <cstdint>

#include <winline/search/ending.hpp>

namespace winline::detail {

/// An `Ending` as one number, which grows with the distance. Saved outcome tables hold these.
struct EndingCode {
  static constexpr std::uint64_t absent = 0;  ///< no position, or one that a limit kept unseen
  static constexpr std::uint64_t open = 1;    ///< a draw, if it stays so until the end

  /// For a win or a loss.
  static constexpr std::uint64_t of(Outcome outcome, std::uint64_t distance) {
    return 2 * distance + (outcome == Outcome::win ? 2 : 3);
  }
  static constexpr bool means(std::uint64_t code, Outcome outcome) {
    return code > open && (code % 2 == 0) == (outcome == Outcome::win);
  }
  static constexpr Ending ending(std::uint64_t code) {
    if (code == open) return {Outcome::draw};
    return {code % 2 == 0 ? Outcome::win : Outcome::loss, std::int64_t(code / 2 - 1)};
  }
};

}  // namespace winline::detail
