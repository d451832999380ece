#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/longest_paths.hpp>
#include <winline/search/detail/memo/lines.hpp>

namespace winline::detail {

/// Does a state lead to a loop that gains?
template <class G>
class LoopQuestion {
 public:
  using Weight = std::int64_t;
  using Value = bool;
  struct Tally {
    bool loops = false;
    Weight most = -infinity;  ///< that a move gains

    bool is_decided() const { return loops; }
  };
  static constexpr bool chooses = true, ends_at_first = true;

  LoopQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return gain_of(*game_, from, move, to);
  }
  std::optional<bool> leaf(const State<G>& state) const {
    return is_over(*game_, state) ? std::optional(false) : std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/) { return {}; }
  static bool add(Tally& tally, Weight gain, bool loops) {
    tally.loops = tally.loops || loops;
    return std::exchange(tally.most, std::max<Weight>(tally.most, gain)) < gain || loops;
  }
  static bool finish(Tally tally, const State<G>& /*state*/) { return tally.loops; }
  static bool has_best_move(bool loops) { return loops; }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    Array<Weight> totals(budget.meter(), component.members, 0);
    totals.extend(component.graph.size(), -infinity);
    Array<Id> next(budget.meter(), component.members, no_id);
    Array<Id>& choices = component.choices;
    Id on_cycle = LongestPaths(component.graph, totals, next, budget).find_cycle();
    if (on_cycle == no_id) return;
    for (; choices[on_cycle] == no_id; on_cycle = next[on_cycle])
      choices[on_cycle] = next[on_cycle];
    const auto goal = [&](Id node) { return node < choices.size() && choices[node] != no_id; };
    const Array<Route> routes = attract(component.graph, budget, goal, nobody, any_edge);
    for (Id node = 0; node < component.members; ++node) {
      if (choices[node] == no_id) choices[node] = routes[node].next;
      component.values[node] = choices[node] != no_id;
    }
  }

 private:
  const G* game_;
};

/// Moves to `loop` the end of a line whose last state has come up before. Returns that part's gain.
template <class G>
std::int64_t split_off_loop(const G& game, const State<G>& start, Line<G>& line, Line<G>& loop) {
  const auto before = [&](std::size_t step) -> const State<G>& {
    return step == 0 ? start : line[step - 1].state;
  };
  const Identity<G> repeated = identity_of(game, line.back().state);
  std::int64_t gain = 0;
  std::size_t entry = line.size();
  do {
    --entry;
    gain = plus(gain_of(game, before(entry), line[entry].move, line[entry].state), gain);
  } while (identity_of(game, before(entry)) != repeated);
  loop.assign(line.begin() + std::ptrdiff_t(entry), line.end());
  line.erase(line.begin() + std::ptrdiff_t(entry), line.end());
  return gain;
}

}  // namespace winline::detail

namespace winline {

/// On a win, `line` is the lead-in, and `loop` goes from its end back to the same state.
template <Game G>
struct LoopResult : Result<G> {
  Line<G> loop;
  std::int64_t gain = 0;  ///< of one round of the loop

  friend void winline_print(const LoopResult& result, auto& out) {
    if (result.verdict == Verdict::win) out << ", gain " << result.gain;
    if (!result.loop.empty()) out.after_line() << "\nthen for ever:\n" << result.loop;
  }
};

namespace detail {

template <class G>
concept ScoredSolitaire = InPlainSight<G> && require_solitaire<G>() && require_gain<G>();

}  // namespace detail

/// Can I gain for ever? Looks in each strongly connected component for a loop whose gains sum to
/// more than 0.
template <detail::ScoredSolitaire G>
LoopResult<G> find_loop(const G& game, const typename G::State& start,
                        const Options& options = {}) {
  LoopResult<G> result;
  detail::Memo<G, detail::LoopQuestion<G>> memo(game);
  detail::Budget budget(options, memo.meter);
  budget.run(result, [&] {
    memo.search(start, budget);
    Line<G> line = detail::line_from(memo, start, budget);
    if (!line.empty()) result.gain = detail::split_off_loop(game, start, line, result.loop);
    result.line = std::move(line);
  });
  detail::conclude(result, !result.loop.empty());
  return result;
}

}  // namespace winline
