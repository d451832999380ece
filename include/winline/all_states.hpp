#pragma once

#include <winline/detail/numbers.hpp>

namespace winline {

/// Stands in for a start, and means every state that a table or solver knows.
struct AllStates {
  /// It takes an argument, so that `{}` is always a state.
  constexpr explicit AllStates(detail::Nothing /*tag*/) {}
};
inline constexpr AllStates all_states{detail::Nothing{}};

}  // namespace winline
