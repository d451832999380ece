#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace winline::detail {

/// A number's name and limits, for both a judge's input and a caller's `Problem`.
struct Range {
  const char* name;
  std::int64_t least, most;

  void require(std::int64_t value) const {
    if (value >= least && value <= most) return;
    throw std::invalid_argument("winline: " + std::string(name) + " must be " +
                                std::to_string(least) + " to " + std::to_string(most) + ", found " +
                                std::to_string(value));
  }

  template <class T = int, class Reader>
  T read(Reader& reader) const {
    return static_cast<T>(reader.integer(name, least, most));
  }
};

}  // namespace winline::detail
