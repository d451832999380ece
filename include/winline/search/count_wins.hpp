#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/count.hpp>
#include <winline/search/find_win.hpp>

namespace winline {
namespace detail {

template <class G, class Number>
class CountQuestion {
 public:
  using Weight = Nothing;
  using Value = Count<Number>;
  using Tally = Value;
  using Answer = Ways<Number>;

  CountQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Answer answer(const Value& value) { return value.ways(); }
  static Nothing weigh(const State<G>& /*from*/, const Move<G>& /*move*/, const State<G>& /*to*/) {
    return {};
  }
  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value::one();
    return cannot_win(*game_, state) ? std::optional(Value{}) : std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn /*turn*/) { return {}; }
  static bool add(Tally& tally, Nothing /*weight*/, const Value& next, Id /*id*/) {
    tally.add(next);
    return false;
  }
  static Value finish(const Tally& tally, const State<G>& /*state*/) { return tally; }

  /// One can go round any number of times before taking an exit that wins.
  static void resolve(Component<Weight, Value>& component, Budget& /*budget*/) {
    bool wins = false;
    for (const Value& value : component.values) wins = wins || value.any();
    for (Id node = 0; wins && node < component.members; ++node) {
      component.values[node] = Value::infinite();
    }
  }

 private:
  const G* game_;
};

/// A count's memo has no room for moves, so a second search finds the line. It keeps to the states
/// that the memo has stored and not ruled out, so it hardly ever has to turn back.
template <class G, class Number>
struct CountedWins {
  using State = typename G::State;
  using Move = typename G::Move;
  const Memo<G, CountQuestion<G, Number>>* memo;

  void moves(const State& state, auto&& play) const {
    const auto play_if_winning = [&](const Move& move, const State& next) {
      const Count<Number>* count = memo->find(next);
      if (count != nullptr ? count->any() : memo->has_met(next)) play(move, next);
    };
    memo->game().moves(state, play_if_winning);
  }
  bool won(const State& state) const { return memo->game().won(state); }
  Identity<G> key(const State& state) const { return identity_of(memo->game(), state); }
};

template <class G, class Number>
CountResult<G, Number> ask_count(Memo<G, CountQuestion<G, Number>>& memo, const State<G>& start,
                                 const Options& options) {
  CountResult<G, Number> result;
  Budget budget(options, memo.meter());
  memo.search(start, budget, result);
  bool any = false;
  budget.run(result, [&] {
    const auto none = [](const State<G>& /*state*/, Id /*id*/) { return Count<Number>{}; };
    const Count<Number> count = memo.estimate(start, none);
    static_cast<Ways<Number>&>(result) = count.ways();
    any = count.any();
    if (!any) return;
    const Options room{.max_memory = memo.meter().room()};
    auto witness = find_win(CountedWins<G, Number>{&memo}, start, room);
    if (witness.limit != Limit::none) throw Stopped{witness.limit};
    result.line = std::move(witness.line);
  });
  conclude(result, any);
  return result;
}

}  // namespace detail

/// In how many ways can I win? Counts the sequences of moves that end in a won state, so two moves
/// to the same state are two ways. `Number` needs `Number(0)`, `Number(1)` and `+`.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
CountResult<G, Number> count_wins(const G& game, const typename G::State& start,
                                  const Options& options = {}) {
  detail::Memo<G, detail::CountQuestion<G, Number>> memo(game);
  return detail::ask_count(memo, start, options);
}

/// `count_wins` for many starts. `value(state)` is the `Ways` from that state.
template <detail::Puzzle G, detail::Countable Number = std::int64_t>
class CountSolver : public detail::Solver<G, detail::CountQuestion<G, Number>> {
 public:
  explicit CountSolver(G game) : CountSolver::Solver(std::move(game)) {}

  CountResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    return detail::ask_count(this->memo(), start, options);
  }
};

}  // namespace winline
