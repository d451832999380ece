#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace winline::detail::hidden {

/// An enumerator's name, cut from the compiler's name for this function. Empty if there is none.
template <auto Value>
std::string_view enumerator_name() {
#ifdef __GNUC__
  std::string_view name = __PRETTY_FUNCTION__;  // "... [with auto Value = Move::left; ...]"
  name.remove_prefix(name.find(" = ") + 3);
  name = name.substr(0, std::min<std::size_t>(name.find(';'), name.rfind(']')));
  name.remove_prefix(name.find_last_of(":)") + 1);
  if (!name.empty() && (name[0] < '0' || name[0] > '9')) return name;
#endif
  return {};
}

template <class Enum>
std::string describe_enum(Enum value) {
  const auto number = +static_cast<std::underlying_type_t<Enum>>(value);
  // Only an enum with a fixed underlying type may be given numbers that it does not list.
  if constexpr (requires { Enum{std::underlying_type_t<Enum>{}}; }) {
    const auto names = []<int... I>(std::integer_sequence<int, I...>) {
      return std::array{enumerator_name<static_cast<Enum>(I)>()...};
    }(std::make_integer_sequence<int, 32>{});
    const auto index = static_cast<std::size_t>(number);
    if (index < names.size() && !names[index].empty()) return std::string(names[index]);
  }
  return std::to_string(number);
}

}  // namespace winline::detail::hidden
