#include <atomic>
#include <filesystem>
#include <sstream>
#include <stdexcept>

#include <winline/io/export.hpp>
#include <winline/io/html.hpp>
#include <winline/io/saved.hpp>
#include <winline/replay.hpp>
#include <winline/search/outcome_table.hpp>
#include <winline/search/who_wins.hpp>

#include "support/catch.hpp"
#include "support/scaled.hpp"
#include "support/shell.hpp"
#include "support/whole.hpp"

namespace outcome_table_tests {

using namespace winline;
using graphs::Graph;
using whole::BothWays;
using whole::Forwards;
using whole::is;

/// Returns how many nodes the table knows. Unless `limit` allows for less, that must be all.
template <class G>
int check_table(const OutcomeTable<G>& table, const G& game, const std::vector<Ending>& truth) {
  int known = 0;
  bool is_right = true;
  for (int node = 0; node < std::ssize(truth); ++node) {
    const typename G::State state{node, node % 2};
    if (table.limit != Limit::none && !table.value(state)) continue;
    ++known;
    const auto [outcome, distance] = truth[node];
    const auto step = table.best_move(state);
    const bool goes_on = !(*game.graph)[node].over() && !(*game.graph)[node].edges.empty();
    is_right = is_right && is(table.value(state), truth[node]) && step.has_value() == goes_on &&
               (!step || is(truth[step->state.node], {outcome, distance > 0 ? distance - 1 : 0}));
  }
  CHECK(is_right);
  CHECK((table.verdict == Verdict::unknown) == (table.limit != Limit::none));
  return known;
}

Graph seeded(int seed, int most_nodes, int most_edges = 3) {
  return graphs::random_graph(
      seed, {.most_nodes = most_nodes, .most_edges = most_edges, .movers = 2, .won_one_in = 9});
}

/// Take 1 to 3 stones, or put one back; whoever takes the last one wins. Never change these rules.
struct Stones {
  using State = int;  ///< twice the stones, and 1 more on the opponent's turn
  using Move = int;
  int most = 300;
  int most_taken = 3;

