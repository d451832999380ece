#pragma once

// What to play where, in a game with chance, and where a policy of one's own loses most. It needs
// fmt.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/destination.hpp>
#include <winline/io/picture.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/tools/detail/play_flow.hpp>

namespace winline {

/// States in which the player moves.
template <Game G>
struct PolicyTable {
  struct Option {
    typename G::Move move;
    std::string name;
    double value = 0;  ///< with best play after it
  };
  struct Row {
    typename G::State state;
    std::string picture;
    double visits = 0;  ///< how often it is reached in one game, on average
    double loss = 0;    ///< what the move that is played here costs in one game, against the best
    std::vector<Option> options;
    std::size_t played = 0;  ///< the index of the option that is played
  };

  std::vector<Row> rows;
  std::int64_t states = 0;  ///< how many of the player's states play reaches, with a row or not
  double left_over = 0;     ///< the chance of the games whose visits were not all counted
};

namespace detail {

template <SolvedByChance Solver, SolvedByChance Played>
class PolicyTableBuilder {
  using G = typename Solver::Game;
  using Table = PolicyTable<G>;

 public:
  PolicyTableBuilder(Solver& solver, const Played& played, Budget& budget)
      : solver_(solver), memo_(TableAccess::memo_of(solver)), played_(played), budget_(budget) {}

  Table build(const State<G>& start, std::int64_t most_rows, bool by_loss) {
    value_of(start);
    const Options no_limits;
    // The flow's states are not the solver's, so they do not count against its limits.
    Budget walking(no_limits, memo_.meter);
    const PlayFlow<Played> flow(played_, start, false, walking);
    Table table{.rows = {}, .left_over = flow.left_over};
    std::vector<std::pair<double, Id>> ranking;
    // The last nodes come first, so that each search finds the states after its own solved.
    for (Id id = Id(flow.nodes.size()); id-- > 0;) {
      const auto& [state, choice, visits] = flow.nodes[id];
      if (choice == no_id || turn_of(memo_.game, state) != Turn::player) continue;
      ++table.states;
      const double rank = by_loss ? loss_in(state) * visits : visits;
      if (rank > 0) ranking.emplace_back(-rank, id);
    }
    std::ranges::sort(ranking);
    for (const auto& [rank, id] : ranking) {
      if (std::ssize(table.rows) >= most_rows) break;
      table.rows.push_back(row_for(flow.nodes[id].state, flow.nodes[id].visits));
    }
    return table;
  }

 private:
  double value_of(const State<G>& state) {
    if (!solver_.value(state)) memo_.search(state, budget_);
    return solver_.value(state).value();
  }
  double value_by(const State<G>& state, const Move<G>& move, const State<G>& next) {
    return memo_.question.weigh(state, move, next).reward + value_of(next);
  }

  double loss_in(const State<G>& state) {
    const auto step = played_.best_move(state).value();
    const double own = value_by(state, step.move, step.state);
    const double best = value_of(state);
    const double loss = own == best ? 0 : std::abs(own - best);
    return loss > 2 * default_tolerance * std::max<double>(std::abs(best), 1) ? loss : 0;
  }

  typename Table::Row row_for(const State<G>& state, double visits) {
    typename Table::Row row{
        state, winline::picture_text(memo_.game, state), visits, visits * loss_in(state), {}, 0};
    const Move<G> played = played_.best_move(state).value().move;
    for (const auto& [move, next] : detail::options_in(memo_.game, state)) {
      if (detail::same_move(move, played)) row.played = row.options.size();
      row.options.push_back(
          {move, detail::move_name_of(memo_.game, state, move), value_by(state, move, next)});
    }
    return row;
  }

  Solver& solver_;
  decltype(TableAccess::memo_of(std::declval<Solver&>())) memo_;
  const Played& played_;
  Budget& budget_;
};

template <class Solver, class Played>
PolicyTable<typename Solver::Game> tabulate(Solver& solver, const Played& played,
                                            const State<typename Solver::Game>& start,
                                            std::int64_t most_rows, bool by_loss,
                                            const Options& options) {
  PolicyTable<typename Solver::Game> table;
  Budget budget(options, TableAccess::memo_of(solver).meter);
  detail::within_limits([&] {
    table =
        PolicyTableBuilder<Solver, Played>(solver, played, budget).build(start, most_rows, by_loss);
  });
  return table;
}

}  // namespace detail

/// The states that best play reaches, the likeliest first. The solver solves what it needs for the
/// value of each move. Throws `LimitError` if a limit stops it.
template <detail::SolvedByChance Solver>
PolicyTable<typename Solver::Game> policy_table(Solver& solver,
                                                const typename Solver::Game::State& start,
                                                std::int64_t most_rows = 100,
                                                const Options& options = {}) {
  return detail::tabulate(solver, solver, start, most_rows, false, options);
}

/// The states where a policy loses most against best play. `mine` is the result of the same search
/// on the game `Following` that policy.
template <detail::SolvedByChance Solver, detail::SolvedByChance Mine>
  requires(detail::payoff_of<Solver> == detail::payoff_of<Mine>)
PolicyTable<typename Solver::Game> mistakes(Solver& solver, const Mine& mine,
                                            const typename Solver::Game::State& start,
                                            std::int64_t most_rows = 10,
                                            const Options& options = {}) {
  return detail::tabulate(solver, mine, start, most_rows, true, options);
}

/// A row for each move of each state.
template <Game G>
void write_csv(const Destination& destination, const PolicyTable<G>& table) {
  using detail::in_csv;
  std::string text = std::string(detail::csv_start) + "state,visits,loss,move,value,played\r\n";
  for (const auto& row : table.rows) {
    for (const auto& option : row.options) {
      const bool is_played = &option == &row.options[row.played];
      detail::append(
          text, {in_csv(row.picture), fmt::format(",{},{},", row.visits, is_played ? row.loss : 0),
                 in_csv(option.name), fmt::format(",{},{:d}\r\n", option.value, is_played)});
    }
  }
  detail::write_text(destination, text);
}

}  // namespace winline

template <class G>
struct fmt::formatter<winline::PolicyTable<G>> : fmt::formatter<fmt::string_view> {
  auto format(const winline::PolicyTable<G>& table, auto& context) const {
    std::string text;
    for (const auto& row : table.rows) {
      text += fmt::format("{}{}\nreached {:.3g} times a game", text.empty() ? "" : "\n\n",
                          row.picture, row.visits);
      if (row.loss > 0) text += fmt::format(", which loses {:.3g}", row.loss);
      for (const auto& option : row.options)
        text += fmt::format("\n{} {} {:.4f}", &option == &row.options[row.played] ? '>' : ' ',
                            option.name, option.value);
    }
    return fmt::formatter<fmt::string_view>::format(text, context);
  }
};
