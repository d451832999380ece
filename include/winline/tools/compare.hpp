#pragma once

// Tests a fast solution or a policy against the exact answer.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/keys/kind.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/random.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline {
namespace detail {

// NOLINTBEGIN(misc-no-recursion): as deep as an input that is a tree
/// Simplifies `part` in one way after another, in large steps first, and calls `keep()` on
/// each. It stops at the first that is kept, and tells whether one was; otherwise `part` is as
/// before.
template <class T, class Keep>
bool simplify(T& part, Keep& keep) {
  constexpr Kind kind = kind_of<T>;
  [[maybe_unused]] const auto try_as = [&](auto other) {
    std::swap(part, other);
    if (keep()) return true;
    std::swap(part, other);
    return false;
  };
  if constexpr (std::is_same_v<T, bool>) {
    return part && try_as(false);
  } else if constexpr (std::is_same_v<T, char>) {
    const char plainest = part >= 'a' && part <= 'z'   ? 'a'
                          : part >= 'A' && part <= 'Z' ? 'A'
                          : part >= '0' && part <= '9' ? '0'
                                                       : part;
    for (char other = plainest; other < part; ++other) {
      if (try_as(other)) return true;
    }
  } else if constexpr (std::is_integral_v<T>) {
    // Halving steps close in on a threshold.
    for (T step = part; step != 0; step = T(step / 2)) {
      if (try_as(T(part - step))) return true;
    }
    // A fault may depend on a remainder, so these steps keep one.
    constexpr T largest_modulus = 16;
    for (T step = 2; step <= largest_modulus && part / step != 0; ++step) {
      const T rest = T(part % step);
      const T next = T(part > 0 ? rest + step : rest - step);
      if (try_as(rest) || (next != part && try_as(next))) return true;
    }
  } else if constexpr (kind == Kind::optional) {
    return part && (try_as(T()) || detail::simplify(*part, keep));
  } else if constexpr (kind == Kind::sequence || kind == Kind::array) {
    if constexpr (kind == Kind::sequence) {
      for (std::ptrdiff_t run = std::ssize(part); run > 0; run /= 2) {
        for (std::ptrdiff_t first = 0; first + run <= std::ssize(part); first += run) {
          T shorter = part;
          shorter.erase(shorter.begin() + first, shorter.begin() + first + run);
          if (try_as(std::move(shorter))) return true;
        }
      }
    }
    for (std::size_t i = 0; i < std::size(part); ++i) {
      if constexpr (std::is_same_v<T, std::vector<bool>>) {
        T cleared = part;
        cleared[i] = false;
        if (part[i] && try_as(cleared)) return true;
      } else if (detail::simplify(part[i], keep)) {
        return true;
      }
    }
  } else if constexpr (kind == Kind::tuple || (kind == Kind::record && HasParts<T>)) {
    const auto any = [&](auto&... parts) -> bool { return (detail::simplify(parts, keep) || ...); };
    if constexpr (kind == Kind::tuple) {
      return std::apply(any, part);
    } else {
      return detail::with_fields(part, any);
    }
  }
  return false;
}
// NOLINTEND(misc-no-recursion)

}  // namespace detail

/// `count` inputs, each from `make(random)`.
template <std::invocable<Random&> Make>
std::vector<std::invoke_result_t<Make&, Random&>> random_inputs(std::int64_t count,
                                                                std::uint64_t seed, Make make) {
  Random random(seed);
  std::vector<std::invoke_result_t<Make&, Random&>> inputs;
  if (count > 0) inputs.reserve(static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i) inputs.push_back(make(random));
  return inputs;
}

template <class Input, class Answer>
struct Difference {
  Input input;
  Answer exact;
  Answer candidate;
};

