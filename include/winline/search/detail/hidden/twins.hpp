#pragma once

// A stage is solved once for its key, in the first state that has it. Another such state, a twin,
// may have other views, or moves that mean something else, as in a mirror.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/replay.hpp>
#include <winline/search/detail/hidden/views.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail::hidden {

/// The same key and view, and moves in the same order, by where they lead and what they gain.
template <class G>
bool are_alike(const G& game, const State<G>& a, const State<G>& b) {
  if (identity_of(game, a) != identity_of(game, b) ||
      detail::pack(game.view(a)) != detail::pack(game.view(b)))
    return false;
  const Line<G> from_a = detail::options_in(game, a);
  const Line<G> from_b = detail::options_in(game, b);
  const auto match = [&](const StepOf<G>& x, const StepOf<G>& y) {
    return identity_of(game, x.state) == identity_of(game, y.state) &&
           hidden::gain_as_sum(game, a, x.move, x.state).middle ==
               hidden::gain_as_sum(game, b, y.move, y.state).middle;
  };
  return std::equal(from_a.begin(), from_a.end(), from_b.begin(), from_b.end(), match);
}

/// The real state that opens a stage which has a state like `wanted`. It looks in the stage of
/// `first`, and with `goes_on` in the later ones, at up to `most` states.
template <class G>
std::optional<State<G>> find_opening(const G& game, const State<G>& first, const State<G>& wanted,
                                     bool goes_on, std::int64_t most) {
  using Real = std::conditional_t<Plain<State<G>>, State<G>, int>;
  Meter meter;
  Store<Packed<Real>> met(meter);
  const auto is_new = [&]([[maybe_unused]] const State<G>& state) {
    if constexpr (Plain<State<G>>) {
      const auto key = detail::pack(state);
      if (met.find(key) != no_id) return false;
      met.add(key, hash_of(key));
    }
    return true;
  };
  std::vector<State<G>> openings(1, first);
  for (std::size_t stage = 0; stage < openings.size(); ++stage) {
    for (std::vector<State<G>> left(1, openings[stage]); !left.empty();) {
      const State<G> state = std::move(left.back());
      left.pop_back();
      if (hidden::are_alike(game, state, wanted)) return openings[stage];
      for (const StepOf<G>& step : detail::options_in(game, state)) {
        if (--most < 0) return std::nullopt;
        if (is_over(game, step.state)) continue;
        if (!is_common_knowledge(game, step.state)) {
          left.push_back(step.state);
        } else if (goes_on && is_new(step.state)) {
          openings.push_back(step.state);
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace winline::detail::hidden
