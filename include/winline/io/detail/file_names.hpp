#pragma once

// Takes all that a `std::filesystem::path` can be made of, although that type may be incomplete.

#include <concepts>
#include <ostream>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>

#include <winline/detail/platform/file_name.hpp>
#include <winline/io/detail/text.hpp>
#include <winline/io/detail/unicode.hpp>

namespace winline::detail {

/// A string of any width, or a pointer to one.
template <class T>
concept Spelt = requires(const T& name) {
  requires AnyCharacter<std::remove_cvref_t<decltype(name[0])>>;
  std::basic_string_view<std::remove_cvref_t<decltype(name[0])>>(name);
};

template <class T>
concept NamesFile =
    Spelt<T> ||
    (!std::is_base_of_v<std::ostream, T> &&
     requires(const T& name, void (*take)(const std::filesystem::path&)) { take(name); });

/// `Path` and `Name` are parameters only so that they are looked at when this is called.
template <NamesFile T, class Path = std::filesystem::path, class Name = FileName>
WINLINE_COLD Name file_name_of(const T& name) {
  if constexpr (std::same_as<Name, Path> || !Spelt<T>) {
    const Path& path = name;
    return path;
  } else {
    Name bytes;
    if (!detail::append_units(bytes,
                              std::basic_string_view<std::remove_cvref_t<decltype(name[0])>>(name)))
      throw std::system_error(std::make_error_code(std::errc::illegal_byte_sequence));
    return bytes;
  }
}

template <class Name>
std::string text_of_name(const Name& name) {
  if constexpr (std::same_as<Name, std::string>) {
    return joined({name});
  } else {
    return name.string();
  }
}

}  // namespace winline::detail
