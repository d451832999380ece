#pragma once

// Chooses between the library's tuned types and the plain twins that a bundle is made of.
//
// The bundler defines WINLINE_SUBMISSION and, if the program still compiles with it,
// WINLINE_NO_OPTIONS too. That takes away the options and the statistics. Twins
// have the same interface and lie in the same header, and every build compiles both.

#include <version>

#include <winline/detail/numbers.hpp>

// A judge allows no threads and few system calls, and its processor may not be ours.
#ifdef WINLINE_SUBMISSION
#ifndef WINLINE_PORTABLE
#define WINLINE_PORTABLE
#endif
#define WINLINE_NO_THREADS
#elif defined(__GLIBCXX__) && !defined(_GLIBCXX_HAS_GTHREADS)  // some builds of MinGW
#define WINLINE_NO_THREADS
#endif

namespace winline {
struct Options;
}

namespace winline::detail {

#ifdef WINLINE_NO_THREADS
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

#ifdef WINLINE_SUBMISSION
/// False where short code matters more than fast code.
inline constexpr bool is_tuned = false;

template <class Key, class Value>
class StackStore;
template <class Key, class Value = Nothing>
using Store = StackStore<Key, Value>;

using Trail = class PlainTrail;

template <class G>
class PlainExpander;
template <class G>
using NewStateExpander = PlainExpander<G>;
#else
inline constexpr bool is_tuned = true;

template <class Key, class Value>
class BucketStore;
template <class Key, class Value = Nothing>
using Store = BucketStore<Key, Value>;

using Trail = class ByteTrail;

template <class G>
class SerialExpander;
template <class G>
using NewStateExpander = SerialExpander<G>;
#endif

/// False in a bundle that would rather be short than keep dense states in arrays.
#ifdef WINLINE_NO_TILES
inline constexpr bool has_tiles = false;
#else
inline constexpr bool has_tiles = true;
#endif

#ifdef WINLINE_NO_OPTIONS
/// False where no limit can be set, and nobody reads statistics or bounds. Statistics are then not
/// kept, so no answer may depend on them.
inline constexpr bool has_options = false;

using Meter = struct PlainMeter;
using Budget = class PlainBudget;
#else
inline constexpr bool has_options = true;

using Meter = class CountingMeter;
template <class Limits>
class BudgetUnder;
using Budget = BudgetUnder<Options>;
#endif

}  // namespace winline::detail
