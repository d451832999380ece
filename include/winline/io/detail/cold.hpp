#pragma once

// Marks code that puts values into text. Such code is mostly calls, so inlining them gains little,
// but would take the compiler longer than it takes over the search.
//
// The attribute `cold` will not do: it spreads to the code after a call, and so to users' searches.

#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define WINLINE_COLD [[gnu::noinline, gnu::optimize("Os")]]
#else
#define WINLINE_COLD [[gnu::noinline]]
#endif
