#pragma once

// Monte Carlo tree search. It goes to the move with the best upper confidence bound (UCT, after
// Kocsis and Szepesvari), and never to one whose score is proved.

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/choice/lookahead.hpp>
#include <winline/search/detail/choice/playouts.hpp>

namespace winline::detail {

template <class G>
class TreeSampler {
  using Shoot = Offshoot<G>;

 public:
  TreeSampler(Lookahead<G>& line, std::uint64_t seed)
      : line_(line),
        seed_(seed),
        random_(seed),
        playouts_(line.sight, random_, line.budget),
        stays_(line.budget.meter()) {}

  /// Does a little more work.
  void step() {
    line_.budget.tick(std::int64_t(line_.moves().size() + line_.size()));
    if (stays_.empty()) stays_.push(infinity, -DBL_MAX);
    if (line_.size() > 1 && (samples_ >= stays_.back().until || line_.here().proved.is_settled()))
      return go_back();
    Shoot* const move =
        line_.mover() == Turn::chance ? &detail::draw_by_odds(line_.moves(), random_) : select();
    if (move != nullptr && !move->repeats && !is_known(*move)) {
      line_.refresh(*move);
      if (!is_known(*move)) return go_on(*move);
    }
    line_.budget.count_visit();
    if (move == nullptr) return record(sign_for(line_.mover()) * stays_.back().fallback);
    const double after = is_known(*move) ? known_value(*move) : playouts_.score_from(move->state);
    add_to_mean(*move, after);
    record(double(move->gain) + after);
  }

  /// How much a move from the start can be trusted to give its mover: its mean, less its error.
  double merit(const Shoot& move) const {
    const double sign = sign_for(line_.mover_at(0));
    if (is_known(move)) return sign * (double(move.gain) + known_value(move));
    // The seed decides between moves that the playouts do not tell apart.
    const double luck = 0x1p-40 * double(share_of(hash_of(seed_) + move.index, 1024));
    const double doubt = (caution + luck) * spread() / std::sqrt(move.insight.effort + 0.25);
    return sign * (double(move.gain) +
                   move.insight.proved.nearest_to(move.insight.estimate - sign * doubt));
  }

  std::optional<State<G>> take_unfinished() {
    return std::exchange(playouts_.unfinished, std::nullopt);
  }

 private:
  // Both are in units of the spread of scores.
  static constexpr double curiosity = 0.3;
  static constexpr double caution = 0.5;
  /// Listing moves again is work too, so a visit adds one playout for every so many before it.
  static constexpr Id playouts_for_one_more = 8;

  struct Stay {
    std::int64_t until;  ///< a count of samples
    double fallback;     ///< the most that the mover has by a move of known value
  };

  /// Without chance, sides that have come back to a state once can do so for ever.
  static bool is_known(const Shoot& move) {
    return move.insight.proved.is_settled() || (move.repeats && !HasChance<G>);
  }
  static double known_value(const Shoot& move) { return move.insight.proved.nearest_to(0); }

  double spread() const { return highest_ > lowest_ ? highest_ - lowest_ : 1; }

  /// Null if all moves are known.
  Shoot* select() {
    const auto moves = line_.moves();
    const double sign = sign_for(line_.mover());
    const auto sure = line_.here().proved.seen_by(line_.mover()).lower;
    const auto log_of_effort = double(std::bit_width(line_.here().effort));
    double& fallback = stays_.back().fallback;
    Shoot* best = nullptr;
    double highest = -DBL_MAX;
    std::size_t at = draw_below(moves.size(), random_);
    for (std::size_t left = moves.size(); left > 0;
         --left, at = at + 1 < moves.size() ? at + 1 : 0) {
      Shoot& move = moves[at];
      if (is_known(move)) {
        fallback = std::max<double>(fallback, sign * (double(move.gain) + known_value(move)));
      } else if (move.proved().seen_by(line_.mover()).upper > sure) {
        if (move.insight.effort == 0) return &move;
        const double hope = sign * move.value() +
                            curiosity * spread() * std::sqrt(log_of_effort / move.insight.effort);
        if (hope > highest) best = &move;
        highest = std::max<double>(highest, hope);
      }
    }
    if (best == nullptr) fallback = std::max<double>(fallback, double(sure));
    return best;
  }

  void go_on(const Shoot& move) {
    const Id effort = move.insight.effort;
    const std::int64_t until =
        std::min<std::int64_t>(stays_.back().until, samples_ + 1 + effort / playouts_for_one_more);
    stays_.push(until, -DBL_MAX);
    line_.enter(move);
    if (effort == 0 && !line_.here().proved.is_settled())
      record(playouts_.score_from(line_.at(line_.size() - 1).state));
  }

  void go_back() {
    if (line_.here().proved.is_settled()) record(line_.here().value());
    line_.leave();
    stays_.pop();
  }

  static void add_to_mean(Shoot& move, double score) {
    if (move.insight.effort < no_id) ++move.insight.effort;
    move.insight.estimate += (score - move.insight.estimate) / move.insight.effort;
  }

  /// Adds a score to the mean of each state on the line. A side that has a better move for sure
  /// would not have made the one that was tried.
  void record(double score) {
    ++samples_;
    lowest_ = std::min<double>(lowest_, score);
    highest_ = std::max<double>(highest_, score);
    for (std::size_t level = line_.size() - 1;; --level) {
      Shoot& move = line_.at(level);
      add_to_mean(move, score);
      if (level == 0) return;
      const double sign = sign_for(line_.mover_at(level - 1));
      const double fallback = stays_[level - 1].fallback;
      score = fallback > sign * move.value() ? sign * fallback : double(move.gain) + score;
    }
  }

  Lookahead<G>& line_;
  std::uint64_t seed_;
  Random random_;
  Playouts<G> playouts_;
  Array<Stay> stays_;  ///< one for each state on the line
  std::int64_t samples_ = 0;
  double lowest_ = DBL_MAX;
  double highest_ = -DBL_MAX;
};

}  // namespace winline::detail
