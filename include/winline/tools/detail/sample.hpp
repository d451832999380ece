#pragma once

// The part of a game that check_rules looks at.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline::detail {

/// The game without the hooks that are checked. It merges states only if it cannot compare
/// them.
template <class G>
struct Bare {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const {
    const bool is_chance = turn_of(*game, state) == Turn::chance;
    const auto if_possible = [&](const Move& move, const State& next, const auto&... weight) {
      if (!is_chance || detail::is_possible(*game, state, move, next, weight...)) play(move, next);
    };
    game->moves(state, if_possible);
  }
  bool won(const State& state) const { return is_won(*game, state); }
  bool lost(const State& state) const { return is_lost(*game, state); }
  bool opponent_turn(const State& state) const { return turn_of(*game, state) != Turn::player; }
  auto key(const State& state) const {
    if constexpr (Plain<State>) {
      return detail::pack(state);
    } else if constexpr (HasResources<G>) {
      return std::make_tuple(game->key(state), game->resources(state));
    } else {
      return game->key(state);
    }
  }
};

/// Adds the states of seeded random games to a state graph. They reach the end of play, which the
/// states near the start do not show.
///
/// A false symmetry may show only at the end, where two games hardly ever meet. So once a state has
/// a twin, which is another state with its key, the twin plays along by the matching moves.
template <class G>
class RandomGames {
 public:
  RandomGames(const G& game, StateGraph<Bare<G>>& state_graph, Budget& budget)
      : game_(game), bare_{&game}, state_graph_(state_graph), budget_(budget) {}

  /// Plays from the state graph's first state, for so many `moves` in all, and counts the `games`.
  void play(std::int64_t moves, std::int64_t& games) {
    while (moves > 0) {
      ++games;
      Id twin = 0;
      std::int64_t left = std::min<std::int64_t>(moves--, longest_game);
      for (Id id = 0; left > 0; --left, --moves) {
        budget_.tick();
        const Line<G> options = detail::options_in(bare_, state_graph_.states[id]);
        if (options.empty()) break;
        const State<G>& next = options[share_of(hash_of(++draws_), options.size())].state;
        id = add(next, id);
        if constexpr (HasKey<G>) twin = twin_after(twin, id);
      }
    }
  }

 private:
  static constexpr std::int64_t longest_game = 1000;

  Id add(const State<G>& state, Id parent) {
    if (const Id known = state_graph_.find(bare_, state); known != no_id) return known;
    const Id id = state_graph_.add(bare_, state);
    state_graph_.parents[id] = parent;
    return id;
  }

  /// Moves `twin` along to a twin of the state `id`, or else finds the first state with its key.
  Id twin_after(Id twin, Id id) {
    const Identity<G> key = identity_of(game_, state_graph_.states[id]);
    const Id first = first_with_.try_emplace(key, id).first->second;
    for (const StepOf<G>& step : detail::options_in(bare_, state_graph_.states[twin])) {
      if (identity_of(game_, step.state) == key && state_graph_.find(bare_, step.state) != id)
        return add(step.state, twin);
    }
    return first;
  }

  const G& game_;
  Bare<G> bare_;
  StateGraph<Bare<G>>& state_graph_;
  Budget& budget_;
  std::map<Identity<G>, Id> first_with_;
  std::uint64_t draws_ = 0;
};

/// The states that are checked, and a report of the violations found among them.
template <class G>
class RulesSample {
 public:
  RulesSample(const G& rules, const Options& options)
      : game(rules), bare{&rules}, budget_(options, meter) {}

  /// Takes the states nearest to the starts.
  void take_near(const std::vector<State<G>>& starts) {
    SearchStatus drawing;
    budget_.run(drawing, [&] {
      for (const State<G>& start : starts) state_graph.add_start(bare, start, budget_);
      draw(no_id);
    });
    report.complete = drawing.finished();
  }

  /// Takes the states of random games, of so many moves in all.
  void take_games(const State<G>& start, std::int64_t moves) {
    SearchStatus drawing;
    budget_.attempt(drawing, [&] {
      state_graph.add_start(bare, start, budget_);
      try {
        RandomGames<G>(game, state_graph, budget_).play(moves, report.games);
      } catch (const RulesError&) {  // NOLINT(bugprone-empty-catch): a later check reports it
      }
      draw(size());
    });
  }

  Id size() const { return state_graph.store.size(); }
  /// How many of the states, from the first, have had their moves listed.
  Id expanded() const { return state_graph.graph.size(); }
  const State<G>& state(Id id) const { return state_graph.states[id]; }

  /// Whether no violation of the law has been found yet.
  bool keeps(Law law) const {
    return std::ranges::find(report.violations, law, &Violation<G>::law) == report.violations.end();
  }

  /// Only the first violation of each law is kept.
  void add_violation(Law law, std::string message, Id id, Id other = no_id) {
    if (!keeps(law)) return;
    report.violations.push_back({law, std::move(message), line_to(id), line_to(other)});
    while (state_graph.parents[id] != no_id) id = state_graph.parents[id];
    if (has_own_starts) report.violations.back().start.emplace(state(id));
  }

  template <class Ask>
  void expect_no_error(Law law, Id id, Ask ask) {
    try {
      ask();
    } catch (const RulesError& error) {
      add_violation(law, error.what(), id);
    }
  }

  const G& game;
  Bare<G> bare;
  Meter meter;
  StateGraph<Bare<G>> state_graph{meter};
  std::vector<Line<G>> steps;  ///< each expanded state's moves, as first given
  RulesReport<G> report;
  /// The starts are not the game's, so each violation says from which of them its line leads.
  bool has_own_starts = false;

 private:
  /// Follows the moves of the first so many states.
  void draw(Id states) {
    const auto goes_on = [&](Id id, const State<G>& from) {
      if (id == states) throw Stopped{Limit::states};
      return !is_over(game, from);
    };
    state_graph.draw(bare, budget_, goes_on, [&](Id from, const StepOf<G>& step, Id /*to*/) {
      if (steps.size() <= from) steps.resize(std::size_t{from} + 1);
      steps[from].push_back(step);
    });
  }

  /// It follows the recorded steps, since the rules may not give the same moves again.
  Line<G> line_to(Id id) const {
    Line<G> line;
    for (; id != no_id && state_graph.parents[id] != no_id; id = state_graph.parents[id]) {
      const Id parent = state_graph.parents[id];
      const Line<G> options =
          parent < expanded() ? steps[parent] : detail::options_in(game, state(parent));
      const auto step = std::ranges::find(options, id, [&](const StepOf<G>& option) {
        return state_graph.find(bare, option.state);
      });
      if (step != options.end()) line.push_back(*step);
    }
    std::ranges::reverse(line);
    return line;
  }

  Budget budget_;
};

}  // namespace winline::detail
