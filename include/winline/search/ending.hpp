#pragma once

// What who_wins says of a state.

#include <cstdint>

namespace winline {

/// Always seen from the player's side, whoever is to move.
enum class Outcome { win, loss, draw, unknown };

struct Ending {
  Outcome outcome = Outcome::unknown;
  std::int64_t distance = 0;  ///< moves of both sides to a win or loss; the loser delays it
};

}  // namespace winline
