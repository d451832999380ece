#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include <winline/game.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// What the memo computes: a `Value` for each state, from those of its successors.
template <class Ask, class G>
concept Question =
    std::constructible_from<Ask, const G&, Meter&> &&
    requires(Ask& question, const State<G>& state, typename Ask::Tally& tally,
             const typename Ask::Weight& weight, const typename Ask::Value& value, Id id) {
      // The value of a state that needs no search.
      { question.leaf(state) } -> std::same_as<std::optional<typename Ask::Value>>;
      // A tally is a value in the making.
      { question.begin(state, Turn{}) } -> std::same_as<typename Ask::Tally>;
      // Takes in a successor, and the `Weight` of the move there. True if the others cannot matter.
      { question.add(tally, weight, value, id) } -> std::same_as<bool>;
      { question.finish(tally, state) } -> std::same_as<typename Ask::Value>;
    };

// A question may also do any of the following.

/// Gives each move its weight. Without this, weights are empty.
template <class Ask, class G>
concept Weighs = requires(const Ask& question, const State<G>& state, const Move<G>& move) {
  question.weigh(state, move, state);
};

/// Calls `follow(next, weight)` for each successor itself, in place of the game's `moves`.
template <class Ask>
concept ListsSuccessors = Ask::lists_successors;

/// Keeps in its tally the `id` of the successor that best play goes to, or `no_id`.
template <class Ask>
concept Chooses = requires(typename Ask::Tally tally) { tally.choice; };

/// Of several moves to that successor, prefers the one of least price.
template <class Ask, class G>
concept Prices = requires(const Ask& question, const State<G>& state, const Move<G>& move) {
  question.price(state, move, state);
};

/// Passes over a successor that cannot matter.
template <class Ask, class G>
concept Prunes = requires(const Ask& question, const typename Ask::Tally& tally,
                          const typename Ask::Weight& weight,
                          const State<G>& next) { question.skips(tally, weight, next); };

/// Solves states that depend on each other in cycles. Without this, they get an empty value.
template <class Ask>
concept ResolvesCycles =
    requires(Ask& question, Component<typename Ask::Weight, typename Ask::Value>& component,
             Budget& budget) { question.resolve(component, budget); };

/// Has a class of its own that fills the memo's table, cycles included.
template <class Ask>
concept HasOwnWalk = requires { typename Ask::Walk; };

/// Says that a true from `add` decides every state on the way back to the start.
template <class Ask>
concept EndsAtFirst = Ask::ends_at_first;

/// Has the same value and choice whenever it is asked, so that passing states can be forgotten.
template <class Ask, class G>
concept Forgets = HasPassing<G> && Ask::can_forget;

/// Knows a bound on what a successor is worth, its `outlook`, tries the least first, and passes
/// over those that it `rules_out`.
template <class Ask, class G>
concept Foresees = requires(const Ask& question, const typename Ask::Weight& weight,
                            const State<G>& next) { question.least_after(weight, next); };

/// Can tell a value from that of the state with the sides swapped: see mirror.hpp.
template <class Ask>
concept Mirrors = Ask::mirrors;

/// Has no state of its own and looks at every successor, so that threads can share the work.
template <class Ask, class G>
concept CanShare =
    IsThreadSafe<G> && Ask::can_share && !Prunes<Ask, G> && !Foresees<Ask, G> && !Mirrors<Ask> &&
    std::is_trivially_copyable_v<typename Ask::Value> && std::is_trivially_copyable_v<Identity<G>>;

/// Calls `follow(next, weight)` for each successor, as the question sees them.
template <class G, class Ask, class Follow>
void each_successor([[maybe_unused]] const G& game, [[maybe_unused]] const Ask& question,
                    const State<G>& state, [[maybe_unused]] typename Ask::Tally& tally,
                    const Budget& budget, Follow follow) {
  if constexpr (ListsSuccessors<Ask>) {
    question.list(state, tally, budget, follow);
  } else {
    budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
      if constexpr (Weighs<Ask, G>) {
        follow(next, question.weigh(state, move, next));
      } else {
        follow(next, typename Ask::Weight{});
      }
    });
  }
}

}  // namespace winline::detail
