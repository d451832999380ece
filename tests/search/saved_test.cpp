#include <atomic>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <winline/tools/level_report.hpp>

#include "support/cases.hpp"
#include "support/catch.hpp"
#include "support/saved_tables.hpp"
#include "support/scaled.hpp"

namespace saved {
namespace {

using namespace winline;
namespace fs = std::filesystem;

/// A folder with a place for one file, which goes away afterwards.
struct Drawer {
  Drawer() { fs::create_directory(folder); }
  Drawer(const Drawer&) = delete;
  Drawer& operator=(const Drawer&) = delete;
  ~Drawer() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  const fs::path& holding(const std::string& bytes) const {
    fs::remove(file);
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }
  std::ptrdiff_t count() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder =
      fs::temp_directory_path() / ("winline-" + std::to_string(std::random_device()()));
  fs::path file = folder / "game.tables";
};

std::optional<TableFault> fault_of(const std::function<void()>& act) {
  try {
    act();
  } catch (const TableError& error) {
    return error.fault;
  }
  return std::nullopt;
}

/// A row of nodes that ends in a win.
graphs::Graph corridor(int length) {
  graphs::Graph graph(length + 1);
  for (int i = 0; i < length; ++i) graph[i].edges = {{i + 1, 1, 1, 1}};
  graph[length].won = true;
  return graph;
}

struct Rounded : Printed {
  using Printed::Printed;
  friend std::ostream& operator<<(std::ostream& out, const Rounded& r) {
    return out << r.value / 1000;
  }
};

fs::path format_1() { return in_project("tests/cases/saved/format-1.tables"); }

using Wins = WinSolver<graphs::Gamble>;

}  // namespace

TEST_CASE("a file of format 1 gives the answers that it was saved with") {
  TableReader file(format_1(), rules);
  std::string answers;
  each_case([&](const auto& one) {
    auto table = one.read(file);
    answers += one.account(table);
  });
  CHECK(answers + spellings() == read_file(in_project("tests/cases/saved/format-1.txt")));

  using detail::Expectimax, detail::Payoff, detail::SavedValue;
  CHECK(SavedValue<Expectimax<graphs::Gamble, double, Payoff::cost>>::question() ==
        "expected_cost in double");
  CHECK(SavedValue<Expectimax<graphs::Gamble, double, Payoff::gain>>::question() ==
        "expected_gain in double");
}

TEST_CASE("a file of format 2 gives its answers, to games with its data members alone") {
  TableReader file(in_project("tests/cases/saved/format-2.tables"), rules);
  std::string answers;
  each_member_case([&](const auto& one) {
    auto table = one.read(file);
    answers += one.account(table);
  });
  CHECK(answers == "furnished: 2>2 1>1, 2 moves, states 0 1\ntolled: 120 0 300\n");

  Furnished game;
  const auto refusal = [&] {
    return message_of<TableError>(
        [&] { file.read<Atlas<Furnished>>("furnished", game, Mixed::at(0)); });
  };
  game.calls = 7;
  game.unread = &game;
  CHECK(refusal() == "nothing was thrown");
  game.letters.insert('b');
  CHECK_CONTAINS(refusal(), "is from another game: the game's data member 4 differs");
  CHECK(fault_of([&] { file.read<DistanceTable<Tolled>>("tolled", {{}, 'x'}, from_goal); }) ==
        TableFault::other_game);
}

TEST_CASE("proofs, and chances with sides alike, that an earlier release saved still open") {
  TableReader file(in_project("tests/cases/saved/two-sides.tables"), rules);
  const graphs::Graph graph = fixed_graph(false);
  const auto proof = on_graph<ProofSolver>("proof", Indexed{{{&graph}}});
  auto proofs = proof.read(file);
  CHECK(proof.account(proofs) ==
        "proof: win>1 no no win>0 win>1 no no win>1 no ? win>0 win no win\n");

  const graphs::Graph twins = graphs::with_twins(graph);
  const auto alike = on_graph<ChanceSolver>("alike", graphs::Alike{{{{&twins}}}});
  auto chances = alike.read(file);
  CHECK(alike.account(chances) ==
        "alike: 1>0 ? 1>0 ? 0>1 1>1 0.25>0 0.75>1 1>1 0>0 0>0 1>1 0>1 1>1 1>0 0>0 0>0 1>0 0>1 1>1 "
        "0.75>1 0.25>0 1 0 0 1 1 0\n");
}

TEST_CASE("a loaded table knows just what the saved one did") {
  const Drawer drawer;
  const auto round_trip = [&](const auto& one) {
    auto table = one.solve();
    save_table(drawer.file, table, one.start, rules);
    auto loaded = load_table<decltype(table)>(drawer.file, one.game, one.start, rules);
    REQUIRE(one.account(loaded, 17) == one.account(table, 17));
  };
  each_case(round_trip);
  for (int seed = 0; seed < scaled(30); ++seed) {
    CAPTURE(seed);
    const auto graph = graphs::random_graph(seed, {.most_nodes = 40, .movers = 3});
    each_graph_case(graph, round_trip);
    round_trip(on_graph<ExpectedGainSolver>("gain", graphs::Gamble{{{&graph}}}));
    round_trip(on_graph<ExpectedCostSolver>("cost", graphs::Gamble{{{&graph}}}));
    round_trip(on_graph<Atlas>("atlas", graphs::Gamble{{{&graph}}}));
    const graphs::Graph twins = graphs::with_twins(graph);
    round_trip(on_graph<ChanceSolver>("alike", graphs::Alike{{{{&twins}}}}));
  }
}

TEST_CASE("a level report is saved as its atlas") {
  const Drawer drawer;
  const graphs::Graph graph = corridor(3);
  const graphs::Solo game{&graph};
  save_table(drawer.file, level_report(game, 0), 0, rules);
  const auto atlas = load_table<Atlas<graphs::Solo>>(drawer.file, game, 0, rules);
  CHECK(atlas.value(1) == 2);
  CHECK(atlas.line.size() == 3);
}

TEST_CASE("a solver that a limit stopped goes on after loading") {
  const Drawer drawer;
  int resumed = 0;
  for (int seed = 0; seed < scaled(40); ++seed) {
    CAPTURE(seed);
    const auto graph = graphs::random_graph(
        seed, {.least_nodes = 30, .most_nodes = 60, .movers = 3, .acyclic = seed % 2 == 0});
    const auto go_on = [&]<class Solver>(Solver solver, const auto& game, auto answer) {
      resumed += solver.solve(0, {.max_states = 4 + seed % 12}).limit != Limit::none ? 1 : 0;
      save_table(drawer.file, solver, 0, rules);
      auto loaded = load_table<Solver>(drawer.file, game, 0, rules);
      for (const int node : {0, 7, 20}) {
        const auto fresh = Solver(game).solve(node);
        CHECK(std::abs(double(answer(loaded.solve(node))) - double(answer(fresh))) < 1e-8);
      }
    };
    const Fleeting dice{{{{&graph}}}};
    const Indexed duel{{{&graph}}};
    go_on(ChanceSolver<Fleeting>(dice), dice, [](const auto& result) { return result.chance; });
    go_on(ScoreSolver<Indexed>(duel), duel, [](const auto& result) { return result.score; });
    go_on(MinimaxSolver<Indexed>(duel), duel, [](const auto& result) { return result.score; });
    go_on(ProofSolver<Indexed>(duel), duel, [](const auto& result) { return int(result.verdict); });
  }
  CHECK(resumed > scaled(20));
}

TEST_CASE("a result is saved as its solver, with its tolerance") {
  const Drawer drawer;
  const auto graph = fixed_graph(false);
  const graphs::Gamble game{{{&graph}}};
  const auto result = expected_gain(game, 0, {}, 0.125);
  save_table(drawer.file, result, 0, rules);
  auto solver = load_table<ExpectedGainSolver<graphs::Gamble>>(drawer.file, game, 0, rules);
  const std::string bytes = read_file(drawer.file);
  const auto again = solver.solve(0);
  CHECK(again.stats.expanded == 0);
  CHECK(again.gain == result.gain);
  CHECK(graphs::moves_of(again.line) == graphs::moves_of(result.line));
  save_table(drawer.file, solver, 0, rules);
  CHECK((read_file(drawer.file) == bytes));
}

TEST_CASE("a table of distances that a limit cut short keeps its bounds") {
  const Drawer drawer;
  const Ring ring{100};
  const auto table = distance_table_from_goal(ring, {.max_states = 20});
  save_table(drawer.file, table, from_goal, rules);
  const auto loaded = load_table<DistanceTable<Ring>>(drawer.file, ring, from_goal, rules);
  CHECK(loaded.limit == Limit::states);
  CHECK(loaded.verdict == Verdict::unknown);
  for (Ring::State state = 0; state < 100; ++state)
    CHECK(loaded.min_cost(state) == table.min_cost(state));
  CHECK_THROWS_AS(save_table(drawer.file, DistanceTable<Ring>(), from_goal, rules),
                  std::invalid_argument);
}

TEST_CASE("a file is refused wherever it is cut or changed") {
  const Drawer drawer;
  const std::string whole = read_file(format_1());
  const auto fault_in = [&](const std::string& bytes) {
    return fault_of([&] { TableReader(drawer.holding(bytes), rules); });
  };
  REQUIRE(!fault_in(whole));
  for (std::size_t at = 0; at < whole.size(); at += at < 60 ? 1 : 7) {
    CAPTURE(at);
    CHECK(fault_in(whole.substr(0, at)) == TableFault::cut_short);
    std::string changed = whole;
    changed[at] = char(changed[at] ^ 2 << at % 7);
    CHECK(fault_in(changed) == (at < 8    ? TableFault::not_tables
                                : at < 12 ? TableFault::newer
                                          : TableFault::damaged));
  }
  CHECK(fault_in(whole + "\n") == TableFault::damaged);
  CHECK(fault_of([&] { TableReader(drawer.folder / "absent", rules); }) == TableFault::cannot_read);
  CHECK(fault_of([&] { TableReader(drawer.folder, rules); }) == TableFault::cannot_read);

  // The file may also change while it is open.
  const auto graph = corridor(5000);
  const graphs::Gamble game{{{&graph}}};
  Wins solver(game);
  solver.solve(0);
  fs::remove(drawer.file);
  save_table(drawer.file, solver, 0, rules);
  TableReader file(drawer.file, rules);
  fs::resize_file(drawer.file, 100);
  CHECK(fault_of([&] { file.read<Wins>("", game, 0); }) == TableFault::cut_short);
}

TEST_CASE("a table of other rules, another question or another game is refused") {
  const auto refusal = [](auto act) { return message_of<TableError>(act); };
  CHECK_CONTAINS(refusal([] { TableReader(format_1(), "frozen\n2"); }),
                 R"(format-1.tables was saved under the rules "frozen 1", not "frozen?2")");
  TableReader file(format_1(), rules);
  graphs::Graph graph = fixed_graph(false);
  const graphs::Gamble game{{{&graph}}};
  CHECK(!file.contains("draws"));
  CHECK_CONTAINS(refusal([&] { file.read<Wins>("draws", game, 0); }), R"(no table named "draws")");
  CHECK_CONTAINS(refusal([&] { file.read<Wins>("score", game, 0); }),
                 R"(another question: "best_score", not "find_win")");
  CHECK_CONTAINS(refusal([&] { file.read<Atlas<graphs::Gamble>>("mixed keys", game, 0); }),
                 "another game: its keys are");
  CHECK_CONTAINS(refusal([&] { file.read<Wins>("win", game, 1); }), "another start");
  CHECK_CONTAINS(refusal([&] { file.read<DistanceTable<Ring>>("ring", {13}, from_goal); }),
                 "moves from the goal");

  const auto fault_after = [&](const std::function<void()>& change) {
    graph = fixed_graph(false);
    change();
    return fault_of([&] { file.read<ChanceSolver<Fleeting>>("chance", {game}, 0); });
  };
  CHECK(!fault_after([&] { std::swap(graph[7].edges[0], graph[7].edges[1]); }));
  CHECK(fault_after([&] { graph[9].edges.pop_back(); }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[9].edges[0].to = 11; }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[9].edges[0].cost = 9; }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[9].edges[0].gain = 9; }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[3].edges[0].odds = 0.251; }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[7].mover = graphs::Mover::opponent; }) == TableFault::other_game);
  CHECK(fault_after([&] { graph[13].won = false; }) == TableFault::other_game);
}

