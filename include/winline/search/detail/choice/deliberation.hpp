#pragma once

// One question to choose_move. It looks ahead by playouts or to a horizon, and in between has the
// exact search try the whole game, each time with more room.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/search/detail/choice/horizon_search.hpp>
#include <winline/search/detail/choice/lookahead.hpp>
#include <winline/search/detail/choice/picking.hpp>
#include <winline/search/detail/choice/quickest_win.hpp>
#include <winline/search/detail/choice/tree_sampler.hpp>
#include <winline/search/detail/choice/whole_game.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// What lasts from one question to the next.
template <class G>
struct Experience {
  explicit Experience(G rules) : game(std::move(rules)) {}

  G game;
  Meter meter;
  FirstSight<G> sight{game};
  Insights<G> insights{meter};
  WholeGame<G> whole_game{game, meter};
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
        line_(experience.sight, experience.insights, budget),
        sampler_(line_, seed),
        horizon_(line_),
        quickest_(line_) {}

  /// Returns once the score and a best move are proved, unless the budget throws.
  void think() {
    if (is_over(known_.game, start_)) return settle(known_.sight.ending(start_));
    if (budget_.meter().room() == 0) make_room();
    known_.insights.limit_to(budget_.table_bytes());
    if (known_.whole_game.recall(start_, budget_, advice_)) return;
    line_.begin(start_);
    if (line_.moves().empty()) return settle(0);
    if (look_ahead_until([&] { return start().proved.is_settled(); }, [&] { explore(); })) return;
    line_.return_to_start();
    if (is_plain_what_to_play()) return;
    if constexpr (IsWinOrLose<G>) {
      look_ahead_until([&] { return quickest_.is_done(); }, [&] { quickest_.step(); });
    } else {
      break_the_tie();
    }
  }

  /// Passes on what was learnt along the line where a limit came.
  void wind_up() { line_.return_to_start(); }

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
  // The attempts on the whole game grow fourfold, and take at most a third of the work.
  static constexpr std::int64_t first_attempt = 64;
  static constexpr std::int64_t growth = 4;
  static constexpr std::int64_t work_before_attempt = 3;  ///< times its states
  static constexpr std::int64_t small_game = 4096;

  const Insight<Score>& start() const { return line_.at(0).insight; }

  void settle(Score score) { advice_ = Advice<G>{{score, score}, double(score), {}}; }

  void make_room() {
    known_.insights.wipe();
    known_.whole_game.forget();
  }

  void explore() {
    if (known_.sight.can_steer() && !std::exchange(steers_, true)) line_.return_to_start();
    steers_ ? horizon_.step() : sampler_.step();
  }

  /// True if the whole game was solved first.
  bool look_ahead_until(auto is_done, auto step) {
    for (publish_bounds(); !is_done(); publish_bounds()) {
      if (fits_ && budget_.stats().expanded / work_before_attempt >= attempt_ && try_whole_game())
        return true;
      step();
    }
    return false;
  }

  /// The exact search may list a state's moves twice, so it gets half of the states that are left.
  std::int64_t states_to_spare() const {
    return (budget_.options().max_states - budget_.stats().expanded) / 2;
  }

  bool try_whole_game() {
    const std::int64_t states = std::min<std::int64_t>(attempt_, states_to_spare());
    attempt_ *= growth;
    const Limit limit = known_.whole_game.attempt(start_, states, budget_, advice_);
    fits_ = limit != Limit::memory;
    return limit == Limit::none;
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
    while (may_stall || attempt_ <= small_game) {
      const bool is_last = attempt_ >= states_to_spare();
      if (try_whole_game()) return;
      if (!fits_ || is_last) throw Stopped{fits_ ? Limit::states : Limit::memory};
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

  void publish_bounds() { detail::show_in(budget_.stats(), start().proved); }

  Experience<G>& known_;
  const State<G>& start_;
  Budget& budget_;
  Lookahead<G> line_;
  TreeSampler<G> sampler_;
  HorizonSearch<G> horizon_;
  QuickestWin<G> quickest_;
  std::optional<Advice<G>> advice_;
  std::int64_t attempt_ = first_attempt;  ///< the states that the next one may store
  bool fits_ = true;                      ///< until the whole game has outgrown the memory
  bool steers_ = false;
};

}  // namespace winline::detail
