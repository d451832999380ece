#pragma once

// "This side can be sure of so much" as a game that is won or lost. A win in it has a finite proof,
// with moves that make progress, however many cycles the game has elsewhere.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/search/detail/alpha_beta/scores.hpp>
#include <winline/search/detail/alpha_beta/short_wins.hpp>

namespace winline::detail {

/// The side that claims is the player here. It has won once it has collected what it claimed, and
/// either play is over, or the game's bounds say that it can keep that.
template <class G>
struct Claims {
  struct State {
    typename G::State position;
    std::int64_t need = 0;  ///< what the side has still to gain
    std::int8_t sign = 1;   ///< 1 if it is the player, and -1 if not
    bool must_move = false;
  };
  using Move = typename G::Move;

  void moves(const State& state, auto&& play) const {
    const auto follow = [&](const Move& move, const typename G::State& next) {
      const std::int64_t gain = state.sign * gain_of(*game, state.position, move, next);
      play(move, State{next, bound_plus(-gain, state.need), state.sign});
    };
    detail::each_move(*game, state.position, follow);
  }
  bool opponent_turn(const State& state) const {
    return (turn_of(*game, state.position) == Turn::player) != (state.sign > 0);
  }
  bool won(const State& state) const {
    return !state.must_move && state.need <= 0 && bounds(state).low >= state.need;
  }
  bool lost(const State& state) const { return bounds(state).high < state.need; }
  auto key(const State& state) const {
    const int flags = (state.sign > 0 ? 2 : 0) + (state.must_move ? 1 : 0);
    if (state.need > infinity / 8 || state.need < -infinity / 8) give_up_alpha_beta();
    return std::pair(identity_of(*game, state.position), 4 * state.need + flags);
  }

  Interval bounds(const State& state) const {
    const Interval given = ForScore<G>::bounds(*game, state.position);
    return state.sign > 0 ? given : Interval{-given.high, -given.low};
  }

  const G* game;
};

template <class G>
struct ForClaim : ForWin<Claims<G>> {
  /// Such a search is short, and compiling its tuning would cost more than that gains. It stores
  /// every state, since its table is also read where nothing may be searched.
  static constexpr bool is_auxiliary = true;

  static std::int64_t without_moves(const State<Claims<G>>& state) {
    return state.need <= 0 ? 0 : -infinity;
  }
};

/// What a search for claims keeps from one question to the next.
template <class G>
struct ClaimTable {
  ClaimTable(const G& game, Meter& meter) : rules(Claims<G>{&game}), table(meter) {}

  Claims<G> rules;
  Transpositions<Identity<Claims<G>>> table;
  OrderTuner tuner;
};

/// Each of its members works for some expansions, and is called again until it has its answer.
template <class G>
class ClaimSearch {
  using Aim = ForClaim<G>;

 public:
  ClaimSearch(ClaimTable<G>& kept, Budget& budget)
      : kept_(kept), budget_(budget), short_wins_(kept.rules, kept.table, kept.tuner, budget) {
    kept.table.renew(budget.table_bytes() / 4);
  }

  /// The player claims the target, and the opponent that it is missed. They deepen in turn.
  Bound test(const Test<G>& test, std::int64_t credit) {
    while (credit > 0 && !(is_refuted(0) && is_refuted(1))) {
      const Claim claim = side_ == 0 ? Claim{test.state, test.target, 1}
                                     : Claim{test.state, bound_plus(1, -test.target), -1};
      if (!is_refuted(side_) && !short_wins_.step(claim, bounds_[side_], credit)) break;
      if (bounds_[side_].low != -infinity) return test.target - std::int64_t(side_);
      side_ = 1 - side_;
    }
    return std::nullopt;
  }

  /// Finds how soon a side can collect a `score`, which is the player's. True once it has.
  bool hurry(const State<G>& state, std::int64_t score, Turn side, std::int64_t credit) {
    const auto sign = std::int8_t(side == Turn::player ? 1 : -1);
    claim_ = Claim{state, sign * score, sign, true};
    while (credit > 0 && !bounds_[0].is_exact()) short_wins_.step(*claim_, bounds_[0], credit);
    return bounds_[0].is_exact() && !is_refuted(0);
  }

  /// After `hurry`: that side's quickest move, or the other's slowest.
  std::optional<StepOf<G>> best_step() {
    const auto test = [&](const Claim& claim, std::int64_t target) {
      return short_wins_.search.test(claim, target);
    };
    std::int64_t score = bounds_[0].low;
    const auto step = detail::first_best_step<Aim>(kept_.rules, *claim_, score, test, budget_);
    if (!step) return std::nullopt;
    return StepOf<G>{step->move, step->state.position};
  }

 private:
  using Claim = State<Claims<G>>;

  bool is_refuted(std::size_t side) const { return bounds_[side].high == -infinity; }

  ClaimTable<G>& kept_;
  Budget& budget_;
  ShortWins<Aim> short_wins_;
  std::array<Interval, 2> bounds_{Interval{.high = 0}, Interval{.high = 0}};
  std::size_t side_ = 0;
  std::optional<Claim> claim_;
};

}  // namespace winline::detail
