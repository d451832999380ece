#pragma once

// Including this lets shortest_win and explore honour `Options::threads`.

#include <version>

// Some builds of MinGW have no std::thread, and a judge allows none.
#ifndef WINLINE_SUBMISSION
#if !defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS)
#include <winline/search/detail/breadth/sharded_expander.hpp>
#endif
#endif
