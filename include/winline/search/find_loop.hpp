#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/gaining_cycle.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline {

/// On a win, `line` is the lead-in, and `loop` goes from its end back to the same state.
template <Game G>
struct LoopResult : Result<G> {
  Line<G> loop;
  std::int64_t gain = 0;  ///< of one round of the loop
};

namespace detail {

template <class G>
class LoopQuestion {
 public:
  using Weight = std::int64_t;
  struct Value {
    Id next = no_id;  ///< set exactly in the states that lead to a gaining loop
  };
  using Tally = Value;
  static constexpr bool ends_at_first = true;

  LoopQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return gain_of(*game_, from, move, to);
  }
  Weight price(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return -weigh(from, move, to);
  }
  std::optional<Value> leaf(const State<G>& state) const {
    return is_over(*game_, state) ? std::optional(Value{}) : std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn /*turn*/) { return {}; }
  static bool add(Tally& tally, Weight /*gain*/, Value next, Id id) {
    if (next.next != no_id) tally.next = id;
    return tally.next != no_id;
  }
  static Value finish(Tally tally, const State<G>& /*state*/) { return tally; }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    const Array<Id> cycle = gaining_cycle(component.graph, component.members, budget);
    if (cycle.empty()) return;
    const auto on_cycle = [&](Id node) { return node < cycle.size() && cycle[node] != no_id; };
    const Array<Route> routes = attract(
        component.graph, budget, [&](Id node) { return goal_if(on_cycle(node)); }, nobody,
        any_edge);
    for (Id node = 0; node < component.members; ++node) {
      component.values[node].next =
          component.id_of(on_cycle(node) ? cycle[node] : routes[node].next);
    }
  }

 private:
  const G* game_;
};

template <class G>
concept ScoredSolitaire = Scored<G> && require_solitaire<G>();

}  // namespace detail

/// Can I gain for ever? Looks in each strongly connected component for a loop whose gains sum to
/// more than 0.
template <detail::ScoredSolitaire G>
LoopResult<G> find_loop(const G& game, const typename G::State& start,
                        const Options& options = {}) {
  using namespace detail;
  Memo<G, LoopQuestion<G>> memo(game);
  LoopResult<G> result;
  Budget budget(options, memo.meter());
  memo.search(start, budget, result);
  if (result.limit != Limit::none) return result;
  budget.run(result, [&] {
    Line<G> line = memo.line_from(start);
    if (line.empty()) return;
    const auto before = [&](std::size_t step) -> const State<G>& {
      return step == 0 ? start : line[step - 1].state;
    };
    const Identity<G> repeated = identity_of(game, line.back().state);
    std::size_t entry = line.size();
    do {
      --entry;
      result.gain =
          plus(gain_of(game, before(entry), line[entry].move, line[entry].state), result.gain);
    } while (identity_of(game, before(entry)) != repeated);
    result.loop.assign(line.begin() + std::ptrdiff_t(entry), line.end());
    line.erase(line.begin() + std::ptrdiff_t(entry), line.end());
    result.line = std::move(line);
  });
  conclude(result, !result.loop.empty());
  return result;
}

}  // namespace winline
