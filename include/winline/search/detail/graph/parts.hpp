#pragma once

// An index is cut into parts, which threads claim one at a time.

#include <cstddef>

namespace winline::detail {

inline constexpr std::size_t part_size = 4096;

constexpr std::size_t parts_for(std::size_t size) { return (size + part_size - 1) / part_size; }

/// The end of a part, in an index of this size.
constexpr std::size_t end_of_part(std::size_t part, std::size_t size) {
  return size - part * part_size < part_size ? size : (part + 1) * part_size;
}

}  // namespace winline::detail
