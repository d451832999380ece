#pragma once

#include <utility>

#include <winline/games/orbs/problem.hpp>
#include <winline/games/orbs/pruning.hpp>
#include <winline/games/orbs/rules.hpp>
#include <winline/search/find_loop.hpp>

namespace winline::orbs {

/// Can the deck reach a loop of turns that is survived and deals damage?
inline LoopResult<Rules> solve(const Problem& problem, const Options& options = {}) {
  auto found = find_loop(detail::Pruned{{problem.attack}}, Rules::start(problem), options);
  return {{{found, std::move(found.line)}, found.verdict}, std::move(found.loop), found.gain};
}

}  // namespace winline::orbs
