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

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/random.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/choose/lookahead.hpp>
#include <winline/search/detail/choose/static_eval.hpp>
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
  Playouts(StaticEval<G>& eval, Random& random, Budget& budget)
      : eval_(eval),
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
      const Turn mover = turn_of(eval_.game, state);
      const std::optional<double> ending = list(state, mover);
      if (last_gain != 0 && (ending || !options_.empty())) eval_.note_gain_along_the_way();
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
    const G& game = eval_.game;
    std::optional<double> ending;
    budget_.count_visit();
    options_.clear();
    budget_.list_moves(
        game, state,
        [&](const Move<G>& move, const State<G>& next, [[maybe_unused]] const auto&... weight) {
          const bool ends = is_over(game, next);
          const auto gain = double(eval_.gain(state, move, next) + (ends ? eval_.ending(next) : 0));
          if (!ends || gain == 0 || mover == Turn::chance) {
            options_.push(next, gain, detail::odds_of<double>(game, state, move, next, weight...),
                          ends);
          } else if (!ending || (gain - *ending) * sign_for(mover) > 0) {
            ending = gain;
          }
        });
    return ending;
  }

  StaticEval<G>& eval_;
  Random& random_;
  Budget& budget_;
  Array<Option> options_;
  Array<Option> untried_;  ///< what else the last mover could have done
};

template <class G>
class Mcts {
  using Entry = Child<G>;

 public:
  Mcts(Lookahead<G>& line, std::uint64_t seed)
      : line_(line),
        seed_(seed),
        random_(seed),
        playouts_(line.eval, random_, line.budget),
        stays_(line.budget.meter()) {}

  /// Does a little more work.
  void step() {
    line_.budget.tick(std::int64_t(line_.moves().size() + line_.size()));
    if (stays_.empty()) stays_.push(infinity, -DBL_MAX);
    if (line_.size() > 1 && (samples_ >= stays_.back().until || line_.here().proved.is_exact()))
      return go_back();
    Entry* const move =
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
  double merit(const Entry& move) const {
    const double sign = sign_for(line_.mover_at(0));
    if (is_known(move)) return sign * (double(move.gain) + known_value(move));
    // The seed decides between moves that the playouts do not tell apart.
    const double luck = 0x1p-40 * double(share_of(hash_of(seed_) + move.index, 1024));
    const double doubt = (caution + luck) * spread() / std::sqrt(move.info.effort + 0.25);
    return sign *
           (double(move.gain) + move.info.proved.nearest_to(move.info.estimate - sign * doubt));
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
  static bool is_known(const Entry& move) {
    return move.info.proved.is_exact() || (move.repeats && !HasChance<G>);
  }
  static double known_value(const Entry& move) { return move.info.proved.nearest_to(0); }

  double spread() const { return highest_ > lowest_ ? highest_ - lowest_ : 1; }

  /// Null if all moves are known.
  Entry* select() {
    const auto moves = line_.moves();
    const double sign = sign_for(line_.mover());
    const auto sure = line_.here().proved.seen_by(line_.mover()).low;
    const auto log_of_effort = double(std::bit_width(line_.here().effort));
    double& fallback = stays_.back().fallback;
    Entry* best = nullptr;
    double highest = -DBL_MAX;
    std::size_t at = draw_below(moves.size(), random_);
    for (std::size_t left = moves.size(); left > 0;
         --left, at = at + 1 < moves.size() ? at + 1 : 0) {
      Entry& move = moves[at];
      if (is_known(move)) {
        fallback = std::max<double>(fallback, sign * (double(move.gain) + known_value(move)));
      } else if (move.proved().seen_by(line_.mover()).high > sure) {
        if (move.info.effort == 0) return &move;
        const double hope = sign * move.value() +
                            curiosity * spread() * std::sqrt(log_of_effort / move.info.effort);
        if (hope > highest) best = &move;
        highest = std::max<double>(highest, hope);
      }
    }
    if (best == nullptr) fallback = std::max<double>(fallback, double(sure));
    return best;
  }

  void go_on(const Entry& move) {
    const Id effort = move.info.effort;
    const std::int64_t until =
        std::min<std::int64_t>(stays_.back().until, samples_ + 1 + effort / playouts_for_one_more);
    stays_.push(until, -DBL_MAX);
    line_.enter(move);
    if (effort == 0 && !line_.here().proved.is_exact())
      record(playouts_.score_from(line_.at(line_.size() - 1).state));
  }

  void go_back() {
    if (line_.here().proved.is_exact()) record(line_.here().value());
    line_.leave();
    stays_.pop();
  }

  static void add_to_mean(Entry& move, double score) {
    if (move.info.effort < no_id) ++move.info.effort;
    move.info.estimate += (score - move.info.estimate) / move.info.effort;
  }

  /// Adds a score to the mean of each state on the line. A side that has a better move for sure
  /// would not have made the one that was tried.
  void record(double score) {
    ++samples_;
    lowest_ = std::min<double>(lowest_, score);
    highest_ = std::max<double>(highest_, score);
    for (std::size_t level = line_.size() - 1;; --level) {
      Entry& move = line_.at(level);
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
