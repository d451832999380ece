#pragma once

// What check_rules does for a game with `state_at`.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/retrograde/index.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/tools/detail/sample.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline::detail {

/// Looks at the positions nearest to the start, and at a sample from all over the index. It asks
/// the rules about the states that `state_at` gives, as `outcome_table` does.
template <HasIndex G>
class IndexCheck {
 public:
  IndexCheck(const G& game, const Options& options, RulesReport<G>& report)
      : game_(game), options_(options), report_(report) {}

  void run(const State<G>& start) {
    report_.all_indices = saturated(detail::index_size(game_));
    try {
      check_near(start);
      check_spread();
    } catch (Violation<G>& violation) {
      report_.violations.push_back(std::move(violation));
    }
  }

 private:
  using Keys = std::vector<std::uint64_t>;

  [[noreturn]] static void report(Law law, std::string message, const State<G>& state) {
    throw Violation<G>{law, std::move(message), {}, {}, state};
  }

  void check_near(const State<G>& start) {
    Meter meter;
    Budget budget(options_, meter);
    StateGraph<Bare<G>> state_graph(meter);
    SearchStatus drawing;
    budget.run(drawing, [&] {
      state_graph.add_start({&game_}, start, budget);
      state_graph.visit_all({&game_}, budget);
    });
    for (const State<G>& state : state_graph.states) check_position(position_for(state));
  }

  void check_spread() {
    const std::uint64_t size = detail::index_size(game_);
    const Spread sample(size, std::uint64_t(options_.max_states));
    Meter meter;
    Budget budget(options_, meter);
    SearchStatus checking;
    budget.run(checking, [&] {
      for (std::uint64_t i = 0; i < sample.count; ++i) {
        budget.tick();
        ++report_.indices;
        if (const std::optional<State<G>> state = position_at(sample[i])) check_position(*state);
      }
    });
    report_.complete = report_.complete && sample.count == size && checking.limit == Limit::none;
  }

  std::uint64_t key_of(const State<G>& state) const {
    try {
      return identity_of(game_, state);
    } catch (const RulesError& error) {
      report(Law::declared_range, error.what(), state);
    }
  }

  std::optional<State<G>> position_at(std::uint64_t index) const {
    std::optional<State<G>> state = game_.state_at(std::int64_t(index));
    if (state && key_of(*state) != index) {
      report(Law::index,
             "state_at(" + std::to_string(index) + ") gives a state whose key is " +
                 std::to_string(key_of(*state)),
             *state);
    }
    return state;
  }

  /// The position that stands for a state which play can reach.
  State<G> position_for(const State<G>& state) const {
    const std::string call = "state_at(" + std::to_string(key_of(state)) + ")";
    std::optional<State<G>> position = position_at(key_of(state));
    if (!position) report(Law::index, call + " is empty, but a position has that key", state);
    if (future_of(state) != future_of(*position))
      report(Law::index, call + " has the key of a position, but another future", state);
    return *std::move(position);
  }

  /// How play has ended or else whose turn it is, and the keys that the moves lead to.
  std::pair<int, Keys> future_of(const State<G>& state) const {
    if (is_over(game_, state)) return {is_won(game_, state) ? -1 : -2, {}};
    Keys keys = keys_after(game_, state);
    const Turn turn = keys.empty() ? Turn::player : turn_of(game_, state);
    return {int(turn), std::move(keys)};
  }

  template <class Way>
  Keys keys_after(const Way& way, const State<G>& state) const {
    Keys keys;
    const auto play = [&](const Move<G>& /*move*/, const State<G>& next) {
      keys.push_back(key_of(next));
    };
    way.moves(state, play);
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
  }

  void check_position(const State<G>& state) const {
    for (const StepOf<G>& step : detail::options_in(game_, state))
      check_way_back(state, position_for(step.state));
    if constexpr (CanGoBack<G>) {
      for (const std::uint64_t key : keys_after(Reversed<G>{&game_}, state)) {
        const std::optional<State<G>> before = position_at(key);
        if (!before || is_over(game_, *before) ||
            std::ranges::binary_search(keys_after(game_, *before), key_of(state)))
          continue;
        report(Law::undo,
               std::string(way_back) + " goes back to the position with key " +
                   std::to_string(key) + ", which has no move here",
               state);
      }
    }
  }

  void check_way_back([[maybe_unused]] const State<G>& from,
                      [[maybe_unused]] const State<G>& to) const {
    if constexpr (CanGoBack<G>) {
      if (std::ranges::binary_search(keys_after(Reversed<G>{&game_}, to), key_of(from))) return;
      report(Law::undo,
             std::string(way_back) + " leaves out the move from the position with key " +
                 std::to_string(key_of(from)),
             to);
    }
  }

  static constexpr const char* way_back = ListsMovesBack<G> ? "moves_back()" : "Undo::by_moves";

  const G& game_;
  const Options& options_;
  RulesReport<G>& report_;
};

}  // namespace winline::detail
