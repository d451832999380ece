#pragma once

// The parts of a `TableError`'s message.

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include <winline/io/table_error.hpp>

namespace winline::detail {

inline std::string name_of_file(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

/// Text from a file, which must neither flood a terminal nor steer it.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 200;
  std::string shown = "\"";
  for (const char letter : text.substr(0, most))
    shown += static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? '?' : letter;
  return shown + (text.size() > most ? "...\"" : "\"");
}

/// Why a stream has just failed, if `errno` was 0 before.
inline std::string stream_failure() {
  return std::generic_category().message(errno != 0 ? errno : EIO);
}

}  // namespace winline::detail
