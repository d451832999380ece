#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include <winline/search/ways.hpp>

namespace winline::detail {

template <class Number>
using WordFor = std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>;
template <class Number>
concept IsOneWord =
    std::has_unique_object_representations_v<Number> && sizeof(Number) == sizeof(WordFor<Number>);

/// A number of ways that knows whether there are any, even where `Number` is modular.
template <class Number>
class Count {
 public:
  static Count one() { return {{Amount::finite, Number(1)}, true}; }
  static Count infinite() { return {countless<Number>(Amount::infinite), true}; }
  /// There is at least one of these ways.
  static Count of(Ways<Number> ways) {
    return {ways.amount == Amount::finite ? std::move(ways) : countless<Number>(ways.amount), true};
  }
  Count() = default;

  bool any() const { return any_; }

  /// For the memo, which keeps a small code in place. Most modular numbers have one.
  std::uint64_t packed() const
    requires IsOneWord<Number>
  {
    const std::uint64_t bits = std::bit_cast<WordFor<Number>>(ways_.count);
    return ways_.amount == Amount::finite && bits <= UINT32_MAX ? 2 * bits + any_ : UINT64_MAX;
  }
  static Count unpacked(std::uint32_t code) {
    return {{Amount::finite, std::bit_cast<Number>(WordFor<Number>(code / 2))}, code % 2 != 0};
  }

  Ways<Number> ways() const { return ways_; }

  void add(const Count& other) {
    any_ = any_ || other.any_;
    if (other.ways_.amount > ways_.amount) ways_ = other.ways_;
    if (ways_.amount != Amount::finite) return;
    if constexpr (std::numeric_limits<Number>::is_bounded) {
      if (other.ways_.count > (std::numeric_limits<Number>::max)() - ways_.count) {
        ways_ = countless<Number>(Amount::too_many);
        return;
      }
    }
    ways_.count = static_cast<Number>(ways_.count + other.ways_.count);
  }

 private:
  Count(Ways<Number> ways, bool any) : ways_(std::move(ways)), any_(any) {}

  Ways<Number> ways_;
  bool any_ = false;
};

/// Signed integers keep the special amounts in their negative values, which halves the memo's size.
template <std::signed_integral Number>
class Count<Number> {
 public:
  static Count one() { return Count(1); }
  static Count infinite() { return Count(endless); }
  static Count of(Ways<Number> ways) {
    if (ways.amount == Amount::finite) return Count(ways.count);
    return Count(ways.amount == Amount::infinite ? endless : too_many);
  }
  Count() = default;

  bool any() const { return code_ != 0; }
  std::uint64_t packed() const {
    return code_ >= 0 && code_ <= INT32_MAX ? std::uint64_t(code_) : UINT64_MAX;
  }
  static Count unpacked(std::uint32_t code) { return Count(Number(code)); }
  Ways<Number> ways() const {
    if (code_ >= 0) return {Amount::finite, code_};
    return countless<Number>(code_ == endless ? Amount::infinite : Amount::too_many);
  }

  void add(Count other) {
    if (code_ >= 0 && other.code_ >= 0 &&
        other.code_ <= (std::numeric_limits<Number>::max)() - code_) {
      code_ = static_cast<Number>(code_ + other.code_);
    } else {
      code_ = code_ == endless || other.code_ == endless ? endless : too_many;
    }
  }

 private:
  static constexpr Number too_many = -1;
  static constexpr Number endless = -2;

  explicit Count(Number code) : code_(code) {}

  Number code_ = 0;
};

}  // namespace winline::detail
