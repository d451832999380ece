#pragma once

// A wrong signature of one of the first hooks is a compile error. Games that are older than the
// other hooks may have members of their names, so for those it is only a warning.

#include <string>
#include <type_traits>

#include <winline/detail/rules/guesses.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/looks.hpp>
#include <winline/tools/rules_report.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

struct NewerHookNames {
  int passing, guess, undo, goal, moves_back, picture, move_name, gesture, thread_safe,
      min_expected_cost, sides_swapped;
};
/// In this class a name is ambiguous exactly if the game has any member of that name, be it
/// private, overloaded or a template.
template <class G>
struct WithNewerHookNames : G, NewerHookNames {};

template <class Pointer>
concept PointsToData =
    std::is_member_object_pointer_v<Pointer> ||
    (std::is_pointer_v<Pointer> && std::is_object_v<std::remove_pointer_t<Pointer>>);

template <class G>
void list_misdeclared_hooks(RulesReport<G>& report) {
  const auto warn = [&](bool is_wrong, const std::string& name, const char* signature) {
    if (is_wrong) report.misspellings.push_back({name + ", as declared,", signature});
  };
  // NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_HAS(name) !requires { &WithNewerHookNames<G>::name; }
#define WINLINE_FUNCTION(name, is_hook, signature)                                                 \
  warn(                                                                                            \
      !(is_hook) && WINLINE_HAS(name) && !requires { requires PointsToData<decltype(&G::name)>; }, \
      #name, signature)
  // NOLINTEND(bugprone-macro-parentheses)
  WINLINE_FUNCTION(passing, HasPassing<G>, "winline::Passing passing(const State&) const");
  WINLINE_FUNCTION(min_expected_cost, HasMinExpectedCost<G>,
                   "winline::AtLeast min_expected_cost(const State&) const");
  WINLINE_FUNCTION(sides_swapped, HasSidesAlike<G>,
                   "winline::Swapped<State> sides_swapped(const State&) const");
  WINLINE_FUNCTION(guess, HasGuess<G>, "int guess(const State&) const");
  warn(!HasUndo<G> && WINLINE_HAS(undo), "undo",
       "static constexpr auto undo = winline::Undo::by_moves");
  if constexpr (HasUndo<G>) {
    warn(!HasGoal<G> && WINLINE_HAS(goal), "goal", "State goal() const");
  } else {
    WINLINE_FUNCTION(goal, HasGoal<G>, "State goal() const");
  }
  WINLINE_FUNCTION(moves_back, ListsMovesBack<G>,
                   "void moves_back(const State&, auto&& play) const");
  WINLINE_FUNCTION(picture, Draws<G> || DrawsForSide<G>, "std::string picture(const State&) const");
  WINLINE_FUNCTION(move_name, NamesMoves<G> || NamesMovesForSide<G>,
                   "std::string move_name(const State& from, Move) const");
  WINLINE_FUNCTION(gesture, NamesGestures<G>,
                   "winline::Gesture gesture(const State& from, Move) const");
  warn(!IsThreadSafe<G> && WINLINE_HAS(thread_safe), "thread_safe",
       "static constexpr winline::ThreadSafe thread_safe{}");
#undef WINLINE_FUNCTION
#undef WINLINE_HAS
}

}  // namespace winline::detail
