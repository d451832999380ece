#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/format.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/explore_distances.hpp>
#include <winline/tools/detail/level_graph.hpp>
#include <winline/tools/detail/level_summary.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline {

namespace detail {
struct LevelReporter;
}

/// How hard a puzzle is. The line is the first of its best solutions. It knows every state's
/// distance, so `write_html` takes it, and shows its figures on the page. After a limit it is
/// empty.
template <Game G>
class LevelReport : public Result<G>, public LevelFigures {
 public:
  using Game = G;
  using Scale = DistanceScale;

  Line<G> losing_moves;                      ///< the first moves after which there is no win
  std::optional<typename G::State> hardest;  ///< the state whose best solution is longest

  /// The states that play can reach, with their distances. Unlike that of `explore_distances`, it
  /// does not go on past a win or a loss.
  const Atlas<G>& atlas() const& { return atlas_; }
  Atlas<G> atlas() const&& { return atlas_; }

  /// The fewest moves that win: `infinity` if none do, and nothing for a state that was not
  /// reached.
  std::optional<std::int64_t> value(const typename G::State& state) const {
    return atlas_.value(state);
  }

  /// The first move of the first of the best solutions.
  std::optional<detail::StepOf<G>> best_move(const typename G::State& state) const {
    const std::int64_t left = value(state).value_or(infinity);
    if (left == infinity || left == 0) return std::nullopt;
    return detail::AtlasBuilder::map_of(atlas_).first_step_into(state, {left - 1});
  }

  friend void winline_print(const LevelReport& report, auto& out) {
    if (report.summary_.states == 0) return;
    out.clear();  // of the verdict and the line
    out << report.summary_.text();
  }
  friend std::string winline_report(const LevelReport& report) { return report.summary().json(); }

 private:
  friend struct detail::LevelReporter;

  const detail::LevelSummary& summary() const {
    if (summary_.states == 0) throw LimitError(this->limit);
    return summary_;
  }

  Atlas<G> atlas_;
  detail::LevelSummary summary_;
};

struct detail::LevelReporter {
  template <class G>
  WINLINE_COLD static LevelReport<G> report(const G& game, const State<G>& start,
                                            const Options& options) {
    const auto map = std::make_shared<RouteMap<G>>(game);
    Budget budget(options, map->meter);
    SearchStatus run;
    LevelReport<G> whole;
    budget.run(run, [&] {
      draw(*map, start, budget);
      AtlasBuilder::fill(whole.atlas_, map, start);
      measure(whole, *map, start, budget);
    });
    LevelReport<G> empty;
    LevelReport<G>& report = run.limit == Limit::none ? whole : empty;
    report.limit = report.atlas_.limit = run.limit;
    report.stats = report.atlas_.stats = run.stats;
    detail::conclude(report, report.length != infinity);
    return std::move(report);
  }

  template <class G>
  static const LevelSummary& summary_of(const LevelReport<G>& report) {
    return report.summary();
  }

 private:
  /// The figures need the moves too, so this keeps them as a graph.
  template <class G>
  [[gnu::noinline]] static void draw(RouteMap<G>& map, const State<G>& start, Budget& budget) {
    StateGraph<G>& drawn = map.state_graph;
    drawn.add_start(map.game, start, budget);
    drawn.draw(
        map.game, budget,
        [&](Id /*id*/, const State<G>& state) { return !is_over(map.game, state); },
        [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
    const auto wins = [&](Id id) { return is_won(map.game, drawn.states[id]); };
    map.routes = detail::attract(drawn.graph, budget, wins, nobody, any_edge);
  }

  template <class G>
  WINLINE_COLD static void measure(LevelReport<G>& report, const RouteMap<G>& map,
                                   const State<G>& start, Budget& budget) {
    const G& game = map.game;
    LevelSummary& summary = report.summary_;
    const LevelGraph level(map.state_graph.graph, map.routes, budget);
    level.measure(summary);
    while (const std::optional<StepOf<G>> step =
               report.best_move(detail::end_of(start, report.line))) {
      const State<G>& from = detail::end_of(start, report.line);
      budget.tick();
      level.weigh_choice(map.state_graph.find(game, from), summary);
      summary.solution.add(detail::move_name_of(game, from, step->move));
      report.line.push_back(*step);
    }
    if (!is_over(game, start)) {
      budget.list_moves(game, start, [&](const Move<G>& move, const State<G>& next) {
        if (report.value(next) != infinity) return;
        const StepOf<G> step{move, next};
        report.losing_moves.push_back(step);
        summary.losing_moves.add(detail::move_name_of(game, start, move));
      });
    }
    if (const Id hardest = map.hardest(); hardest != no_id) {
      report.hardest = map.state_graph.states[hardest];
      summary.hardest = text_datum(winline::picture_text(game, map.state_graph.states[hardest]));
      summary.hardest_length = map.routes[hardest].distance;
    }
    static_cast<LevelFigures&>(report) = summary;
  }
};

/// How hard is this level? It keeps every state and move that play can reach.
template <detail::Puzzle G>
LevelReport<G> level_report(const G& game, const typename G::State& start,
                            const Options& options = {}) {
  return detail::LevelReporter::report(game, start, options);
}

/// Writes a report as a row of names and a row of figures. Throws `LimitError` if it is unfinished.
template <Game G>
void write_csv(const Destination& destination, const LevelReport<G>& report) {
  detail::write_text(destination, detail::LevelReporter::summary_of(report).csv());
}

/// The same as a JSON object.
template <Game G>
void write_json(const Destination& destination, const LevelReport<G>& report) {
  detail::write_text(destination, detail::LevelReporter::summary_of(report).json());
}

}  // namespace winline
