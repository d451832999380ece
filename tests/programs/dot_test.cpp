// Graphs, through the real Graphviz.

#include <winline/io/dot.hpp>
#include <winline/search/explore_distances.hpp>
#include <winline/search/shortest_win.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace {

struct Fork {
  using State = int;
  using Move = std::string;
  static void moves(int node, auto&& play) {
    if (node > 1) return;
    play("say \"hi\" \\N &lt; <b> 瓦莉拉\\", 2 * node + 1);
    play("other", 2 * node + 2);
  }
  static bool won(int node) { return node == 3; }
};

struct DrawnFork : Fork {
  static std::string picture(int node) { return "#" + std::to_string(node) + "\n##"; }
  static std::string move_name(int from, const Move& move) {
    return move + " from " + std::to_string(from);
  }
};

std::string picture(const std::string& graph) {
  const Run run = Shell().run("dot -Tsvg", graph);
  INFO(run.err);
  REQUIRE(run.status == 0);
  return run.out;
}

int count(const std::string& text, const std::string& part) {
  int found = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

}  // namespace

TEST_CASE("a graph marks the line, wins and dead ends, and keeps its labels as text") {
  const std::string graph = winline::to_dot(Fork{}, 0, winline::shortest_win(Fork{}, 0).line);
  const std::string svg = picture(graph);
  CHECK_CONTAINS(svg, "say &quot;hi&quot; \\N &amp;lt; &lt;b&gt; 瓦莉拉\\<");
  CHECK_CONTAINS(svg, "All 5 states, with a cap of 60");
  CHECK(count(svg, "class=\"edge\"") == 4);
  CHECK(count(graph, "penwidth=2.5") == 2);
  CHECK(count(svg, "fill=\"#8ff0a4\"") == 1);
  CHECK(count(svg, "fill=\"#deddda\"") == 2);
}

TEST_CASE("a graph keeps to its cap, and says so") {
  const std::string svg = picture(winline::to_dot(Fork{}, 0, {}, {.max_nodes = 2}));
  CHECK(count(svg, "class=\"node\"") == 2);
  CHECK_CONTAINS(svg, "Only 2 states, with a cap of 2");
}

TEST_CASE("a graph uses the game's picture and names, unless it is given labels") {
  const std::string graph = winline::to_dot(DrawnFork{}, 0);
  CHECK_CONTAINS(graph, R"(label="#0\l##\l", fontname=Courier)");
  CHECK_CONTAINS(graph, R"(n1 -> n4 [label=" other from 1"])");
  CHECK_CONTAINS(picture(graph), ">#3<");
  winline::DotOptions<DrawnFork> options{.state_label = winline::describe<int>};
  options.move_label = [plain = options.move_label](const auto& move) { return plain(move) + "!"; };
  const std::string labelled = winline::to_dot(DrawnFork{}, 0, {}, options);
  CHECK_CONTAINS(labelled, R"(n0 [label="0",)");
  CHECK_CONTAINS(labelled, R"(label=" other!")");
}

TEST_CASE("a graph of a table has its best line and its values, and honours limits") {
  const auto atlas = winline::explore_distances(Fork{}, 0);
  const std::string graph = winline::to_dot(Fork{}, 0, atlas);
  CHECK(count(graph, "penwidth=2.5") == 2);
  CHECK_CONTAINS(graph, R"(label="0\nwin in 2")");
  CHECK_CONTAINS(graph, R"(label="4\nno win")");
  CHECK_THROWS_AS(winline::to_dot(Fork{}, 0, atlas, {.limits = {.max_states = 2}}),
                  winline::LimitError);
}

TEST_CASE("the judges draw their first case") {
  const Shell shell;
  for (const std::string game : {"orbs", "duel", "rogue"}) {
    const std::string command =
        program(game) + " " + quote(in_project("examples/samples/" + game + ".in"));
    CHECK(shell.run(command + " --dot graph.dot").out == shell.run(command).out);
    CHECK(count(picture(shell.read("graph.dot")), "class=\"graph\"") == 1);
    CHECK(shell.run(command + " --dot no/such/folder.dot").status == 2);
  }
}

TEST_CASE("Graphviz takes any label, however long and whatever its bytes") {
  for (const std::string& label : {std::string(40'000, 'x'), std::string(40'000, '\n'),
                                   std::string(20'000, '"'), std::string("a\xFF\xC3")}) {
    const Run run = Shell().run(
        "dot -Tsvg | iconv -f UTF-8 -t UTF-8",
        winline::to_dot(Fork{}, 0, {},
                        {.max_nodes = 3, .state_label = [&](int /*node*/) { return label; }}));
    CHECK(run.err.empty());
    CHECK(count(run.out, "class=\"node\"") == 3);
    if (label.size() == 3) CHECK_CONTAINS(run.out, "a\\xFF\\xC3");
  }
}
