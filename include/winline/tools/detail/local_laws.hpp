#pragma once

// The laws that can be checked by looking one move ahead.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/tools/detail/sample.hpp>

namespace winline::detail {

template <class G>
concept HasRealOdds = requires(const G& game, const State<G>& state, const Move<G>& move) {
  static_cast<double>(game.odds(state, move, state));
};

/// What a search sees of a state one move ahead, whatever the moves' names and order.
template <class G>
auto outlook_of(const G& game, const State<G>& state) {
  std::vector<std::tuple<Identity<G>, std::conditional_t<HasRealCost<G>, float, std::int64_t>,
                         std::int64_t, long long>>
      moves;
  std::vector<double> shares;
  if constexpr (HasChance<G> && !HasOdds<G>) shares = detail::chances_in(game, state);
  for (const auto& [move, next] : detail::options_in(game, state)) {
    long long billionths = shares.empty() ? 0 : std::llround(1e9 * shares.at(moves.size()));
    if constexpr (HasRealOdds<G>)
      billionths = std::llround(1e9 * detail::odds_of<double>(game, state, move, next));
    moves.emplace_back(identity_of(game, next), any_cost_of(game, state, move, next),
                       gain_of(game, state, move, next), billionths);
  }
  std::ranges::sort(moves);
  const Turn turn = moves.empty() ? Turn::player : turn_of(game, state);
  return std::tuple(is_won(game, state), is_lost(game, state), turn, moves);
}

/// The game with the two sides swapped, as far as `outlook_of` reads it.
template <class G>
struct Reflected {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const { game->moves(state, play); }
  bool won(const State& state) const { return is_lost(*game, state) && !is_won(*game, state); }
  bool lost(const State& state) const { return is_won(*game, state); }
  bool opponent_turn(const State& state) const { return turn_of(*game, state) == Turn::player; }
  bool chance_turn(const State& state) const { return turn_of(*game, state) == Turn::chance; }
  double odds(const State& from, const Move& move, const State& to) const
    requires HasRealOdds<G>
  {
    return double(game->odds(from, move, to));
  }
  Identity<G> key(const State& state) const {
    return identity_of(*game, game->sides_swapped(state));
  }
};

/// Whether `sides_swapped` gives a state with the same future for the other side. Costs and gains
/// do not count.
template <HasSidesAlike G>
bool has_like_twin(const G& game, const State<G>& state) {
  const auto chances_of = [](auto outlook) {
    auto& [won, lost, turn, moves] = outlook;
    lost = lost && !won;
    for (auto& move : moves) std::get<1>(move) = std::get<2>(move) = 0;
    std::ranges::sort(moves);
    return outlook;
  };
  const State<G> twin = game.sides_swapped(state);
  return identity_of(game, game.sides_swapped(twin)) == identity_of(game, state) &&
         chances_of(outlook_of(game, twin)) == chances_of(outlook_of(Reflected<G>{&game}, state));
}

template <class G>
bool has_sound_odds([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& state) {
  if constexpr (HasRealOdds<G>) {
    const Line<G> outcomes = detail::options_in(game, state);
    if (turn_of(game, state) != Turn::chance || outcomes.empty()) return true;
    double least = 1;
    double sum = 0;
    for (const auto& [move, next] : outcomes) {
      const auto odds = detail::odds_of<double>(game, state, move, next);
      least = std::min<double>(least, odds);
      sum += odds;
    }
    return are_sound_odds(least, sum);
  }
  return true;
}

template <HasResources G>
bool dominates(const G& game, const State<G>& rich, const State<G>& poor) {
  return detail::pack(game.key(rich)) == detail::pack(game.key(poor)) &&
         no_worse(game.resources(rich), game.resources(poor));
}

/// Can `rich` do whatever `poor` can, at no higher cost, and stay at least as rich? Where the
/// opponent or chance moves, it is the other way round: they can do no more to `rich`.
template <HasResources G>
bool keeps_up(const G& game, const State<G>& rich, const State<G>& poor) {
  if (is_won(game, rich) || is_won(game, poor)) return is_won(game, rich);
  const Line<G> rich_options = detail::options_in(game, rich);
  const Line<G> poor_options = detail::options_in(game, poor);
  if (poor_options.empty()) return true;
  if (rich_options.empty() || turn_of(game, rich) != turn_of(game, poor)) return false;
  const auto matches = [&](const StepOf<G>& a, const StepOf<G>& b) {
    return detail::dominates(game, a.state, b.state) &&
           any_cost_of(game, rich, a.move, a.state) <= any_cost_of(game, poor, b.move, b.state);
  };
  const bool chooses = turn_of(game, rich) == Turn::player;
  return std::ranges::all_of(chooses ? poor_options : rich_options, [&](const StepOf<G>& given) {
    return std::ranges::any_of(chooses ? rich_options : poor_options, [&](const StepOf<G>& reply) {
      return chooses ? matches(reply, given) : matches(given, reply);
    });
  });
}

/// Checks the laws that concern one state and its moves.
template <class G>
void check_state(RulesSample<G>& sample, Id id) {
  const G& game = sample.game;
  sample.expect_no_error(Law::declared_range, id, [&] { identity_of(game, sample.state(id)); });
  if (id >= sample.expanded()) return;
  if (sample.steps[id].empty()) {
    sample.expect_no_error(Law::odds, id, [&] { detail::options_in(game, sample.state(id)); });
    if (!sample.keeps(Law::odds)) return;
  }
  const auto same = [&](const StepOf<G>& a, const StepOf<G>& b) {
    if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
      if (!detail::same_move(a.move, b.move)) return false;
    }
    return detail::same_state(sample.bare, a.state, b.state);
  };
  if (!std::ranges::equal(sample.steps[id], detail::options_in(game, sample.state(id)), same)) {
    sample.add_violation(Law::stable_moves, "moves() gave different moves on two calls", id);
  }
  sample.expect_no_error(Law::cost, id, [&] {
    for (const auto& [move, next] : sample.steps[id])
      any_cost_of(game, sample.state(id), move, next);
  });
  if (!has_sound_odds(game, sample.state(id))) {
    sample.add_violation(Law::odds, "the odds() of the outcomes are below 0 or do not sum to 1",
                         id);
  }
  if constexpr (HasSidesAlike<G>) {
    if (sample.keeps(Law::sides) && !detail::has_like_twin(game, sample.state(id))) {
      sample.add_violation(Law::sides,
                           "sides_swapped() gives a state in which the sides fare otherwise", id);
      sample.report.violations.back().twin.emplace(game.sides_swapped(sample.state(id)));
    }
  }
}

/// Compares the state after each move with the first state that has its key.
template <class G>
void check_key(RulesSample<G>& sample) {
  const G& game = sample.game;
  std::map<Identity<G>, Id> first;
  for (Id id = 0; id < sample.size(); ++id) first.emplace(identity_of(game, sample.state(id)), id);
  for (Id from = 0; from < sample.expanded() && sample.keeps(Law::key); ++from) {
    for (const StepOf<G>& step : sample.steps[from]) {
      const Id twin = first.at(identity_of(game, step.state));
      if (twin >= sample.expanded() ||
          (Plain<State<G>> && detail::same_state(game, step.state, sample.state(twin))))
        continue;
      bool differs = false;
      sample.expect_no_error(Law::declared_range, from, [&] {
        differs = outlook_of(game, step.state) != outlook_of(game, sample.state(twin));
      });
      if (!differs) continue;
      sample.add_violation(Law::key, "key() merges two states with different futures", from, twin);
      sample.report.violations.back().line.push_back(step);
      break;
    }
  }
}

/// Compares each state with the first few that share its key.
template <class G>
void check_dominance(RulesSample<G>& sample) {
  const G& game = sample.game;
  constexpr std::size_t most_rivals = 64;
  std::map<Packed<KeyOrState<G>>, std::vector<Id>> by_key;
  for (Id id = 0; id < sample.expanded() && sample.keeps(Law::dominance); ++id) {
    std::vector<Id>& rivals = by_key[detail::pack(game.key(sample.state(id)))];
    for (const Id rival : rivals) {
      for (const auto& [rich, poor] : {std::pair(rival, id), std::pair(id, rival)}) {
        if (!detail::dominates(game, sample.state(rich), sample.state(poor)) ||
            detail::keeps_up(game, sample.state(rich), sample.state(poor)))
          continue;
        sample.add_violation(
            Law::dominance,
            "resources() ranks this state below the other, which cannot match its moves", poor,
            rich);
      }
    }
    if (rivals.size() < most_rivals) rivals.push_back(id);
  }
}

}  // namespace winline::detail
