#pragma once

// States are the same if their fields are. A state's own `==` that says otherwise shows that the
// author means another game.

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include <winline/detail/rules/moves.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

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

}  // namespace winline::detail
