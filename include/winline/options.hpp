#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

#include <winline/result.hpp>

namespace winline {

#ifdef WINLINE_NO_OPTIONS
/// The plain twin of the struct below: see detail/edition.hpp. Setting an option does not compile.
struct Options {
  static constexpr std::int64_t max_states = infinity;
  static constexpr std::int64_t max_memory = infinity;
  static constexpr std::int64_t threads = 1;
};
#else
/// Limits, alike in every search. Designated initializers must follow this order, so it is
/// permanent: new options go at the end.
struct Options {
  std::int64_t max_states = infinity;
  std::int64_t max_memory = infinity;  ///< in bytes
  std::int64_t threads = 1;            ///< at most; `Stats::threads` tells how many ran
  std::chrono::duration<double> max_time{static_cast<double>(infinity)};
  const std::atomic<bool>* stop = nullptr;  ///< may be set by any thread or a signal handler
  std::function<void(const Stats&)> progress = nullptr;  ///< called about 20 times a second
};
#endif

}  // namespace winline
