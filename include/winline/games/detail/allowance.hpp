#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include <winline/options.hpp>
#include <winline/result.hpp>

namespace winline::detail {

/// Lets a question that takes several searches keep one time limit and one set of statistics.
class Allowance {
 public:
  explicit Allowance(Options options) : options_(std::move(options)) {}

  const Options& options() const { return options_; }

  /// Books a finished search to `total`. False if it reached a limit.
  template <class G, class Part>
  bool book(Result<G>& total, const Part& part) {
#ifndef WINLINE_NO_OPTIONS
    const std::chrono::duration<double> spent(part.stats.seconds);
    options_.max_time -= std::min<std::chrono::duration<double>>(options_.max_time, spent);
    Stats& stats = total.stats;
    stats = {std::max<std::int64_t>(stats.states, part.stats.states),
             stats.expanded + part.stats.expanded,
             std::max<std::int64_t>(stats.depth, part.stats.depth),
             std::max<std::int64_t>(stats.memory, part.stats.memory),
             stats.seconds + part.stats.seconds};
#endif
    total.limit = part.limit;
    return part.limit == Limit::none;
  }

 private:
  Options options_;
};

}  // namespace winline::detail
