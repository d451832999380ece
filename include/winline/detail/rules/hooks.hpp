#pragma once

// The table of hooks. A member of a game that has a hook's name is that hook, or a compile error.

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/rules/looks.hpp>

// FUNCTION(name, concept, what it returns, declaration, arguments) also defines the concept, where
// `s` is a state and `m` a move. The concept of an OTHER(name, concept, declaration) stands below.
// clang-format off
#define WINLINE_HOOKS(FUNCTION, OTHER) \
FUNCTION(won, HasWon, Flag, "bool won(const State&) const", s) \
FUNCTION(lost, HasLost, Flag, "bool lost(const State&) const", s) \
FUNCTION(hopeless, HasHopeless, Flag, "bool hopeless(const State&) const", s) \
FUNCTION(opponent_turn, HasOpponent, Flag, "bool opponent_turn(const State&) const", s) \
FUNCTION(chance_turn, HasChance, Flag, "bool chance_turn(const State&) const", s) \
FUNCTION(odds, HasOdds, Something, "double odds(const State& from, Move, const State& to) const", s, m, s) \
FUNCTION(cost, HasCost, Arithmetic, "int cost(const State& from, Move, const State& to) const", s, m, s) \
FUNCTION(gain, HasGain, Something, "int gain(const State& from, Move, const State& to) const", s, m, s) \
FUNCTION(view, HasView, Something, "auto view(const State&) const", s) \
FUNCTION(key, HasKey, Something, "auto key(const State&) const", s) \
FUNCTION(resources, HasResources, WholeArray, "std::array<int, N> resources(const State&) const", s) \
FUNCTION(min_cost, HasMinCost, Whole, "int min_cost(const State&) const", s) \
FUNCTION(max_gain, HasMaxGain, Whole, "int max_gain(const State&) const", s) \
FUNCTION(min_gain, HasMinGain, Whole, "int min_gain(const State&) const", s) \
FUNCTION(min_expected_cost, HasMinExpectedCost, WholeOrReal, "double min_expected_cost(const State&) const", s) \
FUNCTION(max_expected_gain, HasMaxExpectedGain, WholeOrReal, "double max_expected_gain(const State&) const", s) \
FUNCTION(guess, HasGuess, WholeOrWholeArray, "int guess(const State&) const", s) \
FUNCTION(estimate, HasEstimate, WholeOrReal, "int estimate(const State&) const", s) \
FUNCTION(passing, HasPassing, Flag, "bool passing(const State&) const", s) \
FUNCTION(common_knowledge, HasCommonKnowledge, Flag, "bool common_knowledge(const State&) const", s) \
FUNCTION(sides_swapped, HasSidesAlike, std::convertible_to<State<G>>, "State sides_swapped(const State&) const", s) \
FUNCTION(key_count, HasKeyCount, Whole, "int key_count() const", ) \
FUNCTION(goal, HasGoal, OneOrMany<State<G>>, "State goal() const", ) \
FUNCTION(gesture, NamesGestures, std::same_as<Gesture>, "winline::Gesture gesture(const State& from, Move) const", s, m) \
FUNCTION(ending_text, TellsEnding, Text, "std::string ending_text(const State&) const", s) \
OTHER(state_at, HasStateAt, "std::optional<State> state_at(std::int64_t index) const") \
OTHER(moves_back, ListsMovesBack, "void moves_back(const State&, auto&& play) const") \
OTHER(undo, HasUndo, "static constexpr auto undo = winline::Undo::by_moves") \
OTHER(state_bits, HasStateBits, "static constexpr int state_bits = 20") \
OTHER(acyclic, SaysIfAcyclic, "static constexpr bool acyclic = true") \
OTHER(thread_safe, IsThreadSafe, "static constexpr winline::ThreadSafe thread_safe{}") \
OTHER(picture, HasPicture, "std::string picture(const State&) const") \
OTHER(move_name, HasMoveName, "std::string move_name(const State& from, Move) const")
// clang-format on

namespace winline {
enum class Undo;
struct ThreadSafe;  // To declare `thread_safe`, include <winline/search/threads.hpp>.
}  // namespace winline

