#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace winline::detail {

/// The compiler's name for this function: "... [with auto Value = Move::left]".
template <auto Value>
constexpr const char* signature_with() {
#ifdef __GNUC__
  return __PRETTY_FUNCTION__;
#else
  return "";
#endif
}

/// The name at the end of such a signature. Empty if a number stands there.
[[gnu::cold, gnu::noinline]] inline std::string_view enumerator_in(std::string_view signature) {
  if (signature.empty()) return {};
  signature.remove_suffix(1);
  signature.remove_prefix(signature.find_last_of(":) ") + 1);
  return !signature.empty() && (signature[0] < '0' || signature[0] > '9') ? signature : "";
}

template <class Enum, int... Number>
std::string_view enumerator_numbered(std::uint64_t number,
                                     std::integer_sequence<int, Number...> /*all*/) {
  static constexpr std::array signatures{signature_with<static_cast<Enum>(Number)>()...};
  return number < signatures.size() ? enumerator_in(signatures[std::size_t(number)]) : "";
}

/// Empty unless the value has a name, and a number below 32.
template <class Enum>
std::string_view enumerator_name([[maybe_unused]] Enum value) {
  // Only an enum with a fixed underlying type may be given numbers that it does not list.
  if constexpr (requires { Enum{std::underlying_type_t<Enum>{}}; }) {
    return detail::enumerator_numbered<Enum>(std::uint64_t(value),
                                             std::make_integer_sequence<int, 32>{});
  }
  return {};
}

}  // namespace winline::detail
