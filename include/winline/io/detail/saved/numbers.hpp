#pragma once

// The number types that searches count and take means in.

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include <winline/io/detail/saved/outline.hpp>
#include <winline/io/detail/saved/packed.hpp>

namespace winline::detail {

template <class Fields>
inline constexpr bool are_unpackable_references = false;
template <class... Field>
inline constexpr bool are_unpackable_references<std::tuple<const Field&...>> =
    (Unpackable<Field> && ...);

/// A class whose `winline_fields` is a `std::tie`, through which they can be set.
template <class T>
concept TiesFields = kind_of<T> == Kind::listed &&
                     are_unpackable_references<decltype(winline_fields(std::declval<const T&>()))>;

template <class T>
concept Streams = requires(std::stringstream& stream, T& number) {
  stream << number;
  stream >> number;
};

template <class T>
concept SavableNumber =
    std::floating_point<T> || Unpackable<T> || TiesFields<T> || Streams<T> || Residue<T>;

/// Targets differ in what a `long double` is, so it goes as a sign, an exponent and 128 bits.
struct LongFloat {
  enum Class : std::uint8_t { finite, infinite, not_a_number };

  static void write(Encoder& out, long double number) {
    const Class kind = std::isnan(number) ? not_a_number : std::isinf(number) ? infinite : finite;
    out.natural(2U * kind + (kind != not_a_number && std::signbit(number) ? 1U : 0U));
    if (kind != finite) return;
    int exponent = 0;
    const long double scaled = std::ldexp(std::frexp(std::abs(number), &exponent), 64);
    out.integer(exponent);
    out.fixed(std::uint64_t(scaled));
    out.fixed(std::uint64_t(std::ldexp(scaled - std::floor(scaled), 64)));
  }

  static long double read(Decoder& in) {
    using Limits = std::numeric_limits<long double>;
    const std::uint64_t code = in.natural_up_to(std::uint64_t{2} * not_a_number);
    if (code / 2 == not_a_number) return Limits::quiet_NaN();
    long double size = Limits::infinity();
    if (code / 2 == finite) {
      const auto exponent = Scalar<std::int16_t>::read(in);
      const auto high = static_cast<long double>(in.fixed());
      const auto low = static_cast<long double>(in.fixed());
      size = std::ldexp(high + std::ldexp(low, -64), exponent - 64);
      if (std::isinf(size))
        in.refuse(TableFault::too_wide, "holds a long double that is too large");
    }
    return code % 2 == 0 ? size : -size;
  }
};

template <class Number>
struct SavedNumber {
  static_assert(SavableNumber<Number>,
                "winline: to save this number type, give it `friend auto winline_fields(const "
                "Number& n) { return std::tie(n.top, n.bottom); }`, or operators << and >>");

  static std::string name() {
    if constexpr (std::floating_point<Number>) {
      return is_float ? "float" : is_double ? "double" : "long double";
    } else if constexpr (kind_of<Number> == Kind::scalar) {
      // Here the width is part of the name, since it decides which counts overflow.
      return Scalar<Number>::name() + ":" + std::to_string(std::numeric_limits<Number>::digits);
    } else if constexpr (has_fields) {
      return outline_of<Number>();
    } else if constexpr (goes_by_residue) {
      return "modulo " + std::to_string(Number::mod());
    } else {
      return "text";
    }
  }

  static void write(Encoder& out, const Number& number) {
    if constexpr (is_float || is_double) {
      out.fixed(std::bit_cast<Bits>(number), sizeof(Bits));
    } else if constexpr (std::floating_point<Number>) {
      LongFloat::write(out, number);
    } else if constexpr (has_fields) {
      PackedWriter::write_value(out, number);
    } else if constexpr (goes_by_residue) {
      out.natural(std::uint64_t(number.val()));
    } else {
      std::stringstream text = stream_of("");
      text << number;
      out.text(text.str());
      check_round_trip(text, number);
    }
  }

  static Number read(Decoder& in, [[maybe_unused]] const Meter& meter) {
    if constexpr (is_float || is_double) {
      return std::bit_cast<Number>(Bits(in.fixed(sizeof(Bits))));
    } else if constexpr (std::floating_point<Number>) {
      return Number(LongFloat::read(in));
    } else if constexpr (has_fields) {
      const Packed<Number> packed = read_packed<Number>(in, meter);
      return from_fields(bytes_of(packed));
    } else if constexpr (goes_by_residue) {
      return Number(in.natural_up_to(std::uint64_t(Number::mod()) - 1));
    } else {
      auto number = Number(0);
      std::stringstream text = stream_of(in.text(meter));
      text >> number;
      in.require(!text.fail(), "the number type's >> cannot read one of its numbers");
      return number;
    }
  }

 private:
  static constexpr bool is_float = std::same_as<Number, float>;
  static constexpr bool is_double = std::same_as<Number, double>;
  static constexpr bool has_fields = Unpackable<Number> || TiesFields<Number>;
  static constexpr bool goes_by_residue = Residue<Number> && !Streams<Number>;
  using Bits = std::conditional_t<is_float, std::uint32_t, std::uint64_t>;

  static Number from_fields(const char* at) {
    if constexpr (TiesFields<Number>) {
      auto number = Number(0);
      detail::unpack_into(number, at);
      return number;
    } else {
      return unpack<Number>(at);
    }
  }

  /// A `<<` that is meant for people may round, so each number is read back and compared.
  static void check_round_trip(std::stringstream& text, [[maybe_unused]] const Number& number) {
    auto back = Number(0);
    text >> back;
    bool same = !text.fail();
    if constexpr (std::equality_comparable<Number>) same = same && back == number;
    if (same) return;
    throw std::invalid_argument("winline: cannot save the number " + excerpt(text.str()) +
                                ", as its type's >> does not give back what << wrote");
  }

  static std::stringstream stream_of(const std::string& text) {
    std::stringstream stream(text);
    stream.imbue(std::locale::classic());
    constexpr int digits = std::numeric_limits<Number>::max_digits10;
    stream.precision(digits > 0 ? digits : std::numeric_limits<long double>::max_digits10);
    return stream;
  }
};

}  // namespace winline::detail
