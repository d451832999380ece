#pragma once

// The breadth-first loop. An expander decides how states are stored, and on which threads.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// `expand` calls `admit(state, parent, move)` for each unseen
/// successor of a layer, in the order of parents and then of moves, until that returns false, and
/// tells whether it got through the layer.
template <class Expands, class State>
concept Expander = requires(Expands& expander, const Array<State>& layer,
                            bool (*admit)(const State&, std::size_t, std::uint32_t)) {
  { expander.expand(layer, admit) } -> std::same_as<bool>;
};

enum class Admission { queue, drop, stop };

inline constexpr auto queue_all = [](const auto&... /*arrival*/) { return Admission::queue; };

/// Breadth-first search, a layer at a time. Queued states are numbered in order, from the first
/// layer's 0.
template <class State>
struct Frontier {
  Frontier(Array<State> starts, Meter& meter) : layer(std::move(starts)), next(meter) {}

  /// Offers every state that the layer leads to and the expander has not seen to
  /// `judge(state, parent's number, move)`. Its depth is in the budget's statistics. False if
  /// `judge` stopped it.
  template <Expander<State> Expands, class Judge>
  bool advance(Expands& expander, Budget& budget, Judge& judge) {
    ++budget.stats().depth;
    next.clear();
    const auto admit = [&](const State& state, std::size_t parent, std::uint32_t move) {
      budget.count_state();
      const Admission admission = judge(state, first + parent, move);
      if (admission == Admission::queue) next.push(state);
      return admission != Admission::stop;
    };
    if (!expander.expand(layer, admit)) return false;
    first += layer.size();
    layer.swap(next);
    return true;
  }

  Array<State> layer, next;
  std::uint64_t first = 0;
};

/// Advances until no state is left, or else `judge` stops it, which gives false.
template <class Expands, class State, class Judge>
bool breadth_first(Expands& expander, Array<State> starts, Budget& budget, Judge judge) {
  for (Frontier<State> frontier(std::move(starts), budget.meter()); !frontier.layer.empty();) {
    if (!frontier.advance(expander, budget, judge)) return false;
  }
  --budget.stats().depth;  // the last layer had no new successor
  return true;
}

}  // namespace winline::detail
