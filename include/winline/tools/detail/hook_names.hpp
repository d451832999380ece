#pragma once

#include <winline/game.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline::detail {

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

}  // namespace winline::detail
