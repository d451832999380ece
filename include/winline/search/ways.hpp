#pragma once

// What the searches that count return.

#include <concepts>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/result.hpp>

namespace winline {

enum class Amount { finite, too_many, infinite };

template <class Number>
struct Ways {
  Amount amount = Amount::finite;  ///< `too_many` is finite, but more than `Number` holds
  Number count = Number(0);        ///< if the amount is `finite`
};

/// The line is one of the wins. After a limit, the ways are those found so far.
template <Game G, class Number = std::int64_t>
struct CountResult : Result<G>, Ways<Number> {
  friend void winline_print(const CountResult& result, auto& out) {
    out << (result.limit == Limit::none ? ", ways " : ", ways at least ");
    result.amount == Amount::finite ? out << result.count : out << result.amount;
  }
};

namespace detail {

template <class Number>
concept Countable = std::copyable<Number> && requires(Number a) { a = Number(1) + a; };

}  // namespace detail
}  // namespace winline
