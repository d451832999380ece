#pragma once

// Solves every position of a game that numbers them. See docs/whole_games.md.

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include <winline/all_states.hpp>
#include <winline/detail/tables/saved.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/retrograde/retrograde.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/search/detail/values/scale_names.hpp>
#include <winline/search/ending.hpp>

namespace winline {

namespace detail {
struct OutcomeTableBuilder;
}

/// The outcome and distance of every position. The verdict is `win` if the player wins any, and
/// there is no line. Copies share the table, and any number of threads may read it.
template <Game G>
class OutcomeTable : public Result<G> {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = OutcomeScale;
  using State = typename G::State;

  /// Nothing for a state that is no position. After a limit it knows some wins and losses, exactly,
  /// and no draws.
  std::optional<Ending> value(const State& state) const {
    return core_ ? core_->at(detail::identity_of(core_->game, state)) : std::nullopt;
  }

  /// The first of the mover's best moves: the winner hurries, the loser delays, and a draw is kept.
  std::optional<Step<State, typename G::Move>> best_move(const State& state) const {
    std::optional<detail::StepOf<G>> best;
    const std::optional<Ending> now = value(state);
    if (!now || detail::is_over(core_->game, state)) return best;
    const auto play = [&](const typename G::Move& move, const State& next) {
      const std::optional<Ending> then = best ? std::nullopt : value(next);
      if (then && then->outcome == now->outcome &&
          (now->outcome == Outcome::draw || then->distance == now->distance - 1))
        best = detail::StepOf<G>{move, next};
    };
    core_->game.moves(state, play);
    return best;
  }

  /// Best play by both sides. The line of an endless draw stops where a state comes up again.
  Line<G> line_from(const State& start) const {
    using namespace detail;
    Line<G> steps;
    Meter meter;
    Store<std::uint64_t> seen(meter);
    while (std::optional<StepOf<G>> step = best_move(detail::end_of(start, steps))) {
      const std::uint64_t key = identity_of(core_->game, detail::end_of(start, steps));
      if (seen.find(key) != no_id) break;
      seen.add(key, hash_of(key));
      steps.push_back(*std::move(step));
    }
    return steps;
  }

 private:
  friend struct detail::Saved<OutcomeTable>;
  friend struct detail::OutcomeTableBuilder;
  friend struct detail::TableAccess;

  std::shared_ptr<const detail::Endings<G>> core_;
};

struct detail::OutcomeTableBuilder {
  template <class G>
  static OutcomeTable<G> build(const G& game, const Options& options) {
    const auto endings = std::make_shared<Endings<G>>(game);
    Budget budget(options, endings->meter);
    OutcomeTable<G> table;
    table.core_ = endings;
    budget.run(table, [&] {
      endings->codes = NarrowArray(endings->meter, detail::index_size(game));
      const bool has_win = Retrograde<G>(game, endings->codes, budget).run();
      endings->is_complete = true;
      detail::conclude(table, has_win);
    });
    return table;
  }
};

/// Who wins each position, and how soon? Outcomes mean what they do in `who_wins`. The positions
/// are those that `state_at` gives for the indices below `key_count`.
///
/// With `moves_back` it keeps no moves. Without, it keeps them while `max_memory` allows, and then
/// goes on by sweeps. It uses threads for a game that declares `thread_safe`.
template <detail::Indexed G>
OutcomeTable<G> outcome_table(const G& game, const Options& options = {}) {
  return detail::OutcomeTableBuilder::build(game, options);
}

}  // namespace winline
