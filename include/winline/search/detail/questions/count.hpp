#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/run/count.hpp>
#include <winline/search/find_win.hpp>

namespace winline::detail {

template <class G, class Number>
class CountQuestion {
 public:
  using Weight = Nothing;
  using Value = Count<Number>;
  using Tally = Value;
  using Answer = Ways<Number>;
  static constexpr bool commutes = !std::is_floating_point_v<Number>, can_share = commutes;

  CountQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Answer answer(const Value& value) { return value.ways(); }
  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value::one();
    return cannot_win(*game_, state) ? std::optional(Value{}) : std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/) { return {}; }
  static bool add(Tally& tally, Nothing /*weight*/, const Value& next) {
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
  const Budget* budget;
  std::size_t* calls;

  void moves(const State& state, auto&& play) const {
    budget->check_line(++*calls / 2);  // once to find a step, and once to rebuild it
    const auto play_if_winning = [&](const Move& move, const State& next) {
      const Found found = memo->find(next);
      if (is_solved(found) ? memo->table.value(found).any() : found.word != WordRange::absent)
        play(move, next);
    };
    memo->game.moves(state, play_if_winning);
  }
  bool won(const State& state) const { return memo->game.won(state); }
  Identity<G> key(const State& state) const { return identity_of(memo->game, state); }
};

template <class G, class Number>
CountResult<G, Number> ask_count(Memo<G, CountQuestion<G, Number>>& memo, const State<G>& start,
                                 const Options& options) {
  CountResult<G, Number> result;
  Budget budget(options, memo.meter);
  budget.run(result, [&] { memo.search(start, budget); });
  bool any = false;
  budget.run(result, [&] {
    std::vector<Identity<G>> no_path;
    const auto none = [](const State<G>& /*state*/) { return Count<Number>{}; };
    const Count<Number> count = detail::estimate(memo, start, none, budget, no_path);
    static_cast<Ways<Number>&>(result) = count.ways();
    any = count.any();
    if (!any) return;
    std::size_t calls = 0;
    auto witness = find_win(CountedWins<G, Number>{&memo, &budget, &calls}, start, budget.room());
    if (!witness.finished()) throw Stopped{witness.limit};
    result.line = std::move(witness.line);
  });
  detail::require_count(result);
  conclude(result, any);
  return result;
}

}  // namespace winline::detail
