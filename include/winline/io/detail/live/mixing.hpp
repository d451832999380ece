#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <winline/io/detail/live/advice.hpp>
#include <winline/search/equilibrium.hpp>

namespace winline::detail::live {

/// In a game with secrets: how often to make each move. That depends on the mover's view alone,
/// whereas the value of a state would give the secrets away.
template <class G, class Searched>
class StrategyAdviser {
 public:
  struct Scale : PlainScale<double> {
    static constexpr Legend legend{"strategy", HasGain<G> ? "gain" : "",
                                   "how often the best strategy makes that move"};
  };

  StrategyAdviser(const Searched& searched, const State<G>& start)
      : searched_(searched), start_(start) {}

  Advice advise(const Situation<G>& now, const Options& options) {
    constexpr double tolerance = 1e-4;  // a visitor would need millions of games to notice more
    // Each search starts afresh, so only a longer one can do better.
    if (!mix_ || (mix_->limit == Limit::time && options.max_time > longest_)) {
      mix_ = winline::equilibrium(searched_, start_, options, tolerance);
      longest_ = options.max_time;
    }
    Advice advice{mix_->limit};
    const std::vector<double> odds = mix_->strategy(now.state);
    const bool has_strategy = mix_->limit == Limit::none || mix_->iterations > 0;
    if (!has_strategy || odds.size() != now.steps.size()) return advice;
    advice.rating = {"", Tone::plain};
    advice.is_proved = mix_->limit == Limit::none;
    if (!odds.empty()) advice.choice = std::ranges::max_element(odds) - odds.begin();
    for (const double share : odds) {
      const std::string text = joined({std::int64_t(std::lround(100 * share)), "%"});
      advice.moves.push_back({{text, Tone::plain, share}, false, share});
    }
    return advice;
  }

 private:
  const Searched& searched_;
  const State<G>& start_;
  std::optional<MixedResult<Searched>> mix_;
  decltype(Options::max_time) longest_{};
};

}  // namespace winline::detail::live
