#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/format.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/chart.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/tools/detail/level_graph.hpp>
#include <winline/tools/detail/level_summary.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline {

namespace detail {
struct LevelReporter;
}

/// How hard a puzzle is. The line is the first of its best solutions. It knows every state's
/// distance, so `write_html` takes it, and heads the page with it. After a limit it is empty.
template <Game G>
class LevelReport : public Result<G>, public LevelFigures {
  static_assert(detail::require_copyable<G>());

 public:
  Line<G> losing_moves;                      ///< the first moves after which there is no win
  std::optional<typename G::State> hardest;  ///< the state whose best solution is longest

  /// The fewest moves that win: `infinity` if none do, and nothing for a state that was not
  /// reached.
  std::optional<std::int64_t> distance(const typename G::State& state) const {
    const detail::Id id = core_ ? core_->chart.find(core_->game, state) : detail::no_id;
    return id != detail::no_id ? std::optional(core_->routes[id].distance) : std::nullopt;
  }

  friend void winline_print(const LevelReport& report, auto& out) {
    if (!report.core_) return;
    out = detail::Printer();  // without the verdict and the line
    out << report.core_->summary.text();
  }
  friend std::vector<detail::Fact> winline_facts(const LevelReport& report) {
    return report.summary().facts();
  }

 private:
  friend struct detail::LevelReporter;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), chart(meter), routes(meter) {}
    G game;
    detail::Meter meter;
    detail::Chart<G> chart;
    detail::Array<detail::Route> routes;
    detail::LevelSummary summary;
  };

  const detail::LevelSummary& summary() const {
    if (!core_) throw LimitError(this->limit);
    return core_->summary;
  }

  std::shared_ptr<const Core> core_;
};

struct detail::LevelReporter {
  template <class G>
  static LevelReport<G> report(const G& game, const State<G>& start, const Options& options) {
    const auto core = std::make_shared<typename LevelReport<G>::Core>(game);
    Budget budget(options, core->meter);
    LevelReport<G> report;
    budget.run(report, [&] {
      LevelReport<G> whole;
      fill(whole, *core, start, budget);
      whole.core_ = core;
      report = std::move(whole);
    });
    detail::conclude(report, report.length != infinity);
    return report;
  }

  template <class G>
  static const LevelSummary& summary_of(const LevelReport<G>& report) {
    return report.summary();
  }

 private:
  template <class G, class Core>
  static void fill(LevelReport<G>& report, Core& core, const State<G>& start, Budget& budget) {
    auto& [game, meter, chart, routes, summary] = core;
    chart.add_start(game, start, budget);
    chart.draw(
        game, budget, [&](Id /*id*/, const State<G>& state) { return !is_over(game, state); },
        [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
    const auto won = [&](Id id) { return goal_if(is_won(game, chart.states[id])); };
    routes = attract(chart.graph, budget, won, nobody, any_edge);

    const LevelGraph level(chart.graph, routes, budget);
    level.measure(summary);
    for (std::int64_t left = routes[0].exists() ? summary.length : 0; left > 0; --left) {
      const State<G> from = detail::end_of(start, report.line);
      const Id node = chart.find(game, from);
      budget.tick();
      level.weigh_choice(node, summary);
      report.line.push_back(detail::retrace(
          game, from, [&](const State<G>& to) { return level.is_best(node, chart.find(game, to)); },
          [](const auto&... /*step*/) { return 0; }));
      summary.solution.push_back(detail::move_name_of(game, from, report.line.back().move));
    }
    if (!is_over(game, start)) {
      budget.list_moves(game, start, [&](const Move<G>& move, const State<G>& next) {
        if (routes[chart.find(game, next)].exists()) return;
        report.losing_moves.push_back({move, next});
        summary.losing_moves.push_back(detail::move_name_of(game, start, move));
      });
    }
    if (const Id hardest = level.hardest(); hardest != no_id) {
      report.hardest = chart.states[hardest];
      summary.hardest = text_datum(winline::picture_text(game, chart.states[hardest]));
      summary.hardest_length = routes[hardest].distance;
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
  const std::string text = detail::LevelReporter::summary_of(report).csv();
  destination.write([&](std::ostream& out) { out << text; });
}

/// The same as a JSON object.
template <Game G>
void write_json(const Destination& destination, const LevelReport<G>& report) {
  const std::string text = detail::LevelReporter::summary_of(report).json();
  destination.write([&](std::ostream& out) { out << text; });
}

}  // namespace winline