namespace winline::detail {

template <class G>
using State = typename G::State;
template <class G>
using Move = typename G::Move;

template <class T>
concept Flag = std::same_as<std::remove_cvref_t<T>, bool>;
template <class T>
concept Whole = std::integral<std::remove_cvref_t<T>>;
template <class T>
concept WholeOrReal = (Whole<T> && !Flag<T>) || std::floating_point<std::remove_cvref_t<T>>;
template <class T>
concept Text = std::constructible_from<std::string, T>;
template <class T>
concept Arithmetic = Whole<T> || WholeOrReal<T>;
template <class T>
concept Something = !std::is_void_v<T>;
template <class T>
concept WholeArray = kind_of<std::remove_cvref_t<T>> == Kind::array &&
                     Whole<typename std::remove_cvref_t<T>::value_type>;
template <class T>
concept WholeOrWholeArray = Whole<T> || WholeArray<T>;
template <class T, class One>
concept OneOrMany = std::convertible_to<T, One> || std::convertible_to<T, std::vector<One>>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_DEFINE(name, Has, Result, declaration, ...)                    \
  template <class G>                                                           \
  concept Has = requires(const G& game, const State<G>& s, const Move<G>& m) { \
    { game.name(__VA_ARGS__) } -> Result;                                      \
  };
// NOLINTEND(bugprone-macro-parentheses)
#define WINLINE_SKIP(name, ...)
WINLINE_HOOKS(WINLINE_DEFINE, WINLINE_SKIP)
#undef WINLINE_SKIP
#undef WINLINE_DEFINE

template <class G>
concept HasWholeGain = requires(const G& game, const State<G>& s, const Move<G>& m) {
  { game.gain(s, m, s) } -> Whole;
};

template <class G>
concept HasRealCost = requires(const G& game, const State<G>& s, const Move<G>& m) {
  requires std::floating_point<std::remove_cvref_t<decltype(game.cost(s, m, s))>>;
};

template <class G>
concept HasStateAt = requires(const G& game, std::int64_t index) {
  { game.state_at(index) } -> std::same_as<std::optional<State<G>>>;
};

template <class G>
using PlayFunction = void (*)(const Move<G>&, const State<G>&);

template <class G>
concept ListsMovesBack =
    requires(const G& game, const State<G>& s, PlayFunction<G> play) { game.moves_back(s, play); };

template <class G>
concept HasUndo =
    std::same_as<decltype(G::undo), const Undo> && !std::is_member_pointer_v<decltype(&G::undo)>;

template <class G>
concept HasStateBits = requires {
  requires !std::is_member_pointer_v<decltype(&G::state_bits)>;
  typename std::integral_constant<int, G::state_bits>;
  requires G::state_bits >= 1 && G::state_bits <= 64;
};

template <class G>
concept SaysIfAcyclic = std::same_as<decltype(&G::acyclic), const bool*>;
template <class G>
concept IsAcyclic = SaysIfAcyclic<G> && G::acyclic;

template <class G>
concept IsThreadSafe = std::same_as<decltype(&G::thread_safe), const ThreadSafe*>;

template <class G>
concept DrawsGrid = requires(const G& game, const State<G>& s) {
  { game.picture(s) } -> std::convertible_to<Grid>;
};
template <class G>
concept DrawsText = requires(const G& game, const State<G>& s) {
  { game.picture(s) } -> Text;
};
template <class G>
concept Draws = DrawsGrid<G> || DrawsText<G>;
template <class G>
concept DrawsForSide =
    requires(const G& game, const State<G>& s) { game.picture(s, SeenBy::player); };
template <class G>
concept HasPicture = Draws<G> || DrawsForSide<G>;

template <class G>
concept NamesMoves = requires(const G& game, const State<G>& s, const Move<G>& m) {
  { game.move_name(s, m) } -> Text;
};
template <class G>
concept NamesMovesForSide = requires(const G& game, const State<G>& s, const Move<G>& m) {
  { game.move_name(s, m, SeenBy::player) } -> Text;
};
template <class G>
concept HasMoveName = NamesMoves<G> || NamesMovesForSide<G>;

template <class G>
concept Solitaire = !HasOpponent<G> && !HasChance<G>;

template <class G>
decltype(auto) key_or_state(const G& game, const State<G>& state) {
  if constexpr (HasKey<G>) {
    return game.key(state);
  } else {
    return state;
  }
}

template <class G>
using KeyOrState = std::remove_cvref_t<decltype(key_or_state(std::declval<const G&>(),
                                                             std::declval<const State<G>&>()))>;

}  // namespace winline::detail
