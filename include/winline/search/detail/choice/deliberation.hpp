#pragma once

// One question to choose_move. It looks ahead by playouts or to a horizon, and in between lets the
// memo work on the whole game.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/search/detail/choice/horizon_search.hpp>
#include <winline/search/detail/choice/lookahead.hpp>
#include <winline/search/detail/choice/picking.hpp>
#include <winline/search/detail/choice/tree_sampler.hpp>
#include <winline/search/detail/choice/whole_game.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// What lasts from one question to the next.
template <class G>
struct Experience {
  explicit Experience(G rules) : game(std::move(rules)) {}

  G game;
  WholeGame<G> whole_game{game};
  FirstSight<G> sight{game};
  Insights<G> insights{whole_game.meter()};
};

/// Whole scores are shown as they are, and others rounded outwards.
template <class Score>
void show_in(Stats& stats, const Bracket<Score>& proved) {
  const auto at_most = [](Score lower) -> std::int64_t {
    if constexpr (std::integral<Score>) {
      return lower;
    } else {
      constexpr double range = 0x1p63;
      if (lower > -range) return lower < range ? std::int64_t(std::floor(lower)) : infinity - 1;
      return -infinity;
    }
  };
  stats.lower = at_most(proved.lower);
  stats.upper = -at_most(-proved.upper);
}

template <class G>
class Deliberation {
  using Score = ScoreOf<G>;
  using Shoot = Offshoot<G>;

 public:
  Deliberation(Experience<G>& experience, const State<G>& start, Budget& budget, std::uint64_t seed)
      : known_(experience),
        start_(start),
        budget_(budget),
        line_(experience.sight, experience.insights, experience.whole_game, budget),
        sampler_(line_, seed),
        horizon_(line_) {}

  /// Returns once the score and a best move are proved, unless the budget throws.
  void think() {
    if (is_over(known_.game, start_)) return settle(known_.sight.ending(start_));
    if (budget_.meter().room() == 0) make_room();
    known_.insights.limit_to(budget_.table_bytes());
    known_.whole_game.begin(start_, budget_);
    if ((advice_ = known_.whole_game.advice(start_))) return;
    line_.begin(start_);
    if (line_.moves().empty()) return settle(0);
    if (look_ahead_until([&] { return start().proved.is_settled(); }, [&] { explore(); })) return;
    line_.return_to_start();
    if (is_plain_what_to_play()) return;
    if constexpr (IsWinOrLose<G>) {
      find_quickest_win();
    } else {
      break_the_tie();
    }
  }

  std::int64_t new_states() const { return line_.new_states; }

  /// Passes on what was learnt along the line where a limit came.
  void wind_up() {
    line_.return_to_start();
    if (line_.size() > 0 && !line_.moves().empty()) line_.refresh_start();
  }

  /// The best that is known, also after a limit.
  Advice<G> conclusion() {
    if (advice_) return *advice_;
    const Turn mover = turn_of(known_.game, start_);
    Advice<G> best{line_.size() > 0 ? start().proved : known_.sight.bounds_at_start(start_), 0, {}};
    if (mover == Turn::chance) {
      best.score = line_.size() > 0 ? start().estimate : known_.sight.estimate(start_);
    } else if (line_.size() > 0) {
      const Shoot& move = favourite();
      Id index = 0;
      const auto is_it = [&](const auto&... /*move, next*/) { return index++ == move.index; };
      best.step = detail::retrace(known_.game, start_, is_it);
      best.score = IsWinOrLose<G> && move.repeats ? 0 : move.value();
    } else {
      auto look = [&] { detail::glance(known_.sight, start_, budget_, best.step, best.score); };
      detail::limit_reached_by(look);
    }
    best.score = best.proved.nearest_to(best.score);
    return best;
  }

 private:
  /// The memo gets one of so many parts of the work, in turns of at least so many steps.
  static constexpr std::int64_t memo_share = 3, turn = 64;
  static constexpr std::int64_t small_ending = 1 << 15;  ///< in steps of the memo

  const Insight<Score>& start() const { return line_.at(0).insight; }

  void settle(Score score) { advice_ = Advice<G>{{score, score}, double(score), {}}; }

  void make_room() {
    known_.insights.wipe();
    known_.whole_game.forget();
  }

