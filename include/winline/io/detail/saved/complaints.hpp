#pragma once

// The parts of a `TableError`'s message.

#include <cstddef>
#include <string>
#include <string_view>

#include <winline/io/table_error.hpp>

namespace winline::detail {

/// Text from a file, which must neither flood a terminal nor steer it.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 200;
  std::string shown = "\"";
  for (const char letter : text.substr(0, most))
    shown += static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? '?' : letter;
  return shown + (text.size() > most ? "...\"" : "\"");
}

}  // namespace winline::detail
