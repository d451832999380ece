#pragma once

// How the total of a game with chance is spread. It needs fmt.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <winline/io/destination.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/tools/detail/play_flow.hpp>

namespace winline {

/// The figures are those of the games that end.
struct Distribution {
  struct Entry {
    double total;
    double chance;
  };

  std::vector<Entry> entries;  ///< from the least total to the greatest
  double left_over = 0;        ///< the chance of the games that were not followed to an end
  double mean = 0;
  double deviation = 0;  ///< the standard deviation
  double worst = 0;      ///< the greatest cost, or else the least total

  /// The least total that this `share` of the games do not exceed.
  double quantile(double share) const {
    const bool is_share = share >= 0 && share <= 1;
    if (entries.empty() || !is_share)
      throw std::invalid_argument(
          "winline: a quantile needs a game that ends, and a share from 0 to 1");
    constexpr double rounding = 1e-12;
    double missing = share * (1 - left_over) - rounding;
    for (const auto& [total, chance] : entries) {
      missing -= chance;
      if (missing <= 0) return total;
    }
    return entries.back().total;
  }
};

/// The distribution of the total cost or gain from `start`, while both sides make the best moves of
/// `solved`. After `win_chance` the total is 1 for a win. Throws `LimitError` if a limit stops it.
template <detail::SolvedByChance Solved>
Distribution distribution(const Solved& solved, const typename Solved::Game::State& start,
                          const Options& options = {}) {
  Distribution result;
  detail::Meter meter;
  detail::Budget budget(options, meter);
  detail::within_limits([&] {
    const detail::PlayFlow<Solved> flow(solved, start, true, budget);
    for (const auto& [total, chance] : flow.ends) result.entries.push_back({total, chance});
    result.left_over = flow.left_over;
  });
  if (result.entries.empty()) return result;
  double ended = 0, squares = 0;
  for (const auto& [total, chance] : result.entries) ended += chance;
  for (const auto& [total, chance] : result.entries) result.mean += total * chance / ended;
  for (const auto& [total, chance] : result.entries)
    squares += (total - result.mean) * (total - result.mean) * chance;
  result.deviation = std::sqrt(squares / ended);
  const bool is_cost = detail::payoff_of<Solved> == detail::Payoff::cost;
  result.worst = (is_cost ? result.entries.back() : result.entries.front()).total;
  return result;
}

/// A row for each total, with its chance.
inline void write_csv(const Destination& destination, const Distribution& distribution) {
  std::string text = "total,chance\r\n";
  for (const auto& [total, chance] : distribution.entries)
    text += fmt::format("{},{}\r\n", total, chance);
  detail::write_text(destination, text);
}

namespace detail {

/// The greatest whole number by whose multiples all totals differ, or else 0.
inline double step_of(const Distribution& spread) {
  std::int64_t step = 0;
  for (const auto& [total, chance] : spread.entries) {
    const double above = total - spread.entries.front().total;
    if (above != std::floor(above) || above > 0x1p53) return 0;
    step = std::gcd(step, std::int64_t(above));
  }
  return double(step);
}

/// Draws a histogram with bins of equal width. The last bin also takes a long, thin tail.
inline std::string chart_of(const Distribution& spread) {
  constexpr double most_bars = 12, tail = 0.001, longest_bar = 40;
  if (spread.entries.empty()) return "no game ends";
  const double low = spread.entries.front().total;
  const double range = spread.quantile(1 - tail) - low;
  const double step = step_of(spread);
  const double width = step > 0    ? step * std::ceil((range / step + 1) / most_bars)
                       : range > 0 ? range / (most_bars - 1)
                                   : 1;
  std::vector<double> bars(std::size_t(range / width) + 1);
  for (const auto& [total, chance] : spread.entries)
    bars[std::size_t(std::min<double>((total - low) / width, double(bars.size() - 1)))] += chance;

  std::string text = fmt::format("mean {:.4g}, deviation {:.4g}, median {:g}, worst {:g}",
                                 spread.mean, spread.deviation, spread.quantile(0.5), spread.worst);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const double from = low + double(i) * width;
    const double to = i + 1 == bars.size() ? spread.entries.back().total : from + width - step;
    const std::string totals =
        from < to ? fmt::format("{:g} to {:g}", from, to) : fmt::format("{:g}", from);
    const auto length = std::size_t(std::lround(longest_bar * bars[i] / (std::ranges::max)(bars)));
    text += fmt::format("\n{:>12} {:5.1f}%{}{}", totals, 100 * bars[i], length > 0 ? " " : "",
                        std::string(length, '#'));
  }
  if (spread.left_over > 0)
    text += fmt::format("\nnot followed to an end: {:.3g}", spread.left_over);
  return text;
}

}  // namespace detail
}  // namespace winline

template <>
struct fmt::formatter<winline::Distribution> : fmt::formatter<fmt::string_view> {
  auto format(const winline::Distribution& distribution, auto& context) const {
    return fmt::formatter<fmt::string_view>::format(winline::detail::chart_of(distribution),
                                                    context);
  }
};
