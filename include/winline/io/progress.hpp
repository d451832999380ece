#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/format.h>

#include <winline/detail/platform/terminal.hpp>
#include <winline/result.hpp>

namespace winline {
namespace detail {

inline std::string progress_text(const Stats& stats) {
  std::string text =
      fmt::format("{} states, {:.2f} million expanded a second, depth {}, {} MiB", stats.states,
                  double(stats.expanded) / stats.seconds / 1e6, stats.depth, stats.memory >> 20);
  if (is_finite(stats.lower) && is_finite(stats.upper))
    return text + fmt::format(", {} to {}", stats.lower, stats.upper);
  if (is_finite(stats.lower)) return text + fmt::format(", at least {}", stats.lower);
  if (is_finite(stats.upper)) return text + fmt::format(", at most {}", stats.upper);
  return text;
}

}  // namespace detail

/// One line of progress on standard error: `{.progress = std::ref(display)}`. It shows only on a
/// terminal, and only once a search has run for half a second.
class ProgressDisplay {
 public:
  ProgressDisplay() = default;
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { clear(); }

  void operator()(const Stats& stats) {
    if (!enabled_ || stats.seconds < quiet_seconds) return;
    const std::string text = detail::progress_text(stats);
    width_ = std::max<int>(width_, int(text.size()));
    overwrite(text.c_str());
  }

  /// Takes the line away, as before printing an answer.
  void clear() noexcept {
    if (width_ > 0) overwrite("");
    width_ = 0;
  }

 private:
  static constexpr double quiet_seconds = 0.5;

  // Unlike fmt::print, this cannot throw, and a display must not fail a search or a destructor.
  void overwrite(const char* text) const noexcept {
    static_cast<void>(std::fprintf(stderr, "%-*s\r", width_, text));
  }

  bool enabled_ = detail::is_terminal(stderr);
  int width_ = 0;
};

}  // namespace winline
