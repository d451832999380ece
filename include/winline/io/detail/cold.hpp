#pragma once

// Marks code that puts values into text. Such code is mostly calls, so inlining them gains little,
// but would take the compiler longer than it takes over the search.

#ifndef WINLINE_COLD
#define WINLINE_COLD [[gnu::cold, gnu::noinline]]
#endif
