#pragma once

#include <string>
#include <utility>

#include <winline/result.hpp>
#include <winline/rules_error.hpp>

namespace winline {

/// A game with a `view` breaks a law, as two lines of play from the start show. The message lists
/// their moves.
template <Game G>
class ViewError : public RulesError {
 public:
  ViewError(std::string fault, const std::string& moves, Line<G> later, Line<G> earlier)
      : RulesError(fault + moves),
        problem(std::move(fault)),
        line(std::move(later)),
        other(std::move(earlier)) {}

  std::string problem;  ///< the message without the lines
  Line<G> line;         ///< to the state where the fault showed
  Line<G> other;        ///< to the earlier state that it clashes with
};

}  // namespace winline
