#pragma once

// Integers in a file have a value and no width, since that of `long` depends on the target.

#include <cstdint>
#include <string>
#include <type_traits>

#include <winline/io/detail/saved/decoder.hpp>
#include <winline/io/detail/saved/encoder.hpp>

namespace winline::detail {

template <class T>
concept Character =
    std::is_same_v<T, char> || std::is_same_v<T, wchar_t> || std::is_same_v<T, char8_t> ||
    std::is_same_v<T, char16_t> || std::is_same_v<T, char32_t>;

/// The integer type with a scalar's bytes. A `char` is signed on some targets only.
template <class T>
struct IntegerFor : std::type_identity<T> {};
template <Character T>
struct IntegerFor<T> : std::make_unsigned<T> {};
template <class T>
  requires std::is_enum_v<T>
struct IntegerFor<T> : IntegerFor<std::underlying_type_t<T>> {};

template <class T>
struct Scalar {
  using Integer = typename IntegerFor<T>::type;
  static constexpr bool is_wide = sizeof(T) > 8;
  /// Whether an enum has a sign is up to the compiler.
  static constexpr bool has_sign = std::is_enum_v<T> || Integer(-1) < Integer(1);

  static std::string name() {
    if (std::is_same_v<T, bool>) return "bool";
    if (Character<T>) return "char";
    return std::string(std::is_enum_v<T> ? "enum"
                       : has_sign        ? "int"
                                         : "uint") +
           (is_wide ? "128" : "");
  }

  /// The value modulo 2^64.
  static std::uint64_t to_word(Integer value) { return std::uint64_t(value); }

  static Integer from_word(const Decoder& in, std::uint64_t word) {
    if (to_word(Integer(word)) != word) [[unlikely]]
      refuse(in, word);
    return Integer(word);
  }

  static void write(Encoder& out, Integer value) {
    if constexpr (is_wide) {
      out.natural(to_word(value));
      out.natural(to_word(value >> 64));
    } else if constexpr (has_sign) {
      out.integer(std::int64_t(to_word(value)));
    } else {
      out.natural(value);
    }
  }

  static Integer read(Decoder& in) {
    if constexpr (is_wide) {
      const std::uint64_t low = in.natural();
      return Integer(in.natural()) << 64 | Integer(low);
    } else {
      return from_word(in, has_sign ? std::uint64_t(in.integer()) : in.natural());
    }
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(const Decoder& in, std::uint64_t word) {
    in.refuse(TableFault::too_wide,
              "holds the number " +
                  (has_sign ? std::to_string(std::int64_t(word)) : std::to_string(word)) +
                  ", which does not fit its type here");
  }
};

}  // namespace winline::detail
