#pragma once

// A `Crew` where there are threads, and else one member.

#include <cstddef>

#include <winline/detail/edition.hpp>
#include <winline/options.hpp>

#ifndef WINLINE_NO_THREADS
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

struct Hands : Crew {
  Hands(const Options& options, Stats& stats)
      : Crew(threads_of(options), &stats), size(threads_of(options)) {}

  std::size_t size;
};

}  // namespace winline::detail
#else
namespace winline::detail {

struct Hands {
  Hands(const Options& /*options*/, Stats& /*stats*/) {}
  static void run(const auto& job) { job(std::size_t{0}); }

  std::size_t size = 1;
};

}  // namespace winline::detail
#endif
