#pragma once

// The numbers of a level report.

#include <cstdint>

#include <winline/result.hpp>
#include <winline/search/ways.hpp>

namespace winline {

struct LevelFigures {
  std::int64_t length = infinity;  ///< of the best solution, in moves
  Ways<std::int64_t> solutions;    ///< of that length
  std::int64_t forced = 0;         ///< moves of the line to which every alternative loses
  std::int64_t only_best = 0;      ///< moves of the line to which every alternative is slower
  std::int64_t first_moves = 0;
  std::int64_t states = 0;                 ///< that play can reach
  std::int64_t dead_ends = 0;              ///< those of them with no win
  double random_chance = 0;                ///< that legal moves, all equally likely, ever win
  double random_best_chance = 0;           ///< that they win in `length` moves
  std::int64_t hardest_length = infinity;  ///< of the best solution from the hardest start
  double random_chance_lower = 0;          ///< proven: `random_chance` is an estimate between these
  double random_chance_upper = 0;

  bool unique() const { return solutions.amount == Amount::finite && solutions.count == 1; }
  double dead_end_share() const { return states > 0 ? double(dead_ends) / double(states) : 0; }
};

namespace detail {

/// Whether the bounds on a chance leave doubt about the digits that a report shows. It shows four
/// digits, or two of a tiny chance.
constexpr bool is_rough(double lower, double upper) {
  return upper - lower > (upper < 1e-4 ? 1e-3 : 1e-5) * upper;
}

}  // namespace detail
}  // namespace winline
