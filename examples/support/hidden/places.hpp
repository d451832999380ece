#pragma once

#include <cmath>
#include <cstdio>
#include <string>

#include <winline/io/strategy.hpp>
#include <winline/search/equilibrium.hpp>

#include "../judge.hpp"

namespace examples {

/// Zero has no sign.
inline std::string to_places(double number, int places) {
  const std::string text = fmt::format("{:.{}f}", number, places);
  return text.find_first_not_of("-0.") == text.npos ? fmt::format("{:.{}f}", 0.0, places) : text;
}

/// Prints a game's value, and under --explain its strategies. It closes the bounds until both round
/// alike, unless the value lies all but halfway between two answers.
template <class G>
void print_value(Judge& judge, const G& game, const typename G::State& start, int places) {
  const double unit = std::pow(10.0, -places);
  for (double tolerance = unit / 4;; tolerance /= 8) {
    const auto mix = judge.ask(
        [&](auto& options) { return winline::equilibrium(game, start, options, tolerance); });
    const double gap = mix.upper - mix.lower;
    const bool is_settled = to_places(mix.lower, places) == to_places(mix.upper, places);
    if (!is_settled && gap <= tolerance && gap > unit / 1000) continue;
    fmt::print("{}\n", to_places(mix.gain, places));
    if (gap > unit)
      fmt::print(stderr, "the payoffs are so large that this may be off by {:.1g}\n", gap);
    if (judge.flags().explain) fmt::print("{}\n", winline::strategy_table(mix));
    return;
  }
}

}  // namespace examples
