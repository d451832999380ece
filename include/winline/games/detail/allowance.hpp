#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>

namespace winline::detail {

/// Lets a question that takes several searches keep one time limit and one set of statistics.
class Allowance {
 public:
  explicit Allowance(Options options) : options_(std::move(options)) {}

  const Options& options() const { return options_; }

  /// Adds a search's time and statistics to `total`. Returns false if it reached a limit.
  bool book(auto& total, const auto& part) {
    if constexpr (has_options) spend(options_, total.stats, part.stats);
    total.limit = part.limit;
    return part.finished();
  }

 private:
  template <class Limits>
  static void spend(Limits& options, Stats& total, const Stats& part) {
    const std::chrono::duration<double> spent(part.seconds);
    options.max_time -= std::min<std::chrono::duration<double>>(options.max_time, spent);
    total = {std::max<std::int64_t>(total.states, part.states),
             total.expanded + part.expanded,
             std::max<std::int64_t>(total.depth, part.depth),
             std::max<std::int64_t>(total.memory, part.memory),
             total.seconds + part.seconds,
             std::max<std::int64_t>(total.threads, part.threads)};
  }

  Options options_;
};

}  // namespace winline::detail
