#pragma once

// States and moves without their types, so that the writers are the same for all games.

#include <cstdint>
#include <string>

#include <winline/detail/numbers.hpp>
#include <winline/io/detail/datum.hpp>

namespace winline::detail {

/// Who moves, or else how play has ended. The page's script knows these by their order.
enum class Status { player, opponent, chance, won, lost, stuck };

struct Position {
  Id id = 0;
  Id twin = 0;  ///< the first state with the same key
  Status status = Status::stuck;
  std::int64_t choice = -1;  ///< the exit that the best line takes, if any
};

/// A move from a position.
struct Exit {
  std::string name;
  Id to = no_id;  ///< `no_id` if that state was left out
  bool is_best = false;
  Datum stake{};
  Datum odds{};  ///< of chance's move
};

}  // namespace winline::detail
