#pragma once

// The naive twins of equilibrium and best_reply, for the games of hidden_games.hpp. They know
// nothing of sequences. `Number` is exact, and `exactly` converts to it.

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "hidden_games.hpp"

namespace hidden_games {
// NOLINTBEGIN(misc-no-recursion)

template <class Number>
using Matrix = std::vector<std::vector<Number>>;

/// The value of a matrix game for the side that picks a row, by the simplex method with Bland's
/// rule.
template <class Number>
Number matrix_value(Matrix<Number> table) {
  const Number zero(0), one(1), minus(-1);
  Number lift = zero;  // makes every entry 1 or more
  for (const auto& row : table) {
    for (const Number& entry : row) {
      if (entry + lift < one) lift = one + minus * entry;
    }
  }
  const std::size_t rows = table.size(), columns = table[0].size(), last = rows + columns;
  std::vector<std::size_t> basic;
  for (std::size_t row = 0; row < rows; ++row) {
    for (Number& entry : table[row]) entry = entry + lift;
    table[row].resize(last + 1, zero);
    table[row][columns + row] = table[row][last] = one;
    basic.push_back(columns + row);
  }
  table.emplace_back(columns, minus).resize(last + 1, zero);
  for (;;) {
    std::size_t in = 0, out = rows;
    while (in < last && !(table[rows][in] < zero)) ++in;
    if (in == last) return one / table[rows][last] + minus * lift;
    const auto rank = [&](std::size_t row) {
      return std::pair<Number, std::size_t>(table[row][last] / table[row][in], basic[row]);
    };
    for (std::size_t row = 0; row < rows; ++row) {
      if (zero < table[row][in] && (out == rows || rank(row) < rank(out))) out = row;
    }
    const Number pivot = table[out][in];
    for (Number& entry : table[out]) entry = entry / pivot;
    for (std::size_t row = 0; row <= rows; ++row) {
      const Number factor = minus * table[row][in];
      for (std::size_t i = 0; row != out && i <= last; ++i)
        table[row][i] = table[row][i] + factor * table[out][i];
    }
    basic[out] = in;
  }
}

template <class G, class Number, auto exactly>
class Naive {
 public:
  using State = Game::State;

  explicit Naive(const G& game) : game_(game) {}

  /// The value of the stage that opens here, from a table of all pure strategies. It gives up if a
  /// side has more than `most`.
  std::optional<Number> value(const State& start, std::size_t most) {
    if (const auto known = values_.find(start.node); known != values_.end()) return known->second;
    const std::vector<Pure> mine = pure_strategies({start}, Game::player, true);
    const std::vector<Pure> theirs = pure_strategies({start}, Game::opponent, true);
    if (mine.size() > most || theirs.size() > most) return std::nullopt;
    Matrix<Number> table;
    for (const Pure& row : mine) {
      table.emplace_back();
      for (Pure both : theirs) {
        both.insert(row.begin(), row.end());
        const std::optional<Number> payoff = play(start, both, most);
        if (!payoff) return std::nullopt;
        table.back().push_back(*payoff);
      }
    }
    return values_.emplace(start.node, matrix_value(table)).first->second;
  }

  /// What the player gains if `side` plays by `strategy(state)` and the other replies best.
  template <class Strategy>
  Number against_best_reply(const State& start, Game::Mover side, const Strategy& strategy) {
    return reply({{start, Number(1)}}, side, strategy);
  }

 private:
  using Pure = std::map<int, int>;  ///< a move for each view
  using Belief = std::vector<std::pair<State, Number>>;

  std::vector<State> successors(const State& state) const {
    std::vector<State> all;
    game_.moves(state, [&](int /*move*/, const State& next) { all.push_back(next); });
    return all;
  }
  Number gain(const State& from, std::size_t move, const State& to) const {
    if constexpr (winline::detail::HasGain<G>) return exactly(game_.gain(from, int(move), to));
    return Number(game_.at(to).ending);
  }
  std::vector<Number> in_proportion(const std::vector<double>& weights) const {
    Number total(0);
    for (const double weight : weights) total = total + exactly(weight);
    std::vector<Number> odds;
    odds.reserve(weights.size());
    for (const double weight : weights) odds.push_back(exactly(weight) / total);
    return odds;
  }
  std::vector<Number> chances(const State& state) const {
    std::vector<double> weights(game_.at(state).edges.size());
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = game_.edge_of(state, int(i)).weight;
    return in_proportion(weights);
  }

