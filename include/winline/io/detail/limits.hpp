#pragma once

#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Runs `work()` for a call that has no result to report a limit in, and so throws `LimitError`.
template <class Work>
void within_limits(Work work) {
  if (const Limit limit = detail::limit_reached_by(work); limit != Limit::none)
    throw LimitError(limit);
}

}  // namespace winline::detail
