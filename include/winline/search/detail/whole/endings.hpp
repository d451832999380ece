#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/narrow_array.hpp>
#include <winline/search/ending.hpp>

namespace winline::detail {

/// What is known of an index, as a number that grows with the distance. Saved tables hold these.
struct EndingCode {
  static constexpr std::uint64_t absent = 0;  ///< no position, or one that a limit kept unseen
  static constexpr std::uint64_t open = 1;    ///< a draw, if it stays so until the end

  static constexpr std::uint64_t of(Outcome outcome, std::uint64_t distance) {
    return 2 * distance + (outcome == Outcome::win ? 2 : 3);
  }
  static constexpr bool means(std::uint64_t code, Outcome outcome) {
    return code > open && (code % 2 == 0) == (outcome == Outcome::win);
  }
};

/// The ending of each index of a game.
template <class G>
struct Endings {
  explicit Endings(G rules) : game(std::move(rules)), codes(meter) {}

  std::optional<Ending> at(std::uint64_t index) const {
    const std::uint64_t code =
        index < codes.size() ? codes[std::size_t(index)] : EndingCode::absent;
    if (code == EndingCode::absent || (code == EndingCode::open && !is_complete))
      return std::nullopt;
    if (code == EndingCode::open) return Ending{Outcome::draw};
    return Ending{EndingCode::means(code, Outcome::win) ? Outcome::win : Outcome::loss,
                  std::int64_t(code / 2 - 1)};
  }

  G game;
  Meter meter;
  NarrowArray codes;
  bool is_complete = false;
};

}  // namespace winline::detail
