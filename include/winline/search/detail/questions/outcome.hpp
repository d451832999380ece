#pragma once

#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/values/ending_code.hpp>

namespace winline::detail {

/// An `EndingCode` as the memo keeps it.
struct OutcomeValue {
  OutcomeValue() = default;
  explicit OutcomeValue(std::uint64_t wide) : code(Id(wide)) {
    if (wide > no_id) throw OutOfIds{};
  }

  std::uint64_t packed() const { return code; }
  static OutcomeValue unpacked(Id code) { return OutcomeValue(code); }

  Id code = EndingCode::open;
};

template <class G>
class OutcomeQuestion {
 public:
  using Weight = Nothing;
  using Value = OutcomeValue;
  struct Tally {
    Value best{};  ///< of the successor
    bool for_player = true;
    bool empty = true;
  };
  using Answer = Ending;
  static constexpr bool chooses = true, commutes = true, can_share = true;

  OutcomeQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Ending answer(Value value) { return EndingCode::ending(value.code); }

  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value(EndingCode::of(Outcome::win, 0));
    if (is_lost(*game_, state)) return Value(EndingCode::of(Outcome::loss, 0));
    return std::nullopt;
  }

  Tally begin(const State<G>& state) const { return {{}, turn_of(*game_, state) == Turn::player}; }

  static bool add(Tally& tally, Nothing /*weight*/, Value next) {
    const std::int64_t advantage = appeal(next) - appeal(tally.best);
    const bool is_best = tally.empty || (tally.for_player ? advantage > 0 : advantage < 0);
    if (is_best) tally.best = next;
    tally.empty = false;
    return is_best;
  }
  static bool add_self_loop(Tally& tally, Nothing weight) { return add(tally, weight, {}); }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    constexpr std::uint64_t one_move =
        EndingCode::of(Outcome::win, 1) - EndingCode::of(Outcome::win, 0);
    return tally.best.code == EndingCode::open ? Value{} : Value(tally.best.code + one_move);
  }

  /// Retrograde analysis, once for each side. The distances then show the best moves.
  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
      const auto goal = [&](Id node) {
        const Id code = component.values[node].code;
        return EndingCode::means(code, outcome) ? EndingCode::ending(code).distance : infinity;
      };
      const auto resists = [&](Turn turn) {
        return (turn == Turn::player) != (outcome == Outcome::win);
      };
      const Array<Route> routes = attract(component.graph, budget, goal, resists, any_edge);
      for (Id node = 0; node < component.members; ++node) {
        if (routes[node].exists())
          component.values[node] =
              Value(EndingCode::of(outcome, std::uint64_t(routes[node].distance)));
      }
    }
  }

 private:
  /// To the player: quick wins, slow wins, draws, slow losses, quick losses.
  static std::int64_t appeal(Value value) {
    const std::int64_t speed = (std::int64_t{1} << 32) - value.code;
    const std::int64_t sign = EndingCode::means(value.code, Outcome::win) ? 1 : -1;
    return value.code == EndingCode::open ? 0 : sign * speed;
  }

  const G* game_;
};

}  // namespace winline::detail
