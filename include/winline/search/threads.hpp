#pragma once

// The mark of a game that threads may share, and the engines that do so.

#include <winline/detail/edition.hpp>

#ifndef WINLINE_NO_THREADS
#include <winline/search/detail/alpha_beta/parallel.hpp>
#include <winline/search/detail/memo/shared_memo.hpp>
#include <winline/search/detail/paths/shared_deepening.hpp>
#include <winline/search/detail/paths/shared_goal_search.hpp>
#include <winline/search/detail/sharded/sharded_census.hpp>
#include <winline/search/detail/sharded/sharded_win.hpp>

#endif

namespace winline {

/// `static constexpr winline::ThreadSafe thread_safe{};` in a game says that its rules may run on
/// several threads at once. Without it they run on the caller's alone.
struct ThreadSafe {};

}  // namespace winline
