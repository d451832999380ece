#pragma once

#include <cstddef>
#include <string_view>

namespace winline::detail {

/// The length of the UTF-8 character that `text` starts with, or 0 if it starts with none.
inline std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  const unsigned first = byte(0);
  if (first < 0x80) return text.empty() ? 0 : 1;
  const std::size_t length = first < 0xC2 || first > 0xF4 ? 0
                             : first < 0xE0               ? 2
                             : first < 0xF0               ? 3
                                                          : 4;
  // The second byte rules out overlong forms, surrogates and numbers past U+10FFFF.
  const unsigned least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  const unsigned most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
  for (std::size_t i = 1; i < length; ++i) {
    if (byte(i) < (i == 1 ? least : 0x80) || byte(i) > (i == 1 ? most : 0xBF)) return 0;
  }
  return length;
}

inline bool is_utf8(std::string_view text) {
  while (const std::size_t length = character_length(text)) text.remove_prefix(length);
  return text.empty();
}

}  // namespace winline::detail
