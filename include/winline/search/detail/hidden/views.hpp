#pragma once

// What equilibrium reads of a game beyond the common hooks, and what it remembers of it.

#include <cfloat>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/hidden/stage.hpp>

namespace winline::detail::hidden {

template <class G>
using ViewOf =
    std::remove_cvref_t<decltype(std::declval<const G&>().view(std::declval<const State<G>&>()))>;

template <class G>
constexpr bool require_view() {
  // clang-format off
  static_assert(HasView<G>, "winline: this search needs `auto view(const State&) const` in the game, which returns all that the side to move knows");
  if constexpr (HasView<G>) {
    static_assert(Plain<ViewOf<G>>, "winline: view() may return what a key may hold: integers, enums, std::string, ordered standard containers and plain structs, but no pointers, string literals or floating-point numbers");
  }
  // clang-format on
  return true;
}

template <class G>
constexpr bool require_payoff() {
  static_assert(HasGain<G> || HasWon<G> || HasLost<G>,
                "winline: this search needs a payoff: add gain(), or won() and lost()");
  return true;
}

/// A game in which a side may not see everything.
template <class G>
concept WithView = Game<G> && require_view<G>() && require_payoff<G>() && require_copyable<G>();

inline constexpr auto is_common_knowledge = []<class G>(const G& game, const State<G>& state) {
  if constexpr (HasCommonKnowledge<G>) return bool{game.common_knowledge(state)};
  return false;
};

/// What the end of play is worth, beside the gains.
template <class G>
double prize_of([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& state) {
  if constexpr (HasGain<G>) return 0;
  return is_won(game, state) ? 1 : is_lost(game, state) ? -1 : 0;
}

/// A move's gain as a double, and what the conversion may have lost.
template <class G>
Sum gain_as_sum([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& from,
                [[maybe_unused]] const Move<G>& move, [[maybe_unused]] const State<G>& to) {
  if constexpr (HasGain<G>) {
    using Gain = std::remove_cvref_t<decltype(game.gain(from, move, to))>;
    const double gain = rounded(static_cast<double>(game.gain(from, move, to)));
    if (!std::integral<Gain> && !is_real(gain)) throw RulesError("gain() must be a finite number");
    constexpr bool fits = std::same_as<Gain, double> || std::same_as<Gain, float>;
    if (fits || (std::integral<Gain> && std::abs(gain) < 0x1p53)) return {gain, 0};
    // A fraction's conversion rounds two numbers and their quotient.
    return {gain, rounded(std::abs(gain) * (2 * DBL_EPSILON)) + DBL_MIN};
  }
  return {};
}

/// Every view and stage that has been read, with the strategies and values found for them.
template <class G>
struct Views {
  struct View {
    State<G> state;  ///< the first that had it
    Id trace;        ///< of the line to that state
    Id stage;
    Id parent, first;  ///< sequences of that stage
    Id answer, moves;  ///< its range in `moves` and `answers`
  };
  struct Known {
    State<G> state;  ///< the first with its key
    Id trace = no_id;
    StageValue value{0, 0, no_id};
  };
  /// Whether `key` may merge two states of common knowledge, which are then twins.
  static constexpr bool may_have_twins = HasKey<G> && HasCommonKnowledge<G>;

  auto stage_key(const G& game, const State<G>& state) const {
    if constexpr (may_have_twins && Plain<State<G>>) {
      return detail::pack(std::pair(identity_of(game, state),
                                    keeps_twins_apart ? std::optional(state) : std::nullopt));
    } else {
      return identity_of(game, state);
    }
  }
  using StageKey = std::conditional_t<
      may_have_twins && Plain<State<G>>,
      Packed<std::pair<Identity<G>,
                       std::optional<std::conditional_t<Plain<State<G>>, State<G>, int>>>>,
      Identity<G>>;

  /// Twins that are kept apart may share a view. All but the first have it under their own stage.
  static auto view_key(const G& game, const State<G>& state, [[maybe_unused]] Id stage = no_id) {
    if constexpr (may_have_twins) {
      return detail::pack(std::pair<ViewOf<G>, Id>(game.view(state), stage));
    } else {
      return detail::pack(game.view(state));
    }
  }
  using Table =
      Store<Packed<std::conditional_t<may_have_twins, std::pair<ViewOf<G>, Id>, ViewOf<G>>>, View>;

  explicit Views(Meter& meter)
      : sides(for_each_side<Table>(meter)), stages(meter), moves(meter), answers(meter) {}

  static std::size_t side_of(const G& game, const State<G>& state) {
    return turn_of(game, state) == Turn::opponent ? 1 : 0;
  }

  /// The view of the side to move, if it has been read.
  const View* find(const G& game, const State<G>& state, Id stage = no_id) const {
    const Table& table = sides[side_of(game, state)];
    Id id = table.find(view_key(game, state, stage));
    if (id == no_id && stage != no_id) id = table.find(view_key(game, state));
    return id == no_id ? nullptr : &table[id];
  }

  Sides<Table> sides;
  Store<StageKey, Known> stages;
  Array<Move<G>> moves;
  Array<double> answers;  ///< the odds of each of `moves`
  std::int64_t histories = 0;
  bool keeps_twins_apart = false;
  bool has_twins = false;  ///< whether `key` has merged different states of common knowledge
};

}  // namespace winline::detail::hidden
