#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <winline/game.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/checked_values.hpp>
#include <winline/io/detail/drawing.hpp>
#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/page/ratings.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>

namespace winline {

/// Designated initializers must follow this order: new options go at the end.
template <Game G>
struct DotOptions {
  std::int64_t max_nodes = 60;
  detail::Label<typename G::State> state_label{};  ///< any function, in place of `picture`
  detail::Label<typename G::Move> move_label{};    ///< likewise, in place of `move_name`
  Options limits{};  ///< for the work, and for what a solver has still to solve
};

namespace detail {

/// Returns `draw(budget)`.
template <class G, class Draw>
std::string draw_within(const DotOptions<G>& options, Draw draw) {
  if (options.max_nodes < 1) throw std::invalid_argument("winline: max_nodes must be at least 1");
  Meter meter;
  Budget budget(options.limits, meter);
  return detail::within_limits([&] { return draw(budget); });
}

}  // namespace detail

/// The game as a Graphviz graph: the line, then the states nearest to it, up to the cap. Throws
/// `LimitError` at a limit.
template <Game G>
std::string to_dot(const G& game, const typename G::State& start, const Line<G>& line = {},
                   const DotOptions<G>& options = {}) {
  return detail::draw_within(options, [&](detail::Budget& budget) {
    return detail::Drawing<G, DotOptions<G>>(game, options, budget).draw(start, line);
  });
}

/// The same around the best line of a table or solver, with each state's value.
template <Game G, class Solved>
  requires(!std::convertible_to<Solved, Line<G>>) && detail::HasValues<Solved, G>
std::string to_dot(const G& game, const typename G::State& start, Solved&& solved,
                   const DotOptions<G>& options = {}) {
  using namespace detail;
  return detail::draw_within(options, [&](Budget& budget) {
    CheckedAppraiser<G, std::remove_reference_t<Solved>> values(game, solved, budget);
    const auto remark = [&](const State<G>& state) {
      using Scale = typename decltype(values)::Scale;
      return rating_of<Scale>(values.appraise(state, values.is_doomed(state)).value).text;
    };
    return Drawing<G, DotOptions<G>>(game, options, budget, remark)
        .draw(start, values.best_line(start, options.max_nodes));
  });
}

}  // namespace winline
