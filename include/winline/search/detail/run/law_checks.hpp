#pragma once

// The laws of the rules that every search checks as it goes.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <winline/detail/rules/moves.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

// States are the same if their fields are. A state's own `==` that says otherwise shows that the
// author means another game.

template <class G>
concept HasOwnEquality =
    !HasKey<G> && (kind_of<State<G>> == Kind::record || kind_of<State<G>> == Kind::listed) &&
    std::equality_comparable<State<G>>;

/// Compares the states nearest to the start with each other. `list(state, meet)` calls `meet(next)`
/// for each successor.
template <class G, class List>
[[gnu::noinline]] void compare_first_states(const State<G>& start, const Budget& budget,
                                            List list) {
  constexpr std::size_t most_arrivals = 256, most_states = 96;
  struct Enough {};
  std::vector<std::pair<State<G>, Packed<State<G>>>> met;
  std::size_t arrivals = 0;
  bool disagrees = false;
  const auto meet = [&](const State<G>& state) {
    auto fields = detail::pack(state);
    bool is_new = true;
    for (std::size_t i = 0; is_new && !disagrees && i < met.size(); ++i) {
      is_new = met[i].second != fields;
      disagrees = bool(met[i].first == state) == is_new;
    }
    if (is_new) met.emplace_back(state, std::move(fields));
    if (disagrees || ++arrivals == most_arrivals || met.size() == most_states) throw Enough{};
  };
  try {
    meet(start);
    for (std::size_t i = 0; i < met.size(); ++i) {
      budget.check_interruptions();
      list(State<G>(met[i].first), meet);  // a copy, as the vector may move
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): the search meets it again, if it matters
  }
  if (disagrees) {
    throw RulesError(
        "the state's operator== disagrees with its fields, by which winline tells states apart: "
        "add a key() that returns what counts");
  }
}

/// Every search calls this before it begins.
template <class G>
void check_equality([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& start,
                    [[maybe_unused]] const Budget& budget) {
  if constexpr (HasOwnEquality<G>) {
    detail::compare_first_states<G>(start, budget, [&](const State<G>& state, const auto& meet) {
      const auto play = [&](const Move<G>& /*move*/, const State<G>& next) { meet(next); };
      if (!is_over(game, state)) detail::each_move(game, state, play);
    });
  }
}

// A search trusts the game's bounds and keys. Where its own line shows that it should not have, the
// answer may be wrong, so it throws.

[[noreturn, gnu::cold, gnu::noinline]] inline void refute(const char* hook, const char* fact) {
  throw RulesError(std::string(hook) + "() breaks its law: on the line that the search found, " +
                   fact + "; check_rules shows where");
}

/// For a line that the search takes for a win.
template <class G>
void check_win([[maybe_unused]] const G& game, [[maybe_unused]] const Line<G>& line) {
  if constexpr (HasKey<G>) {
    if (!line.empty() && !is_won(game, line.back().state)) refute("key", "play ends without a win");
  }
}

/// The same for a search that reads `min_cost`.
template <class G>
void check_cheap_win(const G& game, [[maybe_unused]] const State<G>& start, const Line<G>& line) {
  detail::check_win(game, line);
  if constexpr (HasMinCost<G>) {
    std::int64_t left = 0;
    for (std::size_t step = line.size(); step-- > 0;) {
      const State<G>& from = step == 0 ? start : line[step - 1].state;
      left = finite_sum(left, cost_of(game, from, line[step].move, line[step].state));
      if (min_cost_of(game, from) > left) refute("min_cost", "a win costs less");
    }
  }
}

/// With `bounds_from_below`, the score is one that `min_gain` speaks of.
template <class G>
void check_score_line([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& start,
                      [[maybe_unused]] const auto& result,
                      [[maybe_unused]] bool bounds_from_below = true) {
  if constexpr (HasKey<G> || HasMaxGain<G> || HasMinGain<G>) {
    if (!result.finished()) return;
    std::int64_t left = result.score;
    const State<G>* from = &start;
    for (std::size_t step = 0; !is_over(game, *from); from = &result.line[step++].state) {
      if (max_gain_of(game, *from) < left) refute("max_gain", "more is gained");
      if (bounds_from_below && min_gain_of(game, *from) > left)
        refute("min_gain", "less is gained");
      if (step == result.line.size()) break;
      left = plus(-gain_of(game, *from, result.line[step].move, result.line[step].state), left);
    }
    if (left != 0 && is_finite(left))
      refute(HasKey<G> ? "key" : "max_gain() or min_gain", "the gains add up to another score");
  }
}

}  // namespace winline::detail
