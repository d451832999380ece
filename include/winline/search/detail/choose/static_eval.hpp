#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include <winline/game.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/choose/node_info.hpp>

namespace winline::detail {

/// Reads scores from the rules: what a move earns, and what a state is worth without any search.
/// It also tells whether the game has anything to steer by, short of the end of play.
template <class G>
class StaticEval {
 public:
  using Score = ScoreOf<G>;

  explicit StaticEval(const G& rules) : game(rules) {}

  Score gain([[maybe_unused]] const State<G>& from, [[maybe_unused]] const Move<G>& move,
             [[maybe_unused]] const State<G>& to) const {
    if constexpr (HasWholeGain<G> || !HasGain<G>) {
      return Score(gain_of(game, from, move, to));
    } else {
      const auto earned = detail::as_number<double>(game.gain(from, move, to));
      if (std::abs(earned) <= largest_term) return earned;
      throw std::overflow_error("winline: a gain is not a number, or too large to be added up");
    }
  }

  /// What is still to come where play is over.
  Score ending(const State<G>& state) const {
    return HasGain<G> ? 0 : is_won(game, state) ? 1 : -1;
  }

  static NodeInfo<Score> settled_at(Score score) { return {{score, score}, 0}; }

  /// For a state where play is not over.
  IntervalOf<Score> bounds([[maybe_unused]] const State<G>& state) const {
    if constexpr (!HasGain<G>) {
      return {widest().low, cannot_win(game, state) ? Score(0) : widest().high};
    } else if constexpr (HasWholeScores<G>) {
      return {min_gain_of(game, state), max_gain_of(game, state)};
    } else {
      return widest();  // those hooks bound the worst luck, not the mean
    }
  }
  /// It leaves out the mover's own bound: that must come from a move, which the result can then
  /// name.
  IntervalOf<Score> bounds_at_start(const State<G>& start) const {
    if (turn_of(game, start) == Turn::opponent) return {bounds(start).low, widest().high};
    return {widest().low, bounds(start).high};
  }
  static IntervalOf<Score> widest() {
    if constexpr (HasGain<G>) return {};
    return {Score(HasLost<G> ? -1 : 0), Score(HasWon<G> ? 1 : 0)};
  }

  /// For a state where play is not over.
  double estimate([[maybe_unused]] const State<G>& state) {
    if constexpr (HasEstimate<G>) {
      const auto given = static_cast<double>(game.estimate(state));
      const double bounded = std::isnan(given) ? 0 : std::clamp(given, -largest_term, largest_term);
      return HasGain<G> ? bounded : between_endings(bounded);
    }
    return 0;
  }

  /// A game with gains but no `estimate` steers once play has shown a gain along the way.
  static constexpr bool may_steer = HasEstimate<G> || HasGain<G>, must_steer = HasEstimate<G>;
  bool can_steer() const { return epoch_ > 0; }
  /// Call on meeting a gain after which play goes on.
  void note_gain_along_the_way() { epoch_ = std::max<std::uint16_t>(epoch_, 1); }

  std::uint16_t epoch() const { return epoch_; }
  /// Opens a new epoch if estimates have outgrown their scale.
  void rescale() {
    if (greatest_ <= scale_) return;
    scale_ = 2 * greatest_;
    ++epoch_;
  }

  const G& game;

 private:
  /// A game without gains may estimate in any unit. This keeps the order, is nearly linear within
  /// the scale, so that means over chance make sense, and stays short of a win and of a loss.
  double between_endings(double given) {
    constexpr double reach = 0.99;
    greatest_ = std::max<double>(greatest_, std::abs(given));
    const double share = reach * given / (std::abs(given) + scale_);
    const auto worst = double(widest().low);
    const auto best = double(widest().high);
    return (best + worst + share * (best - worst)) / 2;
  }

  std::uint16_t epoch_ = HasEstimate<G> ? 1 : 0;
  double scale_ = 1;
  double greatest_ = 0;
};

}  // namespace winline::detail
