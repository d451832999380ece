#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/narrow_array.hpp>
#include <winline/search/detail/values/ending_code.hpp>

namespace winline::detail {

/// The ending of each index of a game.
template <class G>
struct Endings {
  explicit Endings(G rules) : game(std::move(rules)), codes(meter) {}

  std::optional<Ending> at(std::uint64_t index) const {
    const std::uint64_t code =
        index < codes.size() ? codes[std::size_t(index)] : EndingCode::absent;
    if (code == EndingCode::absent || (code == EndingCode::open && !is_complete))
      return std::nullopt;
    return EndingCode::ending(code);
  }

  G game;
  Meter meter;
  NarrowArray codes;
  bool is_complete = false;
};

}  // namespace winline::detail
