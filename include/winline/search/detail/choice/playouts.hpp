#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/random.hpp>
#include <winline/search/detail/choice/first_sight.hpp>
#include <winline/search/detail/odds/worth.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A position below `count`. It needs no division, and is even enough for a playout.
inline std::size_t draw_below(std::size_t count, Random& random) {
  return share_of(random.next(), count);
}

/// One of several outcomes, each as often as its `odds` say.
template <class Outcomes>
auto& draw_by_odds(const Outcomes& outcomes, Random& random) {
  double total = 0;
  for (const auto& outcome : outcomes) total += outcome.odds;
  double left = total * double(random.next() >> 11) * 0x1p-53;
  for (auto& outcome : outcomes) {
    left -= outcome.odds;
    if (left < 0) return outcome;
  }
  return outcomes.back();
}

/// Plays games out at random, but for blunders: a side takes a win in one move, does not end play
/// at a loss while it has another move, and takes back a move that gave the other a win in one.
template <class G>
class Playouts {
 public:
  Playouts(FirstSight<G>& sight, Random& random, Budget& budget)
      : sight_(sight),
        random_(random),
        budget_(budget),
        options_(budget.meter()),
        untried_(budget.meter()) {}

  /// The score of one game from a state where play is not over.
  double score_from(State<G> state) {
    double total = 0;
    double last_gain = 0;
    Turn last_mover = Turn::chance;
    for (std::int64_t left = patience(); left > 0; --left) {
      const Turn mover = turn_of(sight_.game, state);
      const std::optional<double> ending = list(state, mover);
      if (last_gain != 0 && (ending || !options_.empty())) sight_.note_gain_along_the_way();
      const bool wins = ending && *ending * sign_for(mover) > 0;
      if (wins && last_mover != Turn::chance && last_mover != mover && !untried_.empty()) {
        total -= last_gain;
      } else if (wins || options_.empty()) {
        return total + ending.value_or(0);
      } else {
        options_.swap(untried_);
        last_mover = mover;
      }
      Option& option = last_mover == Turn::chance ? detail::draw_by_odds(untried_, random_)
                                                  : untried_[draw_below(untried_.size(), random_)];
      last_gain = option.gain;
      total += last_gain;
      if (option.ends) break;
      state = option.state;
      std::swap(option, untried_.back());
      untried_.pop();
      if (left == 1) unfinished = state;
    }
    return total;
  }

  /// Where the last game was broken off, if any was.
  std::optional<State<G>> unfinished;

 private:
  struct Option {
    State<G> state;
    double gain;  ///< with what the end of play is worth
    double odds;
    bool ends;
  };

  /// Play may be endless, so a game is broken off: the later, the longer the search has run.
  std::int64_t patience() const {
    constexpr std::int64_t least = 200;
    constexpr std::int64_t share_of_work = 64;
    return least + budget_.stats().expanded / share_of_work;
  }

  /// Lists the moves to draw from. Of a side's moves that end play with a winner it returns the
  /// best score instead.
  std::optional<double> list(const State<G>& state, Turn mover) {
    const G& game = sight_.game;
    std::optional<double> ending;
    budget_.count_visit();
    options_.clear();
    budget_.list_moves(
        game, state,
        [&](const Move<G>& move, const State<G>& next, [[maybe_unused]] const auto&... weight) {
          const bool ends = is_over(game, next);
          const auto gain =
              double(sight_.gain(state, move, next) + (ends ? sight_.ending(next) : 0));
          if (!ends || gain == 0 || mover == Turn::chance) {
            options_.push(next, gain, detail::odds_of<double>(game, state, move, next, weight...),
                          ends);
          } else if (!ending || (gain - *ending) * sign_for(mover) > 0) {
            ending = gain;
          }
        });
    return ending;
  }

  FirstSight<G>& sight_;
  Random& random_;
  Budget& budget_;
  Array<Option> options_;
  Array<Option> untried_;  ///< what else the last mover could have done
};

}  // namespace winline::detail
