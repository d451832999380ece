#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/tools/detail/rules_check.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline {

/// Looks for broken laws among the states nearest to the start. The options bound that sample.
/// Whatever it reports is a real fault; a clean report proves nothing beyond the sample.
template <Game G>
RulesReport<G> check_rules(const G& game, const typename G::State& start,
                           const Options& options = {.max_states = 10'000}) {
  return detail::RulesCheck<G>(game, options).run(start);
}

}  // namespace winline
