#pragma once

// One question to choose_move. It looks ahead by playouts or to a horizon, and in between lets the
// memo work on the whole game.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include <winline/search/detail/choose/exact_search.hpp>
#include <winline/search/detail/choose/horizon_search.hpp>
#include <winline/search/detail/choose/lookahead.hpp>
#include <winline/search/detail/choose/mcts.hpp>
#include <winline/search/detail/choose/node_info.hpp>
#include <winline/search/detail/choose/static_eval.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

// Which move to play, given what is proved of each and an opinion of the rest.

/// Of the moves that secure a settled score, the quickest for the side that is ahead, and the
/// slowest for the other.
template <class G>
const Child<G>& securing_move(std::span<Child<G>> moves, Turn mover,
                              const IntervalOf<ScoreOf<G>>& score) {
  const bool hurried = detail::hurries(mover, score);
  const auto rank = [&](const Child<G>& move) {
    const std::int64_t distance = move.info.distance;
    return std::tuple(move.proved().seen_by(mover).low, hurried ? -distance : distance,
                      no_id - move.index);
  };
  return *std::max_element(moves.begin(), moves.end(),
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

/// The move of most `merit`, but for those that another is proved to match, and may well beat.
template <class G, class Merit>
const Child<G>& promising_move(std::span<Child<G>> moves, Turn mover, Merit merit) {
  const auto bounds = [&](const Child<G>& move) {
    const auto proved = move.proved().seen_by(mover);
    return std::pair(proved.low, proved.high);
  };
  auto safest = bounds(moves.front());
  for (const Child<G>& move : moves) safest = bounds(move) < safest ? safest : bounds(move);
  const auto rank = [&](const Child<G>& move) {
    const auto [sure, hope] = bounds(move);
    return std::tuple(hope > safest.first || sure >= safest.second, merit(move),
                      no_id - move.index);
  };
  return *std::max_element(moves.begin(), moves.end(),
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

/// The move that looks best without any search. It needs no memory, and `step` holds a move as soon
/// as one is listed.
template <class G>
void best_at_a_look(StaticEval<G>& eval, const State<G>& start, const Budget& budget,
                    std::optional<StepOf<G>>& step, double& score) {
  const double sign = sign_for(turn_of(eval.game, start));
  budget.list_moves(eval.game, start, [&](const Move<G>& move, const State<G>& next) {
    const double value =
        double(eval.gain(start, move, next)) +
        (is_over(eval.game, next) ? double(eval.ending(next))
                                  : eval.bounds(next).nearest_to(eval.estimate(next)));
    if (step && sign * value <= sign * score) return;
    step = StepOf<G>{move, next};
    score = value;
  });
}

/// What lasts from one question to the next.
template <class G>
struct ChoiceMemory {
  explicit ChoiceMemory(G rules) : game(std::move(rules)) {}

  G game;
  ExactSearch<G> exact{game};
  StaticEval<G> eval{game};
  NodeTable<G> nodes{exact.meter()};
};

/// Whole scores are shown as they are, and others rounded outwards.
template <class Score>
void show_in(Stats& stats, const IntervalOf<Score>& proved) {
  const auto at_most = [](Score lower) -> std::int64_t {
    if constexpr (std::integral<Score>) {
      return lower;
    } else {
      constexpr double range = 0x1p63;
      if (lower > -range) return lower < range ? std::int64_t(std::floor(lower)) : infinity - 1;
      return -infinity;
    }
  };
  stats.lower = at_most(proved.low);
  stats.upper = -at_most(-proved.high);
}

template <class G>
class MoveSearch {
  using Score = ScoreOf<G>;
  using Entry = Child<G>;

 public:
  MoveSearch(ChoiceMemory<G>& memory, const State<G>& start, Budget& budget, std::uint64_t seed)
      : known_(memory),
        start_(start),
        budget_(budget),
        line_(memory.eval, memory.nodes, memory.exact, budget),
        mcts_(line_, seed),
        horizon_(line_) {}

  /// Returns once the score and a best move are proved, unless the budget throws.
  void think() {
    if (is_over(known_.game, start_)) return settle(known_.eval.ending(start_));
    if (budget_.meter().room() == 0) make_room();
    known_.nodes.limit_to(budget_.table_bytes());
    known_.exact.begin(start_, budget_);
    decision_ = known_.exact.decision(start_);
    if (decision_) return;
    line_.begin(start_);
    if (line_.moves().empty()) return settle(0);
    if (look_ahead_until([&] { return start().proved.is_exact(); }, [&] { explore(); })) return;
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
  Decision<G> conclusion() {
    if (decision_) return *decision_;
    const Turn mover = turn_of(known_.game, start_);
    Decision<G> best{
        line_.size() > 0 ? start().proved : known_.eval.bounds_at_start(start_), 0, {}};
    if (mover == Turn::chance) {
      best.score = line_.size() > 0 ? start().estimate : known_.eval.estimate(start_);
    } else if (line_.size() > 0) {
      const Entry& move = favourite();
      best.step = detail::step_at(known_.game, start_, move.index);
      best.score = IsWinOrLose<G> && move.repeats ? 0 : move.value();
    } else {
      auto look = [&] {
        detail::best_at_a_look(known_.eval, start_, budget_, best.step, best.score);
      };
      detail::limit_reached_by(look);
    }
    best.score = best.proved.nearest_to(best.score);
    return best;
  }

 private:
  /// The memo gets one of so many parts of the work, in turns of at least so many steps.
  static constexpr std::int64_t memo_share = 3, turn = 64;
  static constexpr std::int64_t small_ending = 1 << 15;  ///< in steps of the memo

  const NodeInfo<Score>& start() const { return line_.at(0).info; }

  void settle(Score score) { decision_ = Decision<G>{{score, score}, double(score), {}}; }

  void make_room() {
    known_.nodes.wipe();
    known_.exact.forget();
  }

  void explore() {
    if constexpr (StaticEval<G>::may_steer) {
      if (known_.eval.can_steer()) {
        if (!std::exchange(steers_, true)) line_.return_to_start();
        return horizon_.step();
      }
    }
    if constexpr (!StaticEval<G>::must_steer) {
      mcts_.step();
      if (budget_.stats().expanded >= next_ending_) solve_ending();
    }
  }

  /// A playout that does not end has often come to a part of the game that play cannot leave, such
  /// as two bare kings. Playouts tell that from a won ending only by luck, but it is often small
  /// enough to be solved, and then every move into it is proved to give up the win.
  void solve_ending() {
    const std::optional<State<G>> ending = mcts_.take_unfinished();
    if (!HasWholeScores<G> || !ending || !known_.exact.fits) return;
    const std::int64_t expanded = budget_.stats().expanded;
    const std::int64_t steps =
        std::min<std::int64_t>(std::max<std::int64_t>(small_ending, expanded / memo_share),
                               (budget_.options().max_states - expanded) / memo_share);
    known_.exact.solve_aside(*ending, steps, budget_);
    memo_steps_ += budget_.stats().expanded - expanded;
    next_ending_ = 4 * budget_.stats().expanded;
  }

  /// True if the whole game was solved first.
  bool look_ahead_until(auto is_done, auto step) {
    for (publish_bounds(); !is_done(); publish_bounds()) {
      const std::int64_t due = budget_.stats().expanded / memo_share - memo_steps_;
      if (known_.exact.fits && due >= turn && run_memo(due)) return true;
      step();
    }
    return false;
  }

  /// True if it has solved the start.
  bool run_memo(std::int64_t steps) {
    known_.exact.advance(start_, steps, budget_);
    memo_steps_ += steps;
    decision_ = known_.exact.decision(start_);
    return decision_.has_value();
  }

  /// A side that took just any winning move at each turn could go round in circles.
  void find_quickest_win() {
    const std::int64_t score = start().proved.low;
    const Turn winner = score > 0 ? Turn::player : Turn::opponent;
    ClaimSearch<RulesForScores<G>> search(known_.exact.claims, budget_);
    bool is_found = false;
    const auto step = [&] { is_found = search.hurry(start_, score, winner, turn); };
    if (!look_ahead_until([&] { return is_found; }, step))
      decision_ = Decision<G>{{score, score}, double(score), search.best_step()};
  }

  /// For a settled start: whether the favourite is the best move, and surely makes progress.
  bool is_plain_what_to_play() const {
    const Turn mover = line_.mover();
    if (mover == Turn::chance || (IsWinOrLose<G> && start().proved.low == 0)) return true;
    const Entry& best = favourite();
    const auto is_rival = [&](const Entry& move) {
      return &move != &best &&
             move.proved().seen_by(mover).high >= best.proved().seen_by(mover).low;
    };
    const auto moves = line_.moves();
    return best.info.distance == 0 || std::none_of(moves.begin(), moves.end(), is_rival);
  }

  /// On a loop only the exact search can say which of two equal moves makes progress. A large game
  /// in which no loop has shown up makes do with the one whose proof ends play soonest.
  void break_the_tie() {
    const bool may_stall = line_.has_met_a_loop() || favourite().info.distance == no_id;
    while (may_stall || memo_steps_ <= small_game) {
      if (!known_.exact.fits) throw Stopped{Limit::memory};
      if (run_memo(turn)) return;
    }
  }

  const Entry& favourite() const {
    const auto moves = line_.moves_at(0);
    const Turn mover = line_.mover_at(0);
    if (start().proved.is_exact()) return detail::securing_move(moves, mover, start().proved);
    return detail::promising_move(moves, mover, [&](const Entry& move) {
      const bool steers = StaticEval<G>::must_steer || known_.eval.can_steer();
      return steers ? horizon_.merit(move) : mcts_.merit(move);
    });
  }

  void publish_bounds() {
    detail::show_in(budget_.stats(), start().proved);
    budget_.stats().states = line_.new_states;
  }

  ChoiceMemory<G>& known_;
  const State<G>& start_;
  Budget& budget_;
  Lookahead<G> line_;
  Mcts<G> mcts_;
  HorizonSearch<G> horizon_;
  std::optional<Decision<G>> decision_;
  std::int64_t memo_steps_ = 0;
  std::int64_t next_ending_ = 0;  ///< in expansions
  bool steers_ = false;
};

}  // namespace winline::detail
