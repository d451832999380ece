#pragma once

// Wide characters as UTF-8.

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>

namespace winline::detail {

template <class T>
concept WideCharacter = std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                        std::same_as<T, char16_t> || std::same_as<T, char32_t>;

template <class T>
concept AnyCharacter = std::same_as<T, char> || WideCharacter<T>;

/// False, with nothing appended, for a number that stands for no character.
inline bool append_utf8(std::string& out, std::uint32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += char(tail == 0 ? code : 0xFF80U >> tail | code >> 6 * tail);
  for (int left = tail; left-- > 0;) out += char(0x80 | (code >> 6 * left & 0x3F));
  return true;
}

template <class Unit>
std::uint32_t code_of(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

/// Appends UTF-8, UTF-16 or UTF-32, by the size of its units. False if wider units are no text;
/// bytes are taken as they are.
template <class Units>
bool append_units(std::string& out, const Units& units) {
  std::uint32_t high = 0;  // the first half of a surrogate pair
  for (const auto unit : units) {
    std::uint32_t code = detail::code_of(unit);
    if constexpr (sizeof(unit) == 1) {
      out += char(code);
    } else if (sizeof(unit) == 2 && high == 0 && code >> 10 == 0xD800 >> 10) {
      high = code;
    } else {
      if (high != 0 && code >> 10 != 0xDC00 >> 10) return false;
      if (high != 0) code = 0x10000 + ((high & 0x3FF) << 10 | (code & 0x3FF));
      high = 0;
      if (!append_utf8(out, code)) return false;
    }
  }
  return high == 0;
}

}  // namespace winline::detail
