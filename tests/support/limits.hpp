#pragma once

// Lets a test of a search also run as a bundle without options would compile it.

#include <atomic>
#include <cstdint>

#include <winline/detail/edition.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>

/// Without options, a search has no limits and keeps no statistics.
using winline::detail::has_options;

inline winline::Stats stats_of([[maybe_unused]] const winline::SearchStatus& status) {
#ifdef WINLINE_NO_OPTIONS
  return {};
#else
  return status.stats;
#endif
}

struct Limits {
  std::int64_t max_states = winline::infinity;
  std::int64_t max_memory = winline::infinity;
  const std::atomic<bool>* stop = nullptr;

  operator winline::Options() const {  // NOLINT(*-explicit-*)
#ifdef WINLINE_NO_OPTIONS
    return {};
#else
    return {.max_states = max_states, .max_memory = max_memory, .stop = stop};
#endif
  }
};
