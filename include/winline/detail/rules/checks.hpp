#pragma once

// The checks of a game at compile time.

#include <concepts>
#include <type_traits>

#include <winline/detail/rules/hooks.hpp>

namespace winline::detail {

// Refuses a member that looks like a hook, but would be ignored or would get the wrong arguments.

#define WINLINE_NAME(name, ...) int name;
struct HookNames {
  WINLINE_HOOKS(WINLINE_NAME, WINLINE_NAME)
};
#undef WINLINE_NAME

/// In this class a hook's name is ambiguous exactly if the game has any member of that name, be it
/// private, overloaded or a template.
template <class G>
struct WithHookNames : G, HookNames {};

struct AnyNumber {
  template <class Number>
    requires std::is_arithmetic_v<Number>
  operator Number() const;
};

template <class T>
using OrAnyNumber = std::conditional_t<std::is_arithmetic_v<T>, AnyNumber, T>;

/// `Call` passes its arguments in braces, which refuse to narrow a number. They also refuse a
/// template's parameter, but then they do so for any number. Swapped numbers narrow one way.
template <class Call, class G>
struct Narrowing {
  template <class... Argument>
  static std::bool_constant<std::invocable<Call, G, OrAnyNumber<Argument>...> &&
                            !std::invocable<Call, G, Argument...>>
  of(const Argument&... arguments);
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and literals
template <class G>
constexpr bool check_hooks() {
  // clang-format off
#define WINLINE_OTHER(name, Has, declaration) \
  static_assert(Has<G> || (requires { &WithHookNames<G>::name; } && !requires { &G::name; }), "winline: declare `" declaration "`, or rename that member");
#define WINLINE_EXACT(declaration, call, ...) { \
  [[maybe_unused]] const auto braced = call; \
  static_assert(!requires(const State<G>& s, const Move<G>& m) { requires decltype(Narrowing<decltype(braced), G>::of(__VA_ARGS__))::value; }, "winline: a parameter cannot hold every State or Move that it is given: declare `" declaration "`"); }
#define WINLINE_FUNCTION(name, Has, Result, declaration, ...) \
  WINLINE_OTHER(name, Has, declaration) \
  if constexpr (Has<G>) WINLINE_EXACT(declaration, [](const auto& game, const auto&... given) -> decltype(void(game.name({given}...))) {}, __VA_ARGS__)
#define WINLINE_LIST(name) \
  WINLINE_EXACT("void " #name "(const State&, auto&& play) const", [](const auto& game, const auto& given) -> decltype(void(game.name({given}, PlayFunction<G>()))) {}, s)
  WINLINE_HOOKS(WINLINE_FUNCTION, WINLINE_OTHER)
  if constexpr (std::is_arithmetic_v<State<G>>) {
    WINLINE_LIST(moves)
    WINLINE_LIST(moves_back)
  }
#undef WINLINE_LIST
#undef WINLINE_FUNCTION
#undef WINLINE_EXACT
#undef WINLINE_OTHER
  // clang-format on
  return true;
}

template <class G>
concept HasAnyWeight = HasCost<G> || HasGain<G> || HasOdds<G>;

/// Without one of these hooks, the game is another game. C++ cannot list a type's members, so this
/// tries the likely wrong names.
template <class G>
constexpr bool check_spelling() {
  // clang-format off
#define WINLINE_WRONG(wrong, right, Has, Result, ...) \
  static_assert(Has<G> || !requires(G& game, const State<G>& s, const Move<G>& m) { { game.wrong(__VA_ARGS__) } -> Result; }, "winline: " #wrong "() is no hook: call it " right ", or if it is not meant as that, give it another name");
#define WINLINE_WON(wrong) WINLINE_WRONG(wrong, "won()", HasWon, Flag, s)
#define WINLINE_LOST(wrong) WINLINE_WRONG(wrong, "lost()", HasLost, Flag, s)
#define WINLINE_OPPONENT(wrong) WINLINE_WRONG(wrong, "opponent_turn()", HasOpponent, Flag, s)
#define WINLINE_CHANCE(wrong) WINLINE_WRONG(wrong, "chance_turn()", HasChance, Flag, s)
#define WINLINE_VIEW(wrong) WINLINE_WRONG(wrong, "view()", HasView, Something, s)
#define WINLINE_ODDS(wrong) WINLINE_WRONG(wrong, "odds()", HasOdds, Something, s, m, s)
#define WINLINE_COST(wrong) WINLINE_WRONG(wrong, "cost()", HasCost, Something, s, m, s)
#define WINLINE_GAIN(wrong) WINLINE_WRONG(wrong, "gain()", HasGain, Something, s, m, s)
  WINLINE_WON(win) WINLINE_WON(wins) WINLINE_WON(is_won) WINLINE_WON(is_win) WINLINE_WON(isWon)
  WINLINE_WON(isWin) WINLINE_WON(has_won) WINLINE_WON(Won) WINLINE_WON(is_goal) WINLINE_WON(is_solved)
  WINLINE_LOST(lose) WINLINE_LOST(loses) WINLINE_LOST(loss) WINLINE_LOST(is_lost) WINLINE_LOST(is_loss)
  WINLINE_LOST(isLost) WINLINE_LOST(has_lost) WINLINE_LOST(Lost)
  WINLINE_OPPONENT(opponents_turn) WINLINE_OPPONENT(opponent_turns) WINLINE_OPPONENT(oponent_turn)
  WINLINE_OPPONENT(opponnent_turn) WINLINE_OPPONENT(opponentTurn) WINLINE_OPPONENT(opponentsTurn)
  WINLINE_OPPONENT(OpponentTurn) WINLINE_OPPONENT(is_opponent_turn) WINLINE_OPPONENT(is_opponents_turn)
  WINLINE_OPPONENT(opponent) WINLINE_OPPONENT(opponent_move) WINLINE_OPPONENT(opponent_moves)
  WINLINE_OPPONENT(opponent_to_move) WINLINE_OPPONENT(opp_turn) WINLINE_OPPONENT(enemy_turn)
  WINLINE_OPPONENT(their_turn)
  WINLINE_CHANCE(chances_turn) WINLINE_CHANCE(chance_turns) WINLINE_CHANCE(chanceTurn)
  WINLINE_CHANCE(ChanceTurn) WINLINE_CHANCE(is_chance_turn) WINLINE_CHANCE(is_chance) WINLINE_CHANCE(chance)
  WINLINE_CHANCE(chance_move) WINLINE_CHANCE(chance_node) WINLINE_CHANCE(random_turn)
  WINLINE_VIEW(views) WINLINE_VIEW(View) WINLINE_VIEW(observation) WINLINE_VIEW(information_set)
  WINLINE_ODDS(odd) WINLINE_ODDS(Odds) WINLINE_ODDS(probability) WINLINE_ODDS(prob) WINLINE_ODDS(chance)
  WINLINE_COST(costs) WINLINE_COST(Cost) WINLINE_COST(move_cost) WINLINE_COST(get_cost)
  WINLINE_GAIN(gains) WINLINE_GAIN(Gain) WINLINE_GAIN(move_gain) WINLINE_GAIN(reward) WINLINE_GAIN(payoff)
  WINLINE_WRONG(weight, "cost(), gain() or odds()", HasAnyWeight, Something, s, m, s)
#undef WINLINE_GAIN
#undef WINLINE_COST
#undef WINLINE_ODDS
#undef WINLINE_VIEW
#undef WINLINE_CHANCE
#undef WINLINE_OPPONENT
#undef WINLINE_LOST
#undef WINLINE_WON
#undef WINLINE_WRONG
      // clang-format on
      return true;
}
// NOLINTEND(bugprone-macro-parentheses)

// Says in a sentence what is wrong with a game that cannot work.

template <class G>
struct AnyPlay {
  using State = typename G::State;
  using Move = typename G::Move;

  void operator()(const Move& /*move*/, const State& /*next*/) const {}

  template <class Weight>
  void operator()(const Move& /*move*/, const State& /*next*/, const Weight& /*weight*/) const {
    static_assert(
        HasChance<G> && !HasOdds<G>,
        "winline: `play(move, next, weight)` is for a game with chance_turn() and without odds()");
  }

  /// Takes the calls that cannot work, and those that would work with their arguments swapped.
  template <class... A>
    requires((!std::invocable<void(const Move&, const State&), const A&...> && sizeof...(A) != 3) ||
             (!std::same_as<State, Move> && std::same_as<void(A...), void(State, Move)>))
  void operator()(const A&... /*wrong*/) const {
    static_assert(sizeof(G) == 0, "winline: call `play(move, next)` with a Move and then a State");
  }
};

template <class G>
constexpr bool check_keys_and_odds() {
  // clang-format off
  static_assert(!HasOdds<G> || HasChance<G>, "winline: a game with odds() must say where they apply: add `bool chance_turn(const State&) const`");
  static_assert(!HasResources<G> || HasKey<G>, "winline: a game with resources() needs a key() that returns the rest of the state");

  constexpr Fault fault = shape_of<KeyOrState<G>>().fault;
  static_assert(fault != Fault::pointer, "winline: a state or key cannot hold a pointer or a view: store an index or an owning string, or add a key() that leaves it out");
  static_assert(fault != Fault::floating_point, "winline: a state or key cannot hold a floating-point number: store an integer, or add a key() that leaves it out");
  static_assert(fault != Fault::too_many_fields, "winline: a struct in a state or key can have at most 24 fields: group some into a nested struct or an array");
  static_assert(fault != Fault::opaque, "winline: cannot look inside this state or key: use integers, enums, ordered standard containers, bitsets, pairs, tuples, optionals, variants and plain structs, but no unions; give a class with constructors or a base `friend auto winline_fields(const Point& p) { return std::tie(p.x, p.y); }`; or add a key() that returns those");
  static_assert(!(HasStateBits<G> || HasKeyCount<G>) || std::integral<KeyOrState<G>>, "winline: state_bits and key_count() need a State, or a key(), of an integer type");
  // clang-format on
  return true;
}

/// `Play` stands in for what the searches pass to `moves`.
template <class G, template <class> class Play>
constexpr bool diagnose() {
  // clang-format off
  if constexpr (!requires { typename G::State; }) {
    static_assert(sizeof(G) == 0, "winline: a game needs a public type `State`: add `struct State { ... };` or `using State = ...;`");
  } else if constexpr (!requires { typename G::Move; }) {
    static_assert(sizeof(G) == 0, "winline: a game needs a public type `Move`: add `enum class Move { ... };` or `using Move = ...;`");
  } else if constexpr (std::is_final_v<G>) {
    static_assert(sizeof(G) == 0, "winline: remove `final` from the game, so that its hooks can be checked");
  } else {
    using State = typename G::State;
    static_assert(std::copyable<State> && std::copyable<typename G::Move>, "winline: State and Move must be copyable and assignable: drop const and reference fields, and wrap a C array in a struct");
    static_assert(requires(const G& game, const State& s, Play<G>& play) { game.moves(s, play); }, "winline: a game needs a public `void moves(const State&, auto&& play) const`");
    static_assert(!requires(const G& game, const State& s, Play<G>& play) { { game.moves(s, play) } noexcept; }, "winline: remove noexcept from moves(), since play() throws when memory runs out");
    static_assert(check_hooks<G>() && check_spelling<G>() && check_keys_and_odds<G>());
    // Compiles the body of moves() before any search does, so that Play's complaint comes first.
    static_cast<void>([](const G& game, const State& s, Play<G>& play) { game.moves(s, play); });
  }
  // clang-format on
  return true;
}

template <class G>
constexpr bool check_game() {
  static_assert(diagnose<G, AnyPlay>());
  return true;
}

template <class G>
constexpr bool require_won() {
  static_assert(HasWon<G>, "winline: this search needs `bool won(const State&) const` in the game");
  return true;
}

template <class G>
constexpr bool require_solitaire() {
  static_assert(Solitaire<G>,
                "winline: this search has no meaning for a game with opponent_turn() or "
                "chance_turn(): use find_win, who_wins, win_chance, best_score or expected_gain");
  return true;
}

template <class G>
constexpr bool require_gain() {
  static_assert(HasWholeGain<G>,
                "winline: this search needs `int gain(const State& from, Move, const State& to) "
                "const` in the game (any integer type)");
  static_assert(
      !HasChance<G> || requires { typename G::ChanceIsAnOpponent; },
      "winline: this search would play chance as an opponent: use expected_gain for the mean, or "
      "pass winline::WorstCase{game} for what is sure");
  return true;
}

template <class G>
constexpr bool require_copyable() {
  static_assert(std::copy_constructible<G>,
                "winline: this result keeps a copy of the game, so make the game copyable");
  return true;
}

}  // namespace winline::detail
