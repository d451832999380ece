#pragma once

// Answers a live page's questions. The page starts three engines: one beside its script for the
// rules, one in a worker that solves, and one in a worker that guesses.

#include <chrono>
#include <cstdint>
#include <string>
#include <type_traits>

#include <winline/io/detail/live/advisers.hpp>
#include <winline/io/detail/live/bridge.hpp>
#include <winline/io/detail/live/referee.hpp>

namespace winline::detail::live {

template <class G, class Searched>
class Engine final : public Answerer {
  using Adviser =
      std::conditional_t<HasView<G>, HiddenAdviser<G, Searched>, OpenAdviser<G, Searched>>;

 public:
  Engine(const G& game, const State<G>& start, const Searched& searched, const PageOptions& options)
      : options_(options), referee_(game, start), adviser_(game, start, searched) {}

 private:
  /// The solver gets this unless the author sets a limit. A phone allows a page little more.
  static constexpr std::int64_t default_memory = std::int64_t{512} << 20;
  /// The engine that guesses runs beside the one that solves, so it gets only a part as much.
  static constexpr std::int64_t guess_memory_divisor = 4;

  std::string answer(const Request& request) override {
    if (request.question == "info")
      return info_json(options_, Words<G, typename Adviser::Scale>::legend(), participants_of<G>);
    const Situation<G>& now = referee_.follow(request.path);
    if (request.question == "position") return referee_.describe(now);

    Options limits{options_.limits.max_states, options_.limits.max_memory};
    if (limits.max_memory == infinity) limits.max_memory = default_memory;
    limits.max_time = std::chrono::duration<double>(request.effort);
    if (request.question == "solve") {
      limits.progress = [](const Stats& stats) {
        show_progress(stats.states > stats.expanded ? stats.states : stats.expanded);
      };
      return adviser_.solve(now, limits).json();
    }
    limits.max_memory /= guess_memory_divisor;
    if (request.question == "guess") return adviser_.guess(now, limits, request.seed).json();
    limits.max_time = std::chrono::seconds(1);
    limits.max_states = std::int64_t(request.effort);
    return adviser_.guess_afresh(now, limits, request.seed).json();
  }

  const PageOptions& options_;
  Referee<G> referee_;
  Adviser adviser_;
};

}  // namespace winline::detail::live
