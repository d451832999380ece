#include <list>
#include <sstream>

#include <winline/io/export.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"
#include "support/whole.hpp"

namespace many_starts_tests {

using namespace winline;
using namespace graphs;

struct Nim {
  using State = int;
  using Move = int;
  static void moves(int heap, auto&& play) {
    for (int left = 0; left < heap; ++left) play(left, left);
  }
};

/// `solve_all` must leave a solver as the same starts would, one at a time.
template <class Solver>
void check_solver(const auto& game, const std::list<int>& starts) {
  Solver together(game);
  Solver in_turn(game);
  const auto solved = or_throw(solve_all(together, starts));
  REQUIRE(solved.values.size() == starts.size());
  auto value = solved.values.begin();
  for (const int start : starts) {
    const auto line = in_turn.solve(start).line;
    CHECK((*value++ == in_turn.value(start)));
    CHECK(moves_of(together.solve(start).line) == moves_of(line));
  }
}

std::string csv_of(const auto& game, const auto& starts, auto& solved) {
  std::ostringstream out;
  write_csv(out, game, starts, solved);
  return out.str();
}

std::int64_t rows_in(const std::string& csv) { return std::ranges::count(csv, '\n') - 1; }

TEST_CASE("solve_all answers as its starts would, one at a time", "[long]") {
  for (const int seed : seeds(60)) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.least_nodes = 6, .movers = 2 + seed % 2});
    const std::list starts{5, 0, 3, 5, 1};
    const Gamble game{{{&graph}}};
    check_solver<WinSolver<Gamble>>(game, starts);
    check_solver<ScoreSolver<Gamble>>(game, starts);
    check_solver<ChanceSolver<Gamble>>(game, starts);

    ProofSolver prover(game);
    WinSolver finder(game);
    CHECK(or_throw(solve_all(prover, starts)).values == solve_all(finder, starts).values);
    MinimaxSolver engine(game);
    const auto scores = or_throw(solve_all(engine, {5, 0, 3}));
    CHECK(scores.values.at(2) == best_score(game, 3).score);
  }
  GrundySolver nim(Nim{});
  CHECK(solve_all(nim, {4, 2, 9}).values == std::vector<std::optional<std::int64_t>>{4, 2, 9});
  CHECK(rows_in(csv_of(GameSum{Nim{}}, all_states, nim)) == 10);
}

TEST_CASE("the limits of solve_all hold for the whole call") {
  const Graph graph = whole::ladder(100, true);
  OutcomeSolver solver(Versus{{&graph}});
  const auto some = solve_all(solver, {5, 25, 75, 6}, {.max_states = 50});
  CHECK(some.limit == Limit::states);
  REQUIRE(some.values.size() == 2);
  CHECK(some.values[1]->distance == 25);
  CHECK(or_throw(solve_all(solver, {75})).values.at(0)->distance == 75);
  CHECK(solve_all(solver, std::vector<int>{}).stats.states == 76);
}

TEST_CASE("an export covers many starts, or all that is known") {
  Graph graph = whole::ladder(30, true);
  graph[15].edges.clear();
  const Solo solo{&graph};
  const Versus game{solo};
  OutcomeSolver solver(game);
  CHECK(rows_in(csv_of(game, all_states, solver)) == 0);
  std::ostringstream nothing;
  write_json(nothing, game, all_states, solver);
  CHECK(nothing.str().ends_with("\"states\":[\n]}\n"));

  const std::string two = csv_of(game, std::vector{17, 3, 17}, solver);
  CHECK(rows_in(two) == 7);
  CHECK_CONTAINS(two, "\n0,17,,opponent,\"draw\",,");
  CHECK_CONTAINS(two, "\n1,3,,opponent,\"win\",3,");
  CHECK(rows_in(csv_of(game, all_states, solver)) == 7);
  CHECK(csv_of(game, std::vector{3}, solver) == csv_of(game, 3, solver));

  const auto atlas = explore_distances(game, 12);
  CHECK(csv_of(game, all_states, atlas) == csv_of(game, 12, atlas));
  const auto distances = distance_table(solo, 4);
  CHECK(rows_in(csv_of(solo, all_states, distances)) == 5);
  const whole::Forwards indexed{{&graph}, 3};
  const auto table = outcome_table(indexed);
  CHECK(rows_in(csv_of(indexed, all_states, table)) == 30);
}

TEST_CASE("an export of all that a solver knows marks the moves that lead beyond it") {
  Graph graph = whole::ladder(5, true);
  graph[2].edges.push_back({4, 0, 0, 0});
  const Gamble game{{{&graph}}};
  WinSolver solver(game);
  solver.solve(2);
  std::ostringstream json;
  write_json(json, game, all_states, solver);
  CHECK_CONTAINS(json.str(), R"("to":null,"value":null)");
  CHECK(!solver.value(4));
}

}  // namespace many_starts_tests
