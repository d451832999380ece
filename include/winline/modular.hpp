#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <stdexcept>
#include <utility>

namespace winline {

/// An integer modulo `Modulus`, for counts and chances. Its names are those of ac-library's
/// `modint`.
template <std::int64_t Modulus>
  requires(Modulus >= 2 && Modulus <= INT32_MAX)
class Modular {
 public:
  constexpr Modular() = default;
  template <std::integral Integer>
  constexpr Modular(Integer number)  // NOLINT(*-explicit-*): it stands in for an integer
      : residue_(residue_of(number)) {}

  static constexpr int mod() { return Modulus; }
  /// From 0 to `mod() - 1`.
  constexpr int val() const { return int(residue_); }

  friend constexpr bool operator==(Modular a, Modular b) = default;

  template <class Letter, class Traits>
  friend std::basic_ostream<Letter, Traits>& operator<<(std::basic_ostream<Letter, Traits>& out,
                                                        Modular number) {
    return out << number.val();
  }

  friend constexpr Modular operator+(Modular a, Modular b) {
    a.residue_ += b.residue_;
    if (a.residue_ >= modulus) a.residue_ -= modulus;
    return a;
  }
  friend constexpr Modular operator-(Modular a) { return modulus - a.residue_; }
  friend constexpr Modular operator-(Modular a, Modular b) { return a + -b; }
  friend constexpr Modular operator*(Modular a, Modular b) {
    return std::uint64_t{a.residue_} * b.residue_;
  }
  /// By the extended Euclidean algorithm, in which `rest` is always `factor` times the divisor.
  friend constexpr Modular operator/(Modular a, Modular b) {
    std::int32_t rest = Modulus, next_rest = b.val();
    std::int64_t factor = 0, next_factor = 1;
    while (next_rest != 0) {
      const std::int32_t quotient = rest / next_rest;
      rest = std::exchange(next_rest, rest - quotient * next_rest);
      factor = std::exchange(next_factor, factor - quotient * next_factor);
    }
    if (rest != 1) throw std::domain_error("winline: a division by zero: try another prime");
    return a * factor;
  }

 private:
  static constexpr std::uint32_t modulus = Modulus;

  template <std::integral Integer>
  static constexpr std::uint32_t residue_of(Integer number) {
    if constexpr (std::signed_integral<Integer>) {
      const auto rest = number % Modulus;
      return std::uint32_t(rest < 0 ? rest + Modulus : rest);
    } else {
      return std::uint32_t(number % modulus);
    }
  }

  std::uint32_t residue_ = 0;
};

}  // namespace winline
