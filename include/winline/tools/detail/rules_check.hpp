#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/replay.hpp>
#include <winline/tools/detail/expected_laws.hpp>
#include <winline/tools/detail/hook_names.hpp>
#include <winline/tools/detail/local_laws.hpp>
#include <winline/tools/detail/random_games.hpp>
#include <winline/tools/detail/sample.hpp>
#include <winline/tools/detail/undo_laws.hpp>
#include <winline/tools/rules_report.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

template <class G>
class RulesCheck {
 public:
  RulesCheck(const G& game, const Options& options)
      : game_(game), bare_{&game}, budget_(options, meter_), state_graph_(meter_) {}

  /// With `names_starts`, each violation says from which of the starts its lines lead.
  RulesReport<G> run(const std::vector<State<G>>& starts, bool names_starts) {
    names_starts_ = names_starts;
    list_hooks<G>(report_);
    SearchStatus drawing;
    budget_.run(drawing, [&] {
      for (const State<G>& start : starts) state_graph_.add_start(bare_, start, budget_);
      draw(no_id);
    });
    report_.complete = drawing.finished();
    return check_all();
  }

  /// The same for the states of random games, of so many moves in all.
  RulesReport<G> run_games(const State<G>& start, std::int64_t moves) {
    SearchStatus drawing;
    budget_.attempt(drawing, [&] {
      state_graph_.add_start(bare_, start, budget_);
      try {
        RandomGames<G>(game_, state_graph_, budget_).play(moves, report_.games);
      } catch (const RulesError&) {  // NOLINT(bugprone-empty-catch): its law has a check below
      }
      draw(state_graph_.store.size());
    });
    return check_all();
  }

 private:
  /// Follows the moves of the first so many states.
  void draw(Id states) {
    const auto goes_on = [&](Id id, const State<G>& from) {
      if (id == states) throw Stopped{Limit::states};
      return !is_over(game_, from);
    };
    state_graph_.draw(bare_, budget_, goes_on, [&](Id from, const StepOf<G>& step, Id /*to*/) {
      if (seen_.size() <= from) seen_.resize(std::size_t{from} + 1);
      seen_[from].push_back(step);
    });
  }

  RulesReport<G> check_all() {
    seen_.resize(state_graph_.graph.size());
    report_.states = state_graph_.store.size();

    // The later checks rely on the laws that the earlier ones check.
    for (Id id = 0; id < state_graph_.store.size(); ++id) check_state(id);
    if (!report_) return report_;
    if (!names_starts_) compare_states();
    if constexpr (PlaysBackwards<G>) check_undo();
    if constexpr (IsAcyclic<G>) check_acyclic();
    check_bounds();
    return report_;
  }

  const State<G>& state(Id id) const { return state_graph_.states[id]; }
  Id expanded() const { return state_graph_.graph.size(); }

  /// From the record, since the rules may not give the same moves again.
  Line<G> line_to(Id id) const {
    Line<G> line;
    for (; id != no_id && state_graph_.parents[id] != no_id; id = state_graph_.parents[id]) {
      const Id parent = state_graph_.parents[id];
      const Line<G> options =
          parent < expanded() ? seen_[parent] : detail::options_in(game_, state(parent));
      const auto step = std::ranges::find(options, id, [&](const StepOf<G>& option) {
        return state_graph_.find(bare_, option.state);
      });
      if (step != options.end()) line.push_back(*step);
    }
    std::ranges::reverse(line);
    return line;
  }

  bool is_new(Law law) const {
    return std::ranges::find(report_.violations, law, &Violation<G>::law) ==
           report_.violations.end();
  }
  void report(Law law, std::string message, Id id, Id other = no_id) {
    if (!is_new(law)) return;
    report_.violations.push_back({law, std::move(message), line_to(id), line_to(other)});
    while (state_graph_.parents[id] != no_id) id = state_graph_.parents[id];
    if (names_starts_) report_.violations.back().start.emplace(state(id));
  }

  template <class Ask>
  void expect_no_error(Law law, Id id, Ask ask) {
    try {
      ask();
    } catch (const RulesError& error) {
      report(law, error.what(), id);
    }
  }

