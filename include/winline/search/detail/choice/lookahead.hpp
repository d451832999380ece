#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/choice/backup.hpp>
#include <winline/search/detail/choice/first_sight.hpp>
#include <winline/search/detail/choice/notebook.hpp>
#include <winline/search/detail/choice/whole_game.hpp>
#include <winline/search/detail/odds/worth.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

template <class G>
using Insights = Notebook<Identity<G>, Insight<ScoreOf<G>>>;

/// A line of play from the start, with all the moves of each state on it. Whoever walks it only
/// decides where to go, and what to think of it: proofs are backed up, and written down, here.
///
/// The start is level 0. Entering a move makes earlier references to offshoots invalid.
template <class G>
class Lookahead {
 public:
  using Score = ScoreOf<G>;
  using Shoot = Offshoot<G>;

  Lookahead(FirstSight<G>& first_sight, Insights<G>& insights, const WholeGame<G>& whole_game,
            Budget& limits)
      : sight(first_sight),
        budget(limits),
        insights_(insights),
        whole_game_(whole_game),
        shoots_(limits.meter()),
        levels_(limits.meter()),
        keys_(limits.meter()) {}

  void begin(const State<G>& start) {
    shoots_.push(start, identity_of(sight.game, start), Score(0), 1.0, Id{0}, false,
                 Insight<Score>{sight.bounds_at_start(start)});
    enter(shoots_[0]);
  }

  /// How many states are on the line.
  std::size_t size() const { return levels_.size(); }
  Shoot& at(std::size_t level) const { return shoots_[levels_[level].self]; }
  Turn mover_at(std::size_t level) const { return levels_[level].mover; }
  std::span<Shoot> moves_at(std::size_t level) const {
    return {shoots_.begin() + levels_[level].first, shoots_.begin() + levels_[level].end};
  }
  Insight<Score>& here() const { return at(size() - 1).insight; }
  Turn mover() const { return mover_at(size() - 1); }
  std::span<Shoot> moves() const { return moves_at(size() - 1); }
  bool has_met_a_loop() const { return has_met_a_loop_; }

  /// Goes on by one of `moves()`, after which play is not over.
  void enter(const Shoot& move) {
    budget.count_visit();
    const auto self = std::size_t(&move - shoots_.begin());
    const std::size_t first = shoots_.size();
    const State<G> state = move.state;  // a copy, as the array may move
    const Turn turn = turn_of(sight.game, state);
    if (!move.repeats) keys_.add(move.key, hash_of(move.key));
    list(state);
    levels_.push(self, first, shoots_.size(), turn);
    if (moves().empty()) {
      here() = sight.settled_at(0);
      return;
    }
    if (turn == Turn::chance) scale_odds();
    budget.reach_depth(std::int64_t(size()));
    if (size() > 1 && shoots_[self].gain != 0) sight.note_gain_along_the_way();
    prove();
  }

  /// Takes back the last move, and keeps what was learnt after it.
  void leave() {
    const Level level = levels_.back();
    Shoot& left = shoots_[level.self];
    const Insight<Score>* const known = insights_.find(left.key);
    if (known != nullptr) left.insight.add_proofs_of(*known);
    if (!left.repeats) keys_.pop();
    shoots_.truncate(level.first);
    levels_.pop();
    if (!(left.insight.proved == sight.widest())) prove();
    insights_.write(left.key, left.insight);
    if (known == nullptr) ++new_states;
  }

  void return_to_start() {
    while (size() > 1) leave();
  }

  /// Fetches what the exact searches have proved of the start's moves since those were listed.
  void refresh_start() {
    for (Shoot& move : moves()) {
      if (!move.insight.proved.is_settled() || move.insight.distance > 0)
        whole_game_.add_proofs(move.state, move.key, move.insight);
    }
    prove();
  }

  /// Fetches what has been learnt of one of `moves()` along other lines since it was listed.
  void refresh(Shoot& move) {
    const Insight<Score>* const known = insights_.find(move.key);
    if (known == nullptr) return;
    const Insight<Score> before = move.insight;
    if (known->era == sight.era()) move.insight = *known;
    move.insight.add_proofs_of(*known);
    move.insight.add_proofs_of(before);
    if (!(move.insight.proved == before.proved) || move.insight.distance != before.distance)
      prove();
  }

  FirstSight<G>& sight;
  Budget& budget;
  std::int64_t new_states = 0;

 private:
  struct Level {
    std::size_t self, first, end;
    Turn mover;
  };

  void prove() { detail::back_up(here(), moves(), mover()); }

  void list(const State<G>& state) {
    const G& game = sight.game;
    Id index = 0;
    budget.list_moves(
        game, state,
        [&](const Move<G>& move, const State<G>& next, [[maybe_unused]] const auto&... weight) {
          const double odds = detail::odds_of<double>(game, state, move, next, weight...);
          detail::check_odds(odds);
          const Score gain = sight.gain(state, move, next);
          if (is_over(game, next)) {
            shoots_.push(next, Identity<G>{}, gain, odds, index++, false,
                         sight.settled_at(sight.ending(next)));
            return;
          }
          const Identity<G> key = identity_of(game, next);
          const bool repeats = keys_.find(key) != no_id;
          has_met_a_loop_ = has_met_a_loop_ || repeats;
          shoots_.push(next, key, gain, odds, index++, repeats, insight_into(next, key));
          whole_game_.add_proofs(next, key, shoots_.back().insight);
        });
  }

  Insight<Score> insight_into(const State<G>& state, const Identity<G>& key) {
    const Insight<Score>* const known = insights_.find(key);
    if (known != nullptr && known->era == sight.era()) return *known;
    Insight<Score> insight{sight.bounds(state)};
    insight.estimate = sight.estimate(state);
    insight.era = sight.era();
    if (known != nullptr) insight.add_proofs_of(*known);
    return insight;
  }

  /// Makes them sum to 1, and drops the outcomes that never happen.
  void scale_odds() {
    double total = 0;
    for (const Shoot& outcome : moves()) total += outcome.odds;
    if constexpr (HasOdds<G>) detail::check_total_odds(total);
    const auto never_happens = [](const Shoot& outcome) { return outcome.odds == 0; };
    Level& level = levels_.back();
    const Shoot* const end =
        std::remove_if(shoots_.begin() + level.first, shoots_.end(), never_happens);
    shoots_.truncate(level.end = std::size_t(end - shoots_.begin()));
    for (Shoot& outcome : moves()) outcome.odds /= total;
  }

  Insights<G>& insights_;
  const WholeGame<G>& whole_game_;
  Array<Shoot> shoots_;
  Array<Level> levels_;
  StackStore<Identity<G>> keys_;
  bool has_met_a_loop_ = false;
};

}  // namespace winline::detail
