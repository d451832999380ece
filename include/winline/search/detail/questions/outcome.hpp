#pragma once

#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/outcomes/walk.hpp>
#include <winline/search/detail/values/ending_code.hpp>

namespace winline::detail {

template <class G>
class OutcomeQuestion {
 public:
  using Weight = Nothing;
  using Value = OutcomeValue;
  struct Tally {
    bool for_player = true;
    Value best{};  ///< of the successor
    Id choice = no_id;
  };
  using Answer = Ending;
  using Walk = OutcomeWalk<G, OutcomeQuestion>;
  static constexpr bool can_share = true;

  OutcomeQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Ending answer(Value value) { return EndingCode::ending(value.code); }
  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value(EndingCode::of(Outcome::win, 0));
    if (is_lost(*game_, state)) return Value(EndingCode::of(Outcome::loss, 0));
    return std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn == Turn::player}; }

  static bool add(Tally& tally, Nothing /*weight*/, Value next, Id id) {
    const std::int64_t advantage = appeal(next) - appeal(tally.best);
    if (tally.choice == no_id || (tally.for_player ? advantage > 0 : advantage < 0))
      tally = {tally.for_player, next, id};
    return false;
  }
  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    const auto [outcome, distance] = answer(tally.best);
    if (outcome == Outcome::draw) return {};
    return Value(EndingCode::of(outcome, std::uint64_t(distance) + 1));
  }

 private:
  /// To the player: quick wins, slow wins, draws, slow losses, quick losses.
  static std::int64_t appeal(Value value) {
    const auto [outcome, distance] = answer(value);
    const std::int64_t speed = no_id - distance;
    return outcome == Outcome::draw ? 0 : outcome == Outcome::win ? speed : -speed;
  }

  const G* game_;
};

}  // namespace winline::detail
