#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include <winline/search/detail/alpha_beta/driver.hpp>

namespace winline::detail {

/// Iterative deepening: it looks for a win within 1, 2, 3, ... moves, and later by larger steps. No
/// cycle can hold it up, and it overlooks no short win for the sake of a long line.
///
/// `Aim` is `ForWin` or derives from it, so a state's bounds are minus its distance from the win.
template <class Aim>
class ShortWins {
 public:
  using G = typename Aim::Game;

  ShortWins(const G& game, Transpositions<Identity<G>>& table, OrderTuner& tuner, Budget& budget)
      : search(game, table, tuner, budget) {}

  /// Goes on with the test under way, or begins the next, for `bounds` that are not yet exact. True
  /// if the test has ended, and has narrowed them.
  bool step(const State<G>& start, Interval& bounds, std::int64_t& credit) {
    if (!target_) {
      // Once a win is known, it halves the gap at most.
      const std::int64_t target = std::max<std::int64_t>(bounds.high + bounds.high / stride_share,
                                                         std::midpoint(bounds.high, bounds.low));
      search.begin({start, target});
      target_ = target;
    }
    const Bound bound = search.advance(credit);
    --credit;  // the table may have answered
    if (bound) bounds.narrow(proved_by(*bound, *std::exchange(target_, std::nullopt)));
    return bound.has_value();
  }

  SearchDriver<Aim> search;

 private:
  /// A step is one of so many parts of the moves so far. Each move too many can multiply the work.
  static constexpr std::int64_t stride_share = 8;

  std::optional<std::int64_t> target_;  ///< of the test under way
};

}  // namespace winline::detail