TEST_CASE("a number that is too wide for this target is refused") {
  const auto read_as = []<class Narrow>(const auto& wide, const Narrow& /*type*/) {
    std::string bytes;
    detail::Encoder out([&](std::string_view block) { bytes += block; });
    detail::PackedWriter::write_value(out, wide);
    const detail::Section section = out.finish();
    std::istringstream file(bytes);
    detail::Decoder in(file, "", section);
    return fault_of([&] { detail::read_packed<Narrow>(in, detail::Meter()); });
  };
  CHECK(!read_as(std::int64_t{INT32_MIN}, std::int32_t{}));
  CHECK(read_as(std::int64_t{INT32_MIN} - 1, std::int32_t{}) == TableFault::too_wide);
  CHECK(!read_as(std::tuple(31U, 0U, 0U, 0U, 0, 0), Mixed::Full{}));
  CHECK(read_as(std::tuple(32U, 0U, 0U, 0U, 0, 0), Mixed::Full{}) == TableFault::too_wide);
}

TEST_CASE("a number that its own type cannot read back is not saved") {
  CHECK_CONTAINS(message_of<std::invalid_argument>([] { spelling(Rounded(1234)); }),
                 R"(cannot save the number "1")");
}

TEST_CASE("loading keeps to the limits") {
  const Drawer drawer;
  const auto graph = corridor(20'000);
  const graphs::Gamble game{{{&graph}}};
  const auto atlas = explore_distances(game, 0);
  save_table(drawer.file, atlas, 0, rules);
  const auto load = [&](const Options& options) {
    return load_table<Atlas<graphs::Gamble>>(drawer.file, game, 0, rules, options);
  };
  const auto limit = [&](const Options& options) {
    return message_of<LimitError>([&] { load(options); });
  };
  const std::atomic<bool> stop = true;
  CHECK_CONTAINS(limit({.max_memory = 200'000}), "memory limit");
  CHECK_CONTAINS(limit({.max_states = 20'000}), "state limit");
  CHECK_CONTAINS(limit({.stop = &stop}), "stop request");
  const auto loaded = load({.max_states = 20'001, .max_memory = atlas.stats.memory});
  CHECK(loaded.line.size() == 20'000);
  CHECK(loaded.stats.states == 20'001);
  CHECK_THROWS_AS(save_table(drawer.file, atlas, 1, rules), std::invalid_argument);
}

TEST_CASE("a file changes only when its writer commits") {
  const Drawer drawer;
  const auto table = distance_table_from_goal(Ring{});
  drawer.holding("");
  fs::permissions(drawer.file, fs::perms::owner_read | fs::perms::owner_write);
  TableWriter(drawer.file, rules).add("one", table, from_goal);
  CHECK(read_file(drawer.file).empty());
  CHECK(drawer.count() == 1);

  const fs::path link = drawer.folder / "link";
  fs::create_symlink(drawer.file.filename(), link);
  TableWriter writer(link, rules);
  writer.add("one", table, from_goal);
  CHECK_THROWS_AS(writer.add("one", table, from_goal), std::invalid_argument);
  writer.commit();
  CHECK_THROWS_AS(writer.add("two", table, from_goal), std::logic_error);
  CHECK(TableReader(drawer.file, rules).contains("one"));
  CHECK(fs::is_symlink(link));
  CHECK(fs::status(drawer.file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

  CHECK(fault_of([&] { TableWriter(drawer.folder, rules); }) == TableFault::cannot_write);
  CHECK(fault_of([&] { TableWriter(drawer.folder / "no" / "such", rules); }) ==
        TableFault::cannot_write);
}

TEST_CASE("saving keeps the other tables, with or without a record of their games") {
  const Drawer drawer;
  drawer.holding(read_file(format_1()));
  const auto table = distance_table_from_goal(Tolled{});
  TableWriter slow(drawer.file, rules);
  slow.add("slow", table, from_goal);
  save_table(drawer.file, table, from_goal, rules);
  slow.commit();

  TableReader file(drawer.file, rules);
  each_case([&](const auto& one) {
    CHECK_NOTHROW(one.read(file));
    CHECK((bytes_of_table(drawer.file, one.name) == bytes_of_table(format_1(), one.name)));
  });
  for (const char* name : {"", "slow"}) {
    CHECK(file.read<DistanceTable<Tolled>>(name, {}, from_goal).value(7) == 300);
    CHECK(fault_of([&] { file.read<DistanceTable<Tolled>>(name, {{}, 'x'}, from_goal); }) ==
          TableFault::other_game);
  }
}

#if !defined(WINLINE_PORTABLE) && !defined(_WIN32)
TEST_CASE("writers that commit at the same time lose no table") {
  const Drawer drawer;
  const auto table = distance_table_from_goal(Ring{});
  std::vector<std::thread> writers(6);
  for (std::size_t i = 0; i < writers.size(); ++i) {
    writers[i] = std::thread([&, i] {
      TableWriter file(drawer.file, rules);
      file.add(std::to_string(i), table, from_goal);
      file.commit();
    });
  }
  for (std::thread& writer : writers) writer.join();
  const TableReader file(drawer.file, rules);
  for (std::size_t i = 0; i < writers.size(); ++i) CHECK(file.contains(std::to_string(i)));
}
#endif

TEST_CASE("saving replaces no file that it could not keep") {
  const Drawer drawer;
  const auto table = distance_table_from_goal(Ring{});
  const std::string whole = read_file(format_1());
  const auto check = [&](const std::string& bytes, TableFault fault) {
    drawer.holding("");
    TableWriter early(drawer.file, rules);
    drawer.holding(bytes);
    CHECK(fault_of([&] { TableWriter(drawer.file, rules); }) == fault);
    CHECK(fault_of([&] { early.commit(); }) == fault);
    CHECK((read_file(drawer.file) == bytes));
  };
  check("my notes", TableFault::not_tables);
  check(whole.substr(0, 100), TableFault::cut_short);
  check(std::string(whole).replace(100, 1, 1, char(whole[100] ^ 1)), TableFault::damaged);
  check(std::string(whole).replace(8, 1, 1, char(99)), TableFault::newer);

  const auto refusal = [&](const char* name) {
    return message_of<TableError>([&] { save_table(drawer.file, table, from_goal, name); });
  };
  drawer.holding(whole);
  CHECK_CONTAINS(refusal("other"), R"(rules "frozen 1", not "other", so it is not replaced)");
  fs::permissions(drawer.file, fs::perms::owner_read);
  CHECK_CONTAINS(refusal(rules), "as it is read-only");
  fs::permissions(drawer.file, fs::perms::owner_all);
  CHECK((read_file(drawer.file) == whole));
  CHECK(drawer.count() == 1);

  // Where every table is replaced, the rules may get a new name.
  drawer.holding("");
  save_table(drawer.file, table, from_goal, "one");
  save_table(drawer.file, table, from_goal, "two");
  CHECK(TableReader(drawer.file, "two").contains(""));
}

static_assert(!std::constructible_from<TableWriter, fs::path> &&
              !std::constructible_from<TableReader, fs::path> &&
              !std::constructible_from<TableReader, fs::path, Options>);

}  // namespace saved
