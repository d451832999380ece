#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

/// What the memo computes: a `Value` for each state, from those of its successors.
template <class Ask, class G>
concept Question = std::constructible_from<Ask, const G&, Meter&> &&
                   requires(Ask& question, const State<G>& state, typename Ask::Tally& tally,
                            const typename Ask::Weight& weight, const typename Ask::Value& value) {
                     // The value of a state that needs no search.
                     { question.leaf(state) } -> std::same_as<std::optional<typename Ask::Value>>;
                     // A tally is a value in the making.
                     { question.begin(state) } -> std::same_as<typename Ask::Tally>;
                     // Takes in a successor, and the `Weight` of the move there. True if that is
                     // the best so far.
                     { question.add(tally, weight, value) } -> std::same_as<bool>;
                     { question.finish(tally, state) } -> std::same_as<typename Ask::Value>;
                   };

// A question may also do any of the following.

/// Has best moves.
template <class Ask>
concept Chooses = Ask::chooses;

/// Gives the same value in whatever order the successors are added.
template <class Ask>
concept Commutes = Ask::commutes;

/// Calls `follow(next, weight)` for each successor itself, in place of the game's `moves`.
template <class Ask>
concept ListsSuccessors = Ask::lists_successors;

/// Passes over a successor that cannot matter.
template <class Ask, class G>
concept Prunes =
    requires(const Ask& question, typename Ask::Tally& tally, const typename Ask::Weight& weight,
             const State<G>& next) { question.skips(tally, weight, next); };

/// Has a bound that lets it look only where best play may go: see bounded_search.hpp.
template <class Ask>
concept IsBounded = Ask::is_bounded;

/// Takes in a move from a state to itself, as `add` takes others.
template <class Ask>
concept TakesSelfLoops =
    requires(Ask& question, typename Ask::Tally& tally, const typename Ask::Weight& weight) {
      question.add_self_loop(tally, weight);
    };

/// Solves states that depend on each other in cycles. Without this, they get an empty value.
template <class Ask>
concept ResolvesCycles =
    requires(Ask& question, Component<typename Ask::Weight, typename Ask::Value>& component,
             Budget& budget) { question.resolve(component, budget); };

/// Wants the states of a component in the order of their keys, and not as the walk has met them.
template <class Ask>
concept SortsComponents = Ask::sorts_components;

/// Says that a decided state decides every state on the way back to the start.
template <class Ask>
concept EndsAtFirst = Ask::ends_at_first;

/// Lets the walk take turns with another search: it pauses when `ration` steps are used up.
template <class Ask>
concept IsRationed = requires(Ask& question) { --question.ration; };

/// Makes a question so, for a memo that is part of another search. All of its work is then in the
/// walk, and `max_states` limits the expansions of both searches together.
template <class Ask>
struct Rationed : Ask {
  using Ask::Ask;
  static constexpr bool is_part = true, can_share = false, can_forget = false, is_bounded = false;
  std::int64_t ration = infinity;
};

/// In steps of such a memo: what is always worth spending on a game, in case that is all of it.
inline constexpr std::int64_t small_game = 4096;

template <class Ask>
concept IsPartOfASearch = Ask::is_part;

/// Has the same value whenever it is asked, so that passing states can be forgotten.
template <class Ask, class G>
concept Forgets = HasPassing<G> && Ask::can_forget;

/// Can tell a value from that of the state with the sides swapped: see mirror.hpp.
template <class Ask>
concept Mirrors = Ask::mirrors;

/// Has no state of its own and looks at every successor, so that threads can share the work.
template <class Ask, class G>
concept CanShare =
    IsThreadSafe<G> && Ask::can_share && !Prunes<Ask, G> && !IsBounded<Ask> && !Mirrors<Ask>;

/// Has best moves that the values alone may not show.
template <class Ask, class G>
concept KeepsChoices =
    !IsAcyclic<G> || IsBounded<Ask> || requires(typename Ask::Tally tally) { tally.is_decided(); };

/// Whether the successors that a tally does not hold yet cannot matter.
template <class Tally>
bool is_decided([[maybe_unused]] const Tally& tally) {
  if constexpr (requires { tally.is_decided(); }) return tally.is_decided();
  return false;
}

/// Whether a tally has taken in a move to its own state that only `resolve` can value.
template <class Tally>
bool needs_resolving([[maybe_unused]] const Tally& tally) {
  if constexpr (requires { tally.needs_resolving(); }) return tally.needs_resolving();
  return false;
}

template <class G, class Ask>
typename Ask::Weight weight_of([[maybe_unused]] const Ask& question,
                               [[maybe_unused]] const State<G>& from,
                               [[maybe_unused]] const Move<G>& move,
                               [[maybe_unused]] const State<G>& to,
                               [[maybe_unused]] const auto&... odds) {
  if constexpr (std::same_as<typename Ask::Weight, Nothing>) {
    return {};
  } else if constexpr (requires { question.weigh(from, move, to, odds...); }) {
    return question.weigh(from, move, to, odds...);
  } else {
    return question.weigh(from, move, to);
  }
}

/// Calls `follow(next, weight)` for each successor, as the question sees them.
template <class G, class Ask, class Follow>
void each_successor([[maybe_unused]] const G& game, const Ask& question, const State<G>& state,
                    [[maybe_unused]] typename Ask::Tally& tally, const Budget& budget,
                    Follow follow) {
  if constexpr (ListsSuccessors<Ask>) {
    question.list(state, tally, budget, follow);
  } else {
    budget.list_moves(game, state,
                      [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
                        follow(next, detail::weight_of<G>(question, state, move, next, odds...));
                      });
  }
}

}  // namespace winline::detail
