#pragma once

// Answers a live page's questions. The page starts three engines: one beside its script for the
// rules, one in a worker that solves, and one in a worker that guesses.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include <winline/io/detail/live/bridge.hpp>
#include <winline/io/detail/live/estimators.hpp>
#include <winline/io/detail/live/mixing.hpp>
#include <winline/io/detail/live/referee.hpp>
#include <winline/io/detail/live/solving.hpp>

namespace winline::detail::live {

template <class G, class Searched>
class OpenAdviser {
  using Guesser = std::conditional_t<IsPuzzle<Searched>, PuzzleEstimator<G, Searched>,
                                     MoveEstimator<G, Searched>>;

 public:
  using Scale = typename ExactAdviser<G, Searched>::Scale;

  OpenAdviser(const G& game, const State<G>& /*start*/, const Searched& searched)
      : game_(game), searched_(searched), solving_(game, searched) {}

  Advice solve(const Situation<G>& now, const Options& options) {
    return solving_.advise(now, options);
  }

  Advice guess(const Situation<G>& now, const Options& options, std::uint64_t seed) {
    if (!guesser_) guesser_.emplace(game_, searched_);
    const Advice advice = guesser_->advise(now, options, seed);
    if (advice.limit == Limit::memory) guesser_.reset();
    return advice;
  }

  /// Without what earlier questions have taught, which would make a weak opponent strong.
  Advice dabble(const Situation<G>& now, const Options& options, std::uint64_t seed) {
    return Guesser(game_, searched_).advise(now, options, seed);
  }

 private:
  const G& game_;
  const Searched& searched_;
  ExactAdviser<G, Searched> solving_;
  std::optional<Guesser> guesser_;
};

/// Nothing can be guessed in a game with secrets, as a search from the true state would cheat.
template <class G, class Searched>
class HiddenAdviser {
 public:
  using Scale = typename StrategyAdviser<G, Searched>::Scale;

  HiddenAdviser(const G& /*game*/, const State<G>& start, const Searched& searched)
      : mixing_(searched, start) {}

  Advice solve(const Situation<G>& now, const Options& options) {
    return mixing_.advise(now, options);
  }
  static Advice guess(const auto&... /*question*/) { return {}; }
  static Advice dabble(const auto&... /*question*/) { return {}; }

 private:
  StrategyAdviser<G, Searched> mixing_;
};

template <class G, class Searched>
class Engine final : public Answerer {
  using Counsel =
      std::conditional_t<HasView<G>, HiddenAdviser<G, Searched>, OpenAdviser<G, Searched>>;

 public:
  Engine(const G& game, const State<G>& start, const Searched& searched, const PageOptions& options)
      : options_(options), referee_(game, start), counsel_(game, start, searched) {}

 private:
  /// For the solver, unless the author sets a limit. A phone allows a page little more.
  static constexpr std::int64_t default_memory = std::int64_t{512} << 20;

  std::string answer(const Request& request) override {
    if (request.question == "info")
      return info_json(options_, Words<G, typename Counsel::Scale>::legend(), cast_of<G>);
    const Situation<G>& now = referee_.follow(request.path);
    if (request.question == "position") return referee_.describe(now);

    Options limits{options_.limits.max_states, options_.limits.max_memory};
    if (limits.max_memory == infinity) limits.max_memory = default_memory;
    limits.max_time = std::chrono::duration<double>(request.effort);
    if (request.question == "solve") {
      limits.progress = [](const Stats& stats) {
        show_progress(stats.states > stats.expanded ? stats.states : stats.expanded);
      };
      return counsel_.solve(now, limits).json();
    }
    limits.max_memory /= 4;
    if (request.question == "guess") return counsel_.guess(now, limits, request.seed).json();
    limits.max_time = std::chrono::seconds(1);
    limits.max_states = std::int64_t(request.effort);
    return counsel_.dabble(now, limits, request.seed).json();
  }

  const PageOptions& options_;
  Referee<G> referee_;
  Counsel counsel_;
};

}  // namespace winline::detail::live
