#pragma once

#include <utility>

#include <winline/games/rogue/problem.hpp>
#include <winline/games/rogue/pruning.hpp>
#include <winline/games/rogue/rules.hpp>
#include <winline/search/find_win.hpp>

namespace winline::rogue {

/// Is lethal certain, whichever Deckhands Oil picks? The line shows one of those branches.
inline Result<Rules> solve(const Problem& problem, const Options& options = {}) {
  Result<detail::Pruned> found = find_win(detail::Pruned{}, Rules::start(problem), options);
  return {{found, std::move(found.line)}, found.verdict};
}

}  // namespace winline::rogue
