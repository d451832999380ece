#pragma once

// The hook `estimate`, which only choose_move looks for.

#include <concepts>
#include <type_traits>

#include <winline/detail/rules/hooks.hpp>

namespace winline::detail {

template <class T>
concept WholeOrReal = (Whole<T> && !Flag<T>) || std::floating_point<std::remove_cvref_t<T>>;

template <class G>
concept HasEstimate = requires(const G& game, const State<G>& state) {
  { game.estimate(state) } -> WholeOrReal;
};

struct EstimateName {
  int estimate;
};
/// In this class the name is ambiguous exactly if the game has any member `estimate`.
template <class G>
struct WithEstimateName : G, EstimateName {};

template <class G>
constexpr bool check_estimate() {
  static_assert(
      HasEstimate<G> || requires { &WithEstimateName<G>::estimate; },
      "winline: declare `int estimate(const State&) const`, or rename that member");
  return true;
}

}  // namespace winline::detail
