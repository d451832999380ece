// The laws of `view`, and strategies as text.

#include <sstream>
#include <string>
#include <vector>

#include <winline/io/format.hpp>
#include <winline/io/strategy.hpp>
#include <winline/search/equilibrium.hpp>
#include <winline/tools/check_rules.hpp>

#include "support/catch.hpp"

namespace views_test {

/// A graph. Each node is a mover (p, o or c, and P, O or C if it is common knowledge), a view, and
/// the nodes that its moves lead to. Any other number is an end, and worth its last digit.
struct Sketch {
  struct Node {
    char mover;
    std::string view;
    std::vector<int> next;
  };
  std::vector<Node> nodes;

  using State = int;
  enum class Move { left, right, third };

  void moves(int node, auto&& play) const {
    if (node >= std::ssize(nodes)) return;
    int move = 0;
    for (const int next : nodes[std::size_t(node)].next) play(Move(move++), next);
  }
  bool is(int node, std::string_view movers) const {
    return node < std::ssize(nodes) && movers.find(nodes[std::size_t(node)].mover) != movers.npos;
  }
  bool chance_turn(int node) const { return is(node, "cC"); }
  bool opponent_turn(int node) const { return is(node, "oO"); }
  bool common_knowledge(int node) const { return is(node, "POC"); }
  int gain(int /*from*/, Move /*move*/, int to) const {
    return to < std::ssize(nodes) ? 0 : to % 10;
  }
  auto view(int node) const { return nodes[std::size_t(node)].view; }
};

/// `equilibrium` and `check_rules` must both name the fault, with real lines to these two nodes.
void check_fault(const Sketch& game, const std::string& words, int earlier, int later) {
  CAPTURE(words);
  const auto check_lines = [&](const winline::Line<Sketch>& other,
                               const winline::Line<Sketch>& line) {
    CHECK((winline::replay(game, 0, line).legal && winline::replay(game, 0, other).legal));
    CHECK((other.empty() ? 0 : other.back().state) == earlier);
    CHECK(line.back().state == later);
  };
  try {
    winline::equilibrium(game, 0);
    FAIL("nothing was thrown");
  } catch (const winline::ViewError<Sketch>& error) {
    CHECK_CONTAINS(error.what(), words);
    check_lines(error.other, error.line);
  }
  const auto report = winline::check_rules(game, 0);
  REQUIRE(report.violations.size() == 1);
  CHECK(report.violations[0].law == winline::Law::view);
  CHECK_CONTAINS(fmt::format("{}", report), words);
  CHECK_CONTAINS(fmt::format("{}", report), "The other state is");
  check_lines(report.violations[0].other, report.violations[0].line);
}

TEST_CASE("a broken law of view comes with two lines of play") {
  const Sketch own_move{{{'p', "a", {1, 2}}, {'p', "b", {10, 11}}, {'p', "b", {11, 10}}}};
  check_fault(own_move, "forgets what it knew or did", 1, 2);
  CHECK_CONTAINS(message_of<winline::RulesError>([&] { winline::equilibrium(own_move, 0); }),
                 "\n  one is after left\n  the other after right");
  check_fault(
      {{{'c', "", {1, 2}}, {'o', "a", {3}}, {'o', "b", {4}}, {'o', "c", {10}}, {'o', "c", {10}}}},
      "forgets what it knew or did", 3, 4);
  check_fault({{{'p', "a", {1, 2}}, {'O', "b", {10, 11}}, {'O', "b", {11, 10}}}},
              "common_knowledge()", 1, 2);
  check_fault({{{'c', "", {1, 2}}, {'p', "a", {10, 11}}, {'p', "a", {10}}}}, "different moves", 1,
              2);
  check_fault({{{'p', "a", {10, 1}}, {'o', "b", {0}}}}, "cycle", 0, 0);
  check_fault({{{'p', "a", {1}}, {'c', "", {2, 10}}, {'c', "", {11, 1}}}}, "cycle", 1, 1);
  check_fault({{{'p', "a", {1}}, {'P', "b", {2, 10}}, {'O', "c", {11, 1}}}}, "cycle", 1, 1);
}

const Sketch& guessing() {
  static const Sketch game{
      {{'p', "=same", {1, 2, 10}}, {'o', "=same", {13, 10}}, {'o', "=same", {10, 11}}}};
  return game;
}

TEST_CASE("the two sides' views never mix, and check_rules passes a sound game") {
  const auto report = winline::check_rules(guessing(), 0);
  CHECK((report && report.complete));
  CHECK_CONTAINS(fmt::format("{}", report.hooks), "common_knowledge");
  CHECK(winline::equilibrium(guessing(), 0).views == 2);
}

TEST_CASE("strategies print as a table, as CSV and as JSON") {
  const auto mix = winline::equilibrium(guessing(), 0);
  CHECK_CONTAINS(fmt::format("{}", mix), "gain 0.7");
  CHECK(winline::strategy_table(mix) ==
        "The player sees    reached    value  plays\n"
        "  =same             100.0%    0.750  left 25.0%, right 75.0%; not third (0.000)\n"
        "The opponent sees  reached    value  plays\n"
        "  =same             100.0%   -0.750  left 25.0%, right 75.0%\n");

  const auto bot = [](int /*node*/) { return std::vector{0.5, 0.5}; };
  const auto scored = winline::best_reply(guessing(), 0, winline::StrategyOf::opponent, bot);
  std::ostringstream csv, json;
  winline::write_csv(csv, scored);
  CHECK_CONTAINS(
      csv.str(),
      "side,view,move,odds,value,view_value,reached\r\nplayer,\"'=same\",\"left\",1,1.5,1.5,1\r\n");
  CHECK_CONTAINS(csv.str(), "\r\nopponent,\"'=same\",\"right\",0.5,0,-1.5,1\r\n");
  winline::write_json(json, scored);
  CHECK_CONTAINS(json.str(), R"({"format":1,"gain":1.5,"lower":1.49)");
  CHECK_CONTAINS(json.str(), R"(
{"side":"opponent","view":"=same","name":"=same","reached":1,"value":-1.5,"moves":[{"move":"left","name":"left","odds":0.5,"value":-3},{"move":"right","name":"right","odds":0.5,"value":0}]}
]})");

  const auto cut = winline::equilibrium(guessing(), 0, {.max_states = 2});
  CHECK_THROWS_AS(winline::strategy_table(cut), winline::LimitError);
}

}  // namespace views_test
