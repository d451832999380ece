#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/tools/detail/global_laws.hpp>
#include <winline/tools/detail/index_laws.hpp>
#include <winline/tools/detail/local_laws.hpp>
#include <winline/tools/detail/sample.hpp>
#include <winline/tools/detail/undo_laws.hpp>
#include <winline/tools/detail/view_laws.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline {
namespace detail {

/// Notes the game's hooks in the report, and the likely wrong names of those that only make a
/// search faster. For the others, a wrong name is a compile error.
template <class G>
void list_hooks(RulesReport<G>& report) {
  // NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_NOTE(name, Has, ...) \
  if (Has<G>) report.hooks.emplace_back(#name);
  WINLINE_HOOKS(WINLINE_NOTE, WINLINE_NOTE)
#undef WINLINE_NOTE
#define WINLINE_SUSPECT(wrong, name, Has, ...)                                      \
  if (!Has<G> && requires(G& game, const State<G>& s) { game.wrong(__VA_ARGS__); }) \
    report.misspellings.push_back({#wrong, #name});
  // NOLINTEND(bugprone-macro-parentheses)
  WINLINE_SUSPECT(is_hopeless, hopeless, HasHopeless, s)
  WINLINE_SUSPECT(keys, key, HasKey, s)
  WINLINE_SUSPECT(get_key, key, HasKey, s)
  WINLINE_SUSPECT(canonical, key, HasKey, s)
  WINLINE_SUSPECT(resource, resources, HasResources, s)
  WINLINE_SUSPECT(mincost, min_cost, HasMinCost, s)
  WINLINE_SUSPECT(minCost, min_cost, HasMinCost, s)
  WINLINE_SUSPECT(lower_bound, min_cost, HasMinCost, s)
  WINLINE_SUSPECT(heuristic, min_cost, HasMinCost, s)
  WINLINE_SUSPECT(maxGain, max_gain, HasMaxGain, s)
  WINLINE_SUSPECT(minGain, min_gain, HasMinGain, s)
  WINLINE_SUSPECT(keyCount, key_count, HasKeyCount, )
#undef WINLINE_SUSPECT
}

template <class G>
RulesReport<G> check_laws(RulesSample<G>& sample) {
  sample.steps.resize(sample.expanded());
  sample.report.states = sample.size();
  // The later checks rely on the laws that the earlier ones check.
  for (Id id = 0; id < sample.size(); ++id) detail::check_state(sample, id);
  if (!sample.report) return sample.report;
  // These two compare states, so they need one start from which both lines of a violation lead.
  if (!sample.has_own_starts) {
    if constexpr (HasKey<G>) detail::check_key(sample);
    if constexpr (HasResources<G>) detail::check_dominance(sample);
  }
  if constexpr (PlaysBackwards<G>) detail::check_undo(sample);
  if constexpr (IsAcyclic<G>) detail::check_acyclic(sample);
  detail::check_bounds(sample);
  return sample.report;
}

template <class G>
RulesReport<G> check_near(const G& game, const std::vector<State<G>>& starts, bool has_own_starts,
                          const Options& options) {
  RulesSample<G> sample(game, options);
  sample.has_own_starts = has_own_starts;
  sample.take_near(starts);
  return detail::check_laws(sample);
}

}  // namespace detail

/// Looks for broken laws among the states nearest to the start, along random games, in a game with
/// `undo`, to the goal, and in one with `state_at` all over its index. The options bound each
/// sample. Whatever it reports is a real fault; a clean report proves nothing beyond the samples.
template <Game G>
RulesReport<G> check_rules(const G& game, const typename G::State& start,
                           const Options& options = {.max_states = 10'000}) {
  using namespace detail;
  RulesReport<G> report = detail::check_near(game, std::vector<State<G>>(1, start), false, options);
  detail::list_hooks(report);
  if (report && !report.complete) {
    constexpr std::int64_t most_moves = 500'000;
    Options for_games = options;
    for_games.max_states = infinity;  // their moves are limited instead
    RulesSample<G> sample(game, for_games);
    sample.take_games(start, std::min<std::int64_t>(options.max_states / 2, most_moves));
    RulesReport<G> played = detail::check_laws(sample);
    report.violations = std::move(played.violations);
    report.games = played.games;
  }
  if constexpr (HasView<G>) detail::check_views(game, start, options, report);
  if constexpr (PlaysBackwards<G>) {
    if (!report) return report;
    Options for_starts = options;
    for_starts.max_states /= 2;  // the rest is room for their moves
    report.violations =
        detail::check_near(game, states_near_goals(game, for_starts), true, options).violations;
  }
  if constexpr (HasIndex<G>) {
    if (report) IndexCheck<G>(game, options, report).run(start);
  }
  return report;
}

}  // namespace winline