namespace detail {

struct LessIfOrdered {
  template <class T>
  bool operator()([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) const {
    if constexpr (std::totally_ordered<T>) return a < b;
    return false;
  }
};

template <class Inputs, class Exact>
using DifferenceOver = Difference<
    std::ranges::range_value_t<Inputs>,
    std::remove_cvref_t<std::invoke_result_t<Exact&, const std::ranges::range_value_t<Inputs>&>>>;

struct AnyInput {
  bool operator()(const auto& /*input*/) const { return true; }
};

/// True, with the difference in `found`, if there is one.
template <class Input, class Exact, class Candidate, class Found>
bool note_difference(const Input& input, Exact& exact, Candidate& candidate, Found& found) {
  auto right = exact(input);
  if constexpr (std::same_as<decltype(right), Verdict>) {
    if (right == Verdict::unknown)
      throw std::runtime_error("winline: the exact search reached a limit");
  }
  decltype(right) claimed = candidate(input);
  if (right == claimed) return false;
  found = {input, std::move(right), std::move(claimed)};
  return true;
}

}  // namespace detail

/// Asks `smallest_difference` to shrink what it finds, to inputs that `is_valid` accepts.
///
/// Integers shrink towards 0, and letters and digits to the first of their kind. Vectors and
/// strings lose elements, and the parts of those, of arrays, tuples, optionals and plain structs
/// shrink in turn. Other types stay as they are.
template <class IsValid = detail::AnyInput>
struct Shrink {
  IsValid is_valid{};
};

template <class IsValid>
Shrink(IsValid) -> Shrink<IsValid>;

/// The smallest input on which `candidate(input)` is not `exact(input)`. Smaller means `less`, by
/// default the inputs' own `<`. Among equals, and without an order, it is the first.
template <std::ranges::input_range Inputs,
          std::invocable<const std::ranges::range_value_t<Inputs>&> Exact,
          std::invocable<const std::ranges::range_value_t<Inputs>&> Candidate,
          class Less = detail::LessIfOrdered>
std::optional<detail::DifferenceOver<Inputs, Exact>> smallest_difference(Inputs&& inputs,
                                                                         Exact exact,
                                                                         Candidate candidate,
                                                                         Less less = {}) {
  std::optional<detail::DifferenceOver<Inputs, Exact>> smallest;
  for (const std::ranges::range_value_t<Inputs>& input : inputs) {
    if (!smallest || less(input, smallest->input))
      detail::note_difference(input, exact, candidate, smallest);
  }
  return smallest;
}

/// The same, and then shrunk until no simpler valid input shows a difference.
template <std::ranges::input_range Inputs,
          std::invocable<const std::ranges::range_value_t<Inputs>&> Exact,
          std::invocable<const std::ranges::range_value_t<Inputs>&> Candidate,
          std::predicate<const std::ranges::range_value_t<Inputs>&> IsValid>
std::optional<detail::DifferenceOver<Inputs, Exact>> smallest_difference(Inputs&& inputs,
                                                                         Exact exact,
                                                                         Candidate candidate,
                                                                         Shrink<IsValid> shrink) {
  auto smallest = winline::smallest_difference(inputs, std::ref(exact), std::ref(candidate));
  if (!smallest) return smallest;
  auto input = smallest->input;
  auto still_differs = [&] {
    return shrink.is_valid(std::as_const(input)) &&
           detail::note_difference(input, exact, candidate, smallest);
  };
  while (detail::simplify(input, still_differs)) continue;
  return smallest;
}

/// Plays `policy(state)` in every state until play ends, runs out of moves or comes back to a
/// state. The line is the whole play, won or not.
template <detail::Puzzle G, std::invocable<const typename G::State&> Policy>
Result<G> play_policy(const G& game, const typename G::State& start, Policy policy,
                      const Options& options = {}) {
  using namespace detail;
  Result<G> result;
  Meter meter;
  Budget budget(options, meter);
  budget.run(result, [&] {
    StackStore<Identity<G>> seen(meter);
    while (!is_over(game, detail::end_of(start, result.line))) {
      const State<G>& state = detail::end_of(start, result.line);
      const Identity<G> key = identity_of(game, state);
      if (!seen.push(key, hash_of(key))) return;
      budget.count_state();
      budget.count_expansion();
      std::optional<Move<G>> wanted;
      std::optional<StepOf<G>> step;
      budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
        if (!wanted) wanted = policy(state);
        if (!step && detail::same_move(move, *wanted)) step = StepOf<G>{move, next};
      });
      if (!wanted) return;
      if (!step)
        throw RulesError("the policy's move " + std::to_string(seen.size()) + " is not legal");
      result.line.push_back(*std::move(step));
      budget.reach_depth(std::int64_t(result.line.size()));
    }
  });
  conclude(result, game.won(detail::end_of(start, result.line)));
  return result;
}

}  // namespace winline
