#pragma once

#include <string>

#include <winline/detail/rules/guesses.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/whole/index.hpp>
#include <winline/tools/rules_report.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

/// Notes the game's hooks in the report. C++ cannot list a type's members, so it finds misspellings
/// by trying the likely ones.
template <class G>
void list_hooks(RulesReport<G>& report) {
  std::string missing;
  const auto hook = [&](bool found, const char* name) {
    if (found) report.hooks.emplace_back(name);
    missing = found ? "" : name;
  };
  const auto suspect = [&](bool found, const char* member) {
    if (found && !missing.empty()) report.misspellings.push_back({member, missing});
  };
  // NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_TRY(name, Result, ...)                         \
  suspect(                                                     \
      requires(G& game, const State<G>& s, const Move<G>& m) { \
        { game.name(__VA_ARGS__) } -> Result;                  \
      }, #name);
#define WINLINE_FLAG(name) WINLINE_TRY(name, Whole, s)
#define WINLINE_OF_STATE(name) WINLINE_TRY(name, Something, s)
#define WINLINE_OF_MOVE(name) WINLINE_TRY(name, Something, s, m, s)
#define WINLINE_OF_GAME(name) WINLINE_TRY(name, Whole, )
  // NOLINTEND(bugprone-macro-parentheses)
  // clang-format off
  hook(HasWon<G>, "won");
  WINLINE_FLAG(win) WINLINE_FLAG(wins) WINLINE_FLAG(is_won) WINLINE_FLAG(is_win) WINLINE_FLAG(isWon)
  WINLINE_FLAG(isWin) WINLINE_FLAG(has_won) WINLINE_FLAG(Won) WINLINE_FLAG(solved)
  WINLINE_FLAG(is_solved) WINLINE_FLAG(goal) WINLINE_FLAG(is_goal)
  hook(HasLost<G>, "lost");
  WINLINE_FLAG(lose) WINLINE_FLAG(loses) WINLINE_FLAG(loss) WINLINE_FLAG(is_lost)
  WINLINE_FLAG(is_loss) WINLINE_FLAG(isLost) WINLINE_FLAG(has_lost) WINLINE_FLAG(Lost)
  hook(HasHopeless<G>, "hopeless");
  WINLINE_FLAG(is_hopeless) WINLINE_FLAG(isHopeless) WINLINE_FLAG(hopless) WINLINE_FLAG(hopeles)
  WINLINE_FLAG(Hopeless)
  hook(HasOpponent<G>, "opponent_turn");
  WINLINE_FLAG(opponents_turn) WINLINE_FLAG(opponent_turns) WINLINE_FLAG(oponent_turn)
  WINLINE_FLAG(opponnent_turn) WINLINE_FLAG(opponentTurn) WINLINE_FLAG(opponentsTurn)
  WINLINE_FLAG(OpponentTurn) WINLINE_FLAG(is_opponent_turn) WINLINE_FLAG(is_opponents_turn)
  WINLINE_FLAG(opponent) WINLINE_FLAG(opponent_move) WINLINE_FLAG(opponent_moves)
  WINLINE_FLAG(opponent_to_move) WINLINE_FLAG(opp_turn) WINLINE_FLAG(enemy_turn)
  WINLINE_FLAG(their_turn)
  hook(HasChance<G>, "chance_turn");
  WINLINE_FLAG(chances_turn) WINLINE_FLAG(chance_turns) WINLINE_FLAG(chanceTurn)
  WINLINE_FLAG(ChanceTurn) WINLINE_FLAG(is_chance_turn) WINLINE_FLAG(is_chance) WINLINE_FLAG(chance)
  WINLINE_FLAG(chance_move) WINLINE_FLAG(chance_node) WINLINE_FLAG(random_turn)
  hook(HasKey<G>, "key");
  WINLINE_OF_STATE(keys) WINLINE_OF_STATE(Key) WINLINE_OF_STATE(get_key) WINLINE_OF_STATE(state_key)
  WINLINE_OF_STATE(canonical)
  hook(HasResources<G>, "resources");
  WINLINE_OF_STATE(resource) WINLINE_OF_STATE(ressources) WINLINE_OF_STATE(Resources)
  hook(HasCost<G>, "cost");
  WINLINE_OF_MOVE(costs) WINLINE_OF_MOVE(Cost) WINLINE_OF_MOVE(move_cost) WINLINE_OF_MOVE(get_cost)
  WINLINE_OF_MOVE(weight)
  hook(HasGain<G>, "gain");
  WINLINE_OF_MOVE(gains) WINLINE_OF_MOVE(Gain) WINLINE_OF_MOVE(move_gain) WINLINE_OF_MOVE(reward)
  WINLINE_OF_MOVE(payoff)
  hook(HasOdds<G>, "odds");
  WINLINE_OF_MOVE(odd) WINLINE_OF_MOVE(Odds) WINLINE_OF_MOVE(probability) WINLINE_OF_MOVE(prob)
  WINLINE_OF_MOVE(chance)
  hook(HasMinCost<G>, "min_cost");
  WINLINE_OF_STATE(mincost) WINLINE_OF_STATE(minCost) WINLINE_OF_STATE(min_costs)
  WINLINE_OF_STATE(minimum_cost) WINLINE_OF_STATE(lower_bound) WINLINE_OF_STATE(heuristic)
  hook(HasMaxGain<G>, "max_gain");
  WINLINE_OF_STATE(maxgain) WINLINE_OF_STATE(maxGain) WINLINE_OF_STATE(max_gains)
  WINLINE_OF_STATE(maximum_gain)
  hook(HasMinGain<G>, "min_gain");
  WINLINE_OF_STATE(mingain) WINLINE_OF_STATE(minGain) WINLINE_OF_STATE(min_gains)
  WINLINE_OF_STATE(minimum_gain)
  hook(HasKeyCount<G>, "key_count");
  WINLINE_OF_GAME(keycount) WINLINE_OF_GAME(keyCount) WINLINE_OF_GAME(keys_count)
  WINLINE_OF_GAME(num_keys) WINLINE_OF_GAME(state_count)
  hook(HasIndex<G>, "state_at");
  hook(HasIndex<G> && ListsMovesBack<G>, "moves_back");
  hook(HasStateBits<G>, "state_bits");
  suspect(requires { +G::state_bit; }, "state_bit");
  suspect(requires { +G::stateBits; }, "stateBits");
  suspect(requires { +G::key_bits; }, "key_bits");
  hook(HasGuess<G>, "guess");
  hook(HasGoal<G>, "goal");
  hook(HasUndo<G>, "undo");
  hook(HasPassing<G>, "passing");
  hook(HasMinExpectedCost<G>, "min_expected_cost");
  hook(HasSidesAlike<G>, "sides_swapped");
  hook(HasView<G>, "view");
  hook(HasView<G> && HasCommonKnowledge<G>, "common_knowledge");
  hook(IsThreadSafe<G>, "thread_safe");
  suspect(requires { G::threadsafe; }, "threadsafe");
  suspect(requires { G::threadSafe; }, "threadSafe");
  suspect(requires { G::is_thread_safe; }, "is_thread_safe");
  // clang-format on
#undef WINLINE_OF_GAME
#undef WINLINE_OF_MOVE
#undef WINLINE_OF_STATE
#undef WINLINE_FLAG
#undef WINLINE_TRY
}

}  // namespace winline::detail
