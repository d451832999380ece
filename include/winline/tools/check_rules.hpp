#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/tools/detail/index_laws.hpp>
#include <winline/tools/detail/rules_check.hpp>
#include <winline/tools/detail/view_laws.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline {

/// Looks for broken laws among the states nearest to the start, along random games, in a game with
/// `undo`, to the goal, and in one with `state_at` all over its index. The options bound each
/// sample. Whatever it reports is a real fault; a clean report proves nothing beyond the samples.
template <Game G>
RulesReport<G> check_rules(const G& game, const typename G::State& start,
                           const Options& options = {.max_states = 10'000}) {
  using namespace detail;
  RulesReport<G> report = RulesCheck<G>(game, options).run(std::vector<State<G>>(1, start), false);
  if (report && !report.complete) {
    constexpr std::int64_t most_moves = 500'000;
    Options for_games = options;
    for_games.max_states = infinity;  // their moves are limited instead
    RulesReport<G> played =
        RulesCheck<G>(game, for_games)
            .run_games(start, std::min<std::int64_t>(options.max_states / 2, most_moves));
    report.violations = std::move(played.violations);
    report.games = played.games;
  }
  if constexpr (HasView<G>) detail::check_views(game, start, options, report);
  if constexpr (PlaysBackwards<G>) {
    if (!report) return report;
    Options for_starts = options;
    for_starts.max_states /= 2;  // the rest is room for their moves
    report.violations =
        RulesCheck<G>(game, options).run(states_near_goals(game, for_starts), true).violations;
  }
  if constexpr (HasIndex<G>) {
    if (report) IndexCheck<G>(game, options, report).run(start);
  }
  return report;
}

}  // namespace winline