  /// For each view that `side` may come to next: each move, with each way to go on after it.
  std::vector<Pure> pure_strategies(std::vector<State> states, Game::Mover side, bool is_start) {
    constexpr std::size_t too_many = 1000;
    std::map<int, std::vector<State>> views;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const State state = states[i];
      if (game_.at(state).opens && (!is_start || i > 0)) continue;
      if (game_.at(state).mover == side) {
        views[game_.at(state).view].push_back(state);
      } else {
        for (const State& next : successors(state)) states.push_back(next);
      }
    }
    std::vector<Pure> all(1);
    for (const auto& [view, members] : views) {
      std::vector<Pure> more;
      for (std::size_t move = 0; move < successors(members[0]).size(); ++move) {
        std::vector<State> after;
        for (const State& member : members) after.push_back(successors(member)[move]);
        for (const Pure& later : pure_strategies(after, side, false)) {
          for (std::size_t i = 0; i < all.size() && more.size() < too_many; ++i) {
            more.push_back(all[i]);
            more.back().insert(later.begin(), later.end());
            more.back()[view] = int(move);
          }
        }
      }
      all = more;
    }
    return all;
  }

  std::optional<Number> play(const State& state, const Pure& both, std::size_t most) {
    const std::vector<State> nexts = successors(state);
    Number total(0);
    for (std::size_t move = 0; move < nexts.size(); ++move) {
      if (!game_.chance_turn(state) && both.at(game_.at(state).view) != int(move)) continue;
      const std::optional<Number> rest = game_.at(nexts[move]).opens
                                             ? value({nexts[move].node}, most)
                                             : play(nexts[move], both, most);
      if (!rest) return std::nullopt;
      const Number odds = game_.chance_turn(state) ? chances(state)[move] : Number(1);
      total = total + odds * (gain(state, move, nexts[move]) + *rest);
    }
    return total;
  }

  template <class Strategy>
  Number reply(Belief belief, Game::Mover side, const Strategy& strategy) {
    Number total(0);
    const auto follow = [&](const State& from, std::size_t move, const Number& odds, Belief& into) {
      const State to = successors(from)[move];
      Number earned = odds * gain(from, move, to);
      if (game_.at(to).opens) return Number(earned + odds * against_best_reply(to, side, strategy));
      if (!game_.at(to).edges.empty()) into.emplace_back(to, odds);
      return earned;
    };
    std::map<int, Belief> views;
    for (std::size_t i = 0; i < belief.size(); ++i) {
      const auto [state, reach] = belief[i];
      if (!game_.chance_turn(state) && game_.at(state).mover != side) {
        views[game_.at(state).view].push_back(belief[i]);
        continue;
      }
      const auto odds = game_.chance_turn(state) ? chances(state) : in_proportion(strategy(state));
      for (std::size_t move = 0; move < game_.at(state).edges.size(); ++move)
        total = total + follow(state, move, reach * odds.at(move), belief);
    }
    for (const auto& [view, members] : views) {
      std::optional<Number> best;
      for (std::size_t move = 0; move < game_.at(members[0].first).edges.size(); ++move) {
        Belief after;
        Number worth(0);
        for (const auto& [state, reach] : members)
          worth = worth + follow(state, move, reach, after);
        worth = worth + reply(after, side, strategy);
        if (!best || (side == Game::player ? worth < *best : *best < worth)) best = worth;
      }
      total = total + *best;
    }
    return total;
  }

  const G& game_;
  std::map<int, Number> values_;
};

// NOLINTEND(misc-no-recursion)

inline constexpr auto as_wide = [](double number) { return static_cast<long double>(number); };
/// For the rounding in a naive twin that is not exact.
inline constexpr double slack = 1e-12;

/// Whether a result's strategies hold its bounds against naive best replies.
template <class G, class Mix>
bool earns_its_bounds(const G& game, const Mix& mix) {
  Naive<G, long double, as_wide> naive(game);
  const auto strategy = [&](const Game::State& state) { return mix.strategy(state); };
  return naive.against_best_reply({game.first}, Game::player, strategy) >= mix.lower - slack &&
         naive.against_best_reply({game.first}, Game::opponent, strategy) <= mix.upper + slack;
}

}  // namespace hidden_games
