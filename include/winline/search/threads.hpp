#pragma once

// Including this lets the searches that can use threads honour `Options::threads`. Without it they
// all run on one.

#include <version>

#include <winline/detail/edition.hpp>

// Some builds of MinGW have no std::thread.
#if !defined(WINLINE_NO_THREADS) && (!defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS))
#include <winline/search/detail/best_first/shared_goal_search.hpp>
#include <winline/search/detail/depth/party.hpp>
#include <winline/search/detail/depth/shared_deepening.hpp>
#include <winline/search/detail/memo/shared_memo.hpp>
#include <winline/search/detail/sharded/sharded_census.hpp>
#include <winline/search/detail/sharded/sharded_win.hpp>

namespace winline::detail {
template <class G>
struct HasThreads {};
}  // namespace winline::detail
#endif
