#pragma once

// States and moves without their types, so that the writers are the same for all games.

#include <cstdint>
#include <string>
#include <type_traits>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/picture.hpp>
#include <winline/result.hpp>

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
  Gesture gesture{};
};

template <class G>
Status status_of(const G& game, const State<G>& state, bool has_no_moves) {
  if (is_won(game, state)) return Status::won;
  if (is_lost(game, state)) return Status::lost;
  if (has_no_moves) return Status::stuck;
  const Turn turn = turn_of(game, state);
  if (turn == Turn::chance) return Status::chance;
  return turn == Turn::player ? Status::player : Status::opponent;
}

/// How play has ended, in the game's own words. It is empty while play goes on.
template <class G>
std::string ending_text_of([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& state,
                           [[maybe_unused]] Status status) {
  if constexpr (TellsEnding<G>) {
    if (status >= Status::won) return std::string(game.ending_text(state));
  }
  return {};
}

template <class G>
Datum odds_datum([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& from,
                 [[maybe_unused]] const StepOf<G>& step, [[maybe_unused]] double share) {
  if constexpr (!HasOdds<G>) {
    return detail::datum_of(share);
  } else if constexpr (Approximates<
                           std::remove_cvref_t<decltype(game.odds(from, step.move, from))>>) {
    return detail::datum_of(
        double(static_cast<long double>(game.odds(from, step.move, step.state))));
  } else {
    return detail::number_datum(game.odds(from, step.move, step.state));
  }
}

/// Tells what the rules say of a step. Without `odds`, its chance is its `share` of the weights.
template <class Scale, class G>
WINLINE_COLD Exit exit_of(const G& game, const State<G>& from, const StepOf<G>& step,
                          [[maybe_unused]] double share) {
  Exit exit{detail::move_name_of(game, from, step.move)};
  if constexpr (requires { Scale::stake(game, from, step.move, step.state); }) {
    if constexpr (std::is_integral_v<typename Scale::Value>) {
      exit.stake = total_datum(Scale::stake(game, from, step.move, step.state));
    } else {
      exit.stake = detail::number_datum(Scale::stake(game, from, step.move, step.state));
    }
  }
  if constexpr (HasChance<G>) {
    if (game.chance_turn(from)) exit.odds = detail::odds_datum(game, from, step, share);
  }
  if constexpr (NamesGestures<G>) {
    if (turn_of(game, from) != Turn::chance) exit.gesture = game.gesture(from, step.move);
  }
  return exit;
}

}  // namespace winline::detail