  void explore() {
    if (known_.sight.can_steer() && !std::exchange(steers_, true)) line_.return_to_start();
    steers_ ? horizon_.step() : sampler_.step();
    if (budget_.stats().expanded >= next_ending_) solve_ending();
  }

  /// A playout that does not end has often come to a part of the game that play cannot leave, such
  /// as two bare kings. Playouts tell that from a won ending only by luck, but it is often small
  /// enough to be solved, and then every move into it is proved to give up the win.
  void solve_ending() {
    const std::optional<State<G>> ending = sampler_.take_unfinished();
    if (!HasWholeScores<G> || !ending || !known_.whole_game.fits) return;
    const std::int64_t expanded = budget_.stats().expanded;
    const std::int64_t steps =
        std::min<std::int64_t>(std::max<std::int64_t>(small_ending, expanded / memo_share),
                               (budget_.options().max_states - expanded) / memo_share);
    known_.whole_game.solve_aside(*ending, steps, budget_);
    memo_steps_ += budget_.stats().expanded - expanded;
    next_ending_ = 4 * budget_.stats().expanded;
  }

  /// True if the whole game was solved first.
  bool look_ahead_until(auto is_done, auto step) {
    for (publish_bounds(); !is_done(); publish_bounds()) {
      const std::int64_t due = budget_.stats().expanded / memo_share - memo_steps_;
      if (known_.whole_game.fits && due >= turn && run_memo(due)) return true;
      step();
    }
    return false;
  }

  /// True if it has solved the start.
  bool run_memo(std::int64_t steps) {
    known_.whole_game.advance(start_, steps, budget_);
    memo_steps_ += steps;
    advice_ = known_.whole_game.advice(start_);
    return advice_.has_value();
  }

  /// A side that took just any winning move at each turn could go round in circles.
  void find_quickest_win() {
    const std::int64_t score = start().proved.lower;
    const Turn winner = score > 0 ? Turn::player : Turn::opponent;
    ClaimSearch<RulesForScores<G>> search(known_.whole_game.claims, budget_);
    bool is_found = false;
    const auto step = [&] { is_found = search.hurry(start_, score, winner, turn); };
    if (!look_ahead_until([&] { return is_found; }, step))
      advice_ = Advice<G>{{score, score}, double(score), search.best_step()};
  }

  /// For a settled start: whether the favourite is the best move, and surely makes progress.
  bool is_plain_what_to_play() const {
    const Turn mover = line_.mover();
    if (mover == Turn::chance || (IsWinOrLose<G> && start().proved.lower == 0)) return true;
    const Shoot& best = favourite();
    const auto is_rival = [&](const Shoot& move) {
      return &move != &best &&
             move.proved().seen_by(mover).upper >= best.proved().seen_by(mover).lower;
    };
    const auto moves = line_.moves();
    return best.insight.distance == 0 || std::none_of(moves.begin(), moves.end(), is_rival);
  }

  /// On a loop only the exact search can say which of two equal moves makes progress. A large game
  /// in which no loop has shown up makes do with the one whose proof ends play soonest.
  void break_the_tie() {
    const bool may_stall = line_.has_met_a_loop() || favourite().insight.distance == no_id;
    while (may_stall || memo_steps_ <= small_game) {
      if (!known_.whole_game.fits) throw Stopped{Limit::memory};
      if (run_memo(turn)) return;
    }
  }

  const Shoot& favourite() const {
    const auto moves = line_.moves_at(0);
    const Turn mover = line_.mover_at(0);
    if (start().proved.is_settled()) return detail::securing_move(moves, mover, start().proved);
    return detail::promising_move(moves, mover, [&](const Shoot& move) {
      return known_.sight.can_steer() ? horizon_.merit(move) : sampler_.merit(move);
    });
  }

  void publish_bounds() {
    detail::show_in(budget_.stats(), start().proved);
    budget_.stats().states = line_.new_states;
  }

  Experience<G>& known_;
  const State<G>& start_;
  Budget& budget_;
  Lookahead<G> line_;
  TreeSampler<G> sampler_;
  HorizonSearch<G> horizon_;
  std::optional<Advice<G>> advice_;
  std::int64_t memo_steps_ = 0;
  std::int64_t next_ending_ = 0;  ///< in expansions
  bool steers_ = false;
};

}  // namespace winline::detail