  void moves(int s, auto&& play) const {
    for (int take = 1; take <= most_taken && take <= s / 2; ++take) play(take, (s - 2 * take) ^ 1);
    if (s / 2 == most - 4) play(-1, (s + 2) ^ 1);
  }
  static bool opponent_turn(int s) { return s % 2 == 1; }
  static bool won(int s) { return s == 1; }
  static bool lost(int s) { return s == 0; }
  int key_count() const { return 2 * most + 3; }
  std::optional<int> state_at(std::int64_t index) const {
    return index <= 2 * most + 1 ? std::optional(int(index)) : std::nullopt;
  }
};

TEST_CASE("outcome_table agrees with the naive twin, by kept moves and by moves back", "[long]") {
  for (const int seed : seeds(600)) {
    CAPTURE(seed);
    const Graph graph = seeded(seed, seed % 10 == 0 ? 150 : 14, 2 + seed % 4);
    const auto truth = whole::naive_endings(graph);
    const BothWays game({{&graph}, seed % 50 == 0 ? 300 : 1 + seed % 3});
    const Options options{.threads = seed % 50 == 0 ? 3 : 1};
    const auto table = or_throw(outcome_table(game, options));
    check_table(table, game, truth);
    check_table<Forwards>(or_throw(outcome_table<Forwards>(game, options)), game, truth);
    CHECK(table.stats.states == std::ssize(graph));
    CHECK((table.verdict == Verdict::win) == std::ranges::any_of(graph, &graphs::Node::won));

    const auto line = table.line_from({0, 0});
    CHECK(replay(game, {0, 0}, line).legal);
    if (truth[0].outcome != Outcome::draw) CHECK(std::ssize(line) == truth[0].distance);
  }
}

TEST_CASE("outcome_table shares thick layers among threads, if the game allows") {
  const Graph graph =
      graphs::random_graph(1, {.least_nodes = 2000, .most_nodes = 2000, .movers = 2});
  const auto truth = whole::naive_endings(graph);
  const BothWays game({{&graph}, 20});
  const auto table = or_throw(outcome_table(game, {.threads = 4}));
  check_table(table, game, truth);
  check_table<Forwards>(or_throw(outcome_table<Forwards>(game, {.threads = 4})), game, truth);
  // Several threads run out of memory at once, and all go on by sweeps.
  const Options tight{.max_memory = 105'000, .threads = 4};
  check_table<Forwards>(or_throw(outcome_table<Forwards>(game, tight)), game, truth);
  CHECK(table.stats.threads == 4);
  CHECK(outcome_table(Stones{5000}, {.threads = 4}).stats.threads == 1);
}

TEST_CASE("outcome_table goes by sweeps when little memory is left, and is honest with less",
          "[long]") {
  int swept = 0;
  int stopped = 0;
  for (const int seed : seeds(100)) {
    CAPTURE(seed);
    const Graph graph = seed % 20 == 0 ? whole::ladder(140, seed % 40 == 0) : seeded(seed, 60);
    const auto truth = whole::naive_endings(graph);
    const Forwards game{{&graph}, seed % 4 == 1 ? 200 : 10};
    const auto free = outcome_table(game);
    const std::int64_t memory = free.stats.memory * (seed * 37 % 100) / 100;
    const auto table = outcome_table(game, {.max_memory = memory});
    check_table(table, game, truth);
    CHECK(table.stats.memory <= memory);
    ++(table.limit == Limit::none ? swept : stopped);
  }
  CHECK(swept > 0);
  CHECK(stopped > 0);
}

TEST_CASE("outcome_table keeps distances and counts of any size") {
  Graph graph = whole::ladder(33'000, false);
  graph.emplace_back();
  for (int node = 0; node < 300; ++node) graph.back().edges.push_back({node, 0, 0, 0});
  const BothWays game({{&graph}, 1});
  const auto table = or_throw(outcome_table(game));
  CHECK(is(table.value({32'999, 0}), {Outcome::loss, 32'999}));
  CHECK(is(table.value({33'000, 0}), {Outcome::loss, 300}));
  CHECK(is(table.value({7, 0}), {Outcome::loss, 7}));
  CHECK(table.stats.depth == 32'999);
  CHECK(is(outcome_table<Forwards>(game).value({33'000, 0}), {Outcome::loss, 300}));
}

/// A walk round a ring, to the nearest multiple of 100.
struct Ring {
  using State = int;
  using Move = int;
  static constexpr auto undo = Undo::by_moves;
  static void moves(int s, auto&& play) {
    for (const int step : {1, 999}) play(step, (s + step) % 1000);
  }
  static bool won(int s) { return s % 100 == 0; }
  static int key_count() { return 1000; }
  static std::optional<int> state_at(std::int64_t index) { return int(index); }
};

TEST_CASE("outcome_table keeps no moves for a puzzle whose moves undo each other") {
  const auto table = or_throw(outcome_table(Ring{}));
  CHECK(is(table.value(970), {Outcome::win, 30}));
  CHECK(is(table.value(250), {Outcome::win, 50}));
  CHECK(table.stats.memory < 6000);
}

/// Calls `on_moves` whenever its moves are listed.
struct Watched : Forwards {
  std::function<void()> on_moves;
  void moves(State s, auto&& play) const {
    on_moves();
    Forwards::moves(s, play);
  }
};

TEST_CASE("after a limit, what an outcome table has settled is true") {
  const Graph graph = whole::ladder(3000, true);
  std::vector<Ending> truth;
  while (truth.size() < graph.size()) truth.push_back({Outcome::win, std::ssize(truth)});
  const Forwards game{{&graph}};
  const auto few = outcome_table(game, {.max_states = 2999});
  CHECK(few.limit == Limit::states);
  CHECK(check_table(few, game, truth) == 1);
  CHECK(outcome_table(game, {.max_states = 3000}).limit == Limit::none);
  CHECK(outcome_table(game, {.max_time = std::chrono::seconds(0)}).limit == Limit::time);

  std::atomic<bool> stop = false;
  int calls = 0;
  int reports = 0;
  const Watched watched{game, [&] { stop = ++calls > 30'000; }};
  const auto part = outcome_table(
      watched, {.max_memory = 12'000, .stop = &stop, .progress = [&](const Stats&) { ++reports; }});
  CHECK(part.limit == Limit::stop);
  CHECK(reports > 0);
  const int known = check_table(part, watched, truth);
  CHECK((known > 3 && known < 3000));

  const Watched throwing{{{&graph}, 10}, [] { throw std::domain_error("from the rules"); }};
  CHECK_THROWS_AS(outcome_table(throwing, {.threads = 3}), std::domain_error);
}

TEST_CASE("outcome_table names a wrong index") {
  struct Shifted : Stones {
    static std::optional<int> state_at(std::int64_t index) { return index == 9 ? 8 : int(index); }
  };
  struct Gapped : Stones {
    static std::optional<int> state_at(std::int64_t index) {
      return index == 9 ? std::nullopt : std::optional(int(index));
    }
  };
  CHECK_CONTAINS(message_of<RulesError>([] { outcome_table(Shifted{}); }),
                 "state_at(9) gives a state whose key is 8");
  CHECK_CONTAINS(message_of<RulesError>([] { outcome_table(Gapped{}); }), "state_at(9) is empty");
}

TEST_CASE("an outcome table is saved and loaded, also after a limit") {
  const Shell shell;
  const std::filesystem::path path = shell.path_of("whole.tables");
  for (const int seed : seeds(20)) {
    CAPTURE(seed);
    const Graph graph = seed == 0 ? whole::ladder(200, true) : seeded(seed, 40);
    const auto truth = whole::naive_endings(graph);
    const Forwards game{{&graph}, 2};
    const auto table = outcome_table(
        game, {.max_states = seed % 4 == 1 ? 0 : infinity, .max_memory = seed == 2 ? 0 : infinity});
    seed % 2 == 0 ? save_table(path, table, all_states, "") : save_table(path, table, {0, 0}, "");
    const auto loaded = load_table<OutcomeTable<Forwards>>(path, game, all_states, "");
    CHECK(loaded.limit == table.limit);
    CHECK(loaded.verdict == table.verdict);
    CHECK(check_table(loaded, game, truth) == check_table(table, game, truth));
  }
}

TEST_CASE("an outcome table that an earlier release saved still opens") {
  const auto path = in_project("tests/cases/saved/outcome-table.tables");
  using Table = OutcomeTable<Stones>;
  const auto table = load_table<Table>(path, Stones{}, 14, "stones");
  OutcomeSolver solver(Stones{});
  for (int s = 0; s < 602; ++s) CHECK(is(table.value(s), solver.solve(s)));
  CHECK(is(table.value(2 * 295), {Outcome::win, 147}));
  CHECK(!table.value(602));

  const auto complaint = [&](Stones game) {
    return message_of<TableError>([&] { load_table<Table>(path, game, all_states, "stones"); });
  };
  CHECK_CONTAINS(complaint({301}), "its key_count() is 603, not 605");
  CHECK_CONTAINS(complaint({300, 4}), "the rules differ at index 8");
  CHECK_THROWS_AS(load_table<Table>(path, Stones{}, 14, "stones", {.max_states = 601}), LimitError);
}

TEST_CASE("an outcome table makes the pages and exports of who_wins, from any start") {
  const auto table = outcome_table(Stones{});
  for (const int start : {0, 15, 40}) {
    const auto text = [&](const auto& solved) {
      std::ostringstream out;
      write_csv(out, Stones{}, start, solved);
      write_html(out, Stones{}, start, solved);
      return out.str();
    };
    CHECK((text(table) == text(who_wins(Stones{}, start))));
  }
}

}  // namespace outcome_table_tests