  void check_state(Id id) {
    expect_no_error(Law::declared_range, id, [&] { identity_of(game_, state(id)); });
    if (id >= expanded()) return;
    if (seen_[id].empty()) {
      expect_no_error(Law::odds, id, [&] { detail::options_in(game_, state(id)); });
      if (!is_new(Law::odds)) return;
    }
    const auto same = [&](const StepOf<G>& a, const StepOf<G>& b) {
      if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
        if (!detail::same_move(a.move, b.move)) return false;
      }
      return detail::same_state(bare_, a.state, b.state);
    };
    if (!std::ranges::equal(seen_[id], detail::options_in(game_, state(id)), same)) {
      report(Law::stable_moves, "moves() gave different moves on two calls", id);
    }
    expect_no_error(Law::cost, id, [&] {
      for (const auto& [move, next] : seen_[id]) any_cost_of(game_, state(id), move, next);
    });
    if (!has_sound_odds(game_, state(id))) {
      report(Law::odds, "the odds() of the outcomes are below 0 or do not sum to 1", id);
    }
    if constexpr (HasSidesAlike<G>) {
      if (is_new(Law::sides) && !detail::has_like_twin(game_, state(id))) {
        report(Law::sides, "sides_swapped() gives a state in which the sides fare otherwise", id);
        report_.violations.back().twin.emplace(game_.sides_swapped(state(id)));
      }
    }
  }

  /// This is left to a sample with one start, from which both lines of a violation lead.
  void compare_states() {
    if constexpr (HasKey<G>) check_key();
    if constexpr (HasResources<G>) check_dominance();
  }

  /// Compares each arrival with the first state of its key.
  void check_key() {
    std::map<Identity<G>, Id> first;
    for (Id id = 0; id < state_graph_.store.size(); ++id)
      first.emplace(identity_of(game_, state(id)), id);
    for (Id from = 0; from < expanded() && is_new(Law::key); ++from) {
      for (const StepOf<G>& step : seen_[from]) {
        const Id twin = first.at(identity_of(game_, step.state));
        if (twin >= expanded() ||
            (Plain<State<G>> && detail::same_state(game_, step.state, state(twin))))
          continue;
        bool differs = false;
        expect_no_error(Law::declared_range, from, [&] {
          differs = outlook_of(game_, step.state) != outlook_of(game_, state(twin));
        });
        if (!differs) continue;
        report(Law::key, "key() merges two states with different futures", from, twin);
        report_.violations.back().line.push_back(step);
        break;
      }
    }
  }

  void check_dominance() {
    constexpr std::size_t most_rivals = 64;
    std::map<Packed<KeyOrState<G>>, std::vector<Id>> by_key;
    for (Id id = 0; id < expanded() && is_new(Law::dominance); ++id) {
      std::vector<Id>& rivals = by_key[detail::pack(game_.key(state(id)))];
      for (const Id rival : rivals) {
        for (const auto& [rich, poor] : {std::pair(rival, id), std::pair(id, rival)}) {
          if (!detail::dominates(game_, state(rich), state(poor)) ||
              detail::keeps_up(game_, state(rich), state(poor)))
            continue;
          report(Law::dominance,
                 "resources() ranks this state below the other, which cannot match its moves", poor,
                 rich);
        }
      }
      if (rivals.size() < most_rivals) rivals.push_back(id);
    }
  }

  void check_undo() {
    std::set<Identity<G>> goals;
    for (const State<G>& goal : detail::goals_of(game_)) goals.insert(identity_of(game_, goal));
    for (Id id = 0; id < expanded(); ++id) {
      if (HasWon<G> && is_won(game_, state(id)) != goals.contains(identity_of(game_, state(id))))
        report(Law::undo, "won() and goal() disagree on a state", id);
      expect_no_error(Law::undo, id, [&] {
        if (!detail::has_sound_undo(game_, state(id)))
          report(Law::undo, "a move and its way back do not match, or differ in cost", id);
      });
    }
  }

  /// Kahn's algorithm, which takes away all the states that no cycle leads to.
  void check_acyclic() {
    std::vector<Id> arrivals(state_graph_.store.size());
    const auto each_next = [&](Id from, auto use) {
      if (from >= expanded()) return;
      for (const auto& edge : state_graph_.graph.edges(from)) {
        if (edge.to != from) use(edge.to);
      }
    };
    for (Id id = 0; id < arrivals.size(); ++id) each_next(id, [&](Id to) { ++arrivals[to]; });
    std::vector<Id> free;
    for (Id id = 0; id < arrivals.size(); ++id) {
      if (arrivals[id] == 0) free.push_back(id);
    }
    for (std::size_t i = 0; i < free.size(); ++i) {
      each_next(free[i], [&](Id to) {
        if (--arrivals[to] == 0) free.push_back(to);
      });
    }
    for (Id id = 0; id < arrivals.size(); ++id) {
      if (arrivals[id] > 0)
        return report(Law::acyclic, "the game declares acyclic, but a cycle leads here", id);
    }
  }

  void check_bounds() {
    std::vector<std::vector<SampleMove>> moves_from(expanded());
    std::vector<bool> won(state_graph_.store.size());
    for (Id id = 0; id < won.size(); ++id) won[id] = is_won(game_, state(id));
    for (Id id = 0; id < expanded(); ++id) {
      for (const auto& [move, next] : seen_[id]) {
        moves_from[id].push_back({state_graph_.find(bare_, next),
                                  whole_cost_of(game_, state(id), move, next),
                                  gain_of(game_, state(id), move, next)});
      }
    }
    if constexpr (HasMinExpectedCost<G>) check_expected_costs(moves_from);
    if constexpr (HasMaxExpectedGain<G>) {
      // What lies beyond the sample may lose any amount.
      if (report_.complete) check_expected_gains(moves_from);
    }
    Meter meter;
    const Array<Route> routes = cheapest_wins({&moves_from, &won}, meter);
    ScoreSolver<SampleGame> at_least({&state_graph_.graph, &moves_from, -1});
    ScoreSolver<SampleGame> at_most({&state_graph_.graph, &moves_from, +1});
    for (Id id = 0; id < state_graph_.store.size() && is_new(Law::bound); ++id) {
      const auto refute = [&](const std::string& hook, std::int64_t claim, std::int64_t truth) {
        report(Law::bound,
               hook + " is " + std::to_string(claim) +
                   (hook == "min_cost()" ? ", but a win costs " : ", but best play scores ") +
                   std::to_string(truth),
               id);
      };
      if (const std::int64_t claim = min_cost_of(game_, state(id)); claim > routes[id].distance) {
        refute("min_cost()", claim, routes[id].distance);
      }
      if (is_over(game_, state(id))) continue;
      if (routes[id].exists() && cannot_win(game_, state(id))) {
        report(Law::bound, "hopeless() is true, but a win can be reached", id);
      }
      if constexpr (HasMaxGain<G>) {
        const std::int64_t truth = score_in(at_least, id);
        if (max_gain_of(game_, state(id)) < truth)
          refute("max_gain()", max_gain_of(game_, state(id)), truth);
      }
      if constexpr (HasMinGain<G>) {
        const std::int64_t truth = score_in(at_most, id);
        if (min_gain_of(game_, state(id)) > truth)
          refute("min_gain()", min_gain_of(game_, state(id)), truth);
      }
    }
  }

  void check_expected_costs(const std::vector<std::vector<SampleMove>>& moves_from) {
    ExpectedCostSolver<SampleGamble<G>> solver({&game_, &state_graph_, &seen_, &moves_from});
    for (Id id = 0; id < expanded() && is_new(Law::bound); ++id) {
      if (is_over(game_, state(id))) continue;
      const auto claim = double(game_.min_expected_cost(state(id)));
      const auto truth = solver.solve(id, {.max_states = infinity - 1});  // wide bounds will do
      if (finiteness_of(claim) == Finiteness::not_a_number ||
          claim * (1 - bound_slack) > truth.upper) {
        report(Law::bound,
               "min_expected_cost() is " + std::to_string(claim) + ", but best play costs " +
                   std::to_string(truth.cost),
               id);
      }
    }
  }

  void check_expected_gains(const std::vector<std::vector<SampleMove>>& moves_from) {
    ExpectedGainSolver<SampleGamble<G>> solver({&game_, &state_graph_, &seen_, &moves_from});
    for (Id id = 0; id < expanded() && is_new(Law::bound); ++id) {
      if (is_over(game_, state(id))) continue;
      const auto claim = double(game_.max_expected_gain(state(id)));
      const auto truth = solver.solve(id, {.max_states = infinity - 1});
      if (finiteness_of(claim) == Finiteness::not_a_number ||
          claim + bound_slack * std::abs(claim) < truth.lower) {
        report(Law::bound,
               "max_expected_gain() is " + std::to_string(claim) + ", but best play gains " +
                   std::to_string(truth.gain),
               id);
      }
    }
  }

  static std::int64_t score_in(ScoreSolver<SampleGame>& solver, Id id) {
    const std::optional<std::int64_t> known = solver.value(id);
    return known ? *known : solver.solve(id).score;
  }

  const G& game_;
  Bare<G> bare_;
  Meter meter_;
  Budget budget_;
  StateGraph<Bare<G>> state_graph_;
  std::vector<Line<G>> seen_;  ///< each expanded state's moves, as first given
  RulesReport<G> report_;
  bool names_starts_ = false;
};

}  // namespace winline::detail
