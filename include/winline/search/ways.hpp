#pragma once

// What the searches that count return.

#include <concepts>
#include <cstdint>
#include <limits>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/extent.hpp>

namespace winline {

enum class Amount { finite, too_many, infinite };

template <class Number>
struct Ways {
  Amount amount = Amount::finite;  ///< `too_many` is finite, but more than `Number` holds
  Number count = Number(0);        ///< unless the amount is `finite`, the type's largest value
};

/// The line is one of the wins. After a limit, the ways are those found so far.
template <Game G, class Number = std::int64_t>
struct CountResult : Result<G>, Ways<Number> {
  friend void winline_print(const CountResult& result, auto& out) {
    // Part of a sum says nothing of its residue.
    if (!result.finished() && !requires(const Number& count) { count < count; }) return;
    out << (result.limit == Limit::none ? ", ways " : ", ways at least ");
    result.amount == Amount::finite ? out << result.count : out << result.amount;
  }
};

namespace detail {

/// For an amount that is not `finite`. A modular or big number has nothing to stand for it.
template <class Number>
Ways<Number> countless(Amount amount) {
  using Limits = std::numeric_limits<Number>;
  if constexpr (Limits::has_infinity) return {amount, Limits::infinity()};
  if constexpr (Limits::is_bounded) return {amount, (Limits::max)()};
  return {amount};
}

template <class Number>
void require_count([[maybe_unused]] const Ways<Number>& ways) {
  if constexpr (!std::numeric_limits<Number>::is_bounded) {
    if (ways.amount != Amount::finite) throw ExtentError(Extent::infinite);
  }
}

template <class Number>
concept Countable = std::copyable<Number> && requires(Number a) { a = Number(1) + a; };

}  // namespace detail
}  // namespace winline
