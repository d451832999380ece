// What pages and exports say of each state and move. tests/page drives the page itself.

#include <cmath>
#include <set>
#include <sstream>

#include <winline/io/export.hpp>
#include <winline/io/html.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace survey_tests {

using graphs::Edge;
using graphs::Graph;
using graphs::Mover;
using winline::detail::no_id;

/// What the writers are told of a move, and below of a state.
struct Exit : winline::detail::Exit {
  winline::detail::Figure figure;
  winline::detail::Tone tone;
};

struct Position : winline::detail::Position {
  winline::detail::Figure figure;
  winline::detail::Tone tone;
  std::vector<Exit> exits{};
};

struct Page {
  std::vector<Position> positions;
  std::vector<int> nodes;
};

template <class G, class Solved>
Page page_of(const G& game, Solved&& solved, std::size_t most = 100) {
  using winline::detail::figure_of, winline::detail::rating_of;
  static_assert(winline::detail::HasValues<Solved, G>);
  const winline::Options options;
  winline::detail::Survey<G, std::remove_reference_t<Solved>> survey(game, solved, options);
  using Scale = typename decltype(survey)::Scale;
  survey.take_around_best_line(0, most);
  Page page;
  for (winline::detail::Id id = 0; id < survey.size(); ++id) {
    const auto known = survey.evaluate(id);
    Position position{survey.position(id, known), figure_of<Scale>(known.value),
                      rating_of<Scale>(known.value).tone};
    for (const auto& option : known.options) {
      position.exits.push_back({survey.exit_by(option, id), figure_of<Scale>(option.value),
                                rating_of<Scale>(option.value).tone});
    }
    page.positions.push_back(position);
    page.nodes.push_back(survey.state(id));
  }
  return page;
}

/// One number for any value: a win in 3 is 997, and a loss in 3 is -997.
double number_of(const winline::detail::Figure& figure) {
  const std::string& text = figure.value.text;
  const double moves = figure.distance < 0 ? 0 : double(figure.distance);
  if (text == "draw" || text == "no win") return 0;
  if (text == "win" || text == "loss") return text == "win" ? 1000 - moves : moves - 1000;
  return std::stod(text);
}

using Values = std::vector<double>;
using Through = double (*)(const Edge&, double);

Values as_values(const naive::Numbers& numbers) {
  Values values;
  for (const std::int64_t number : numbers)
    values.push_back(number == naive::never ? HUGE_VAL : double(number));
  return values;
}

bool is_near(double a, double b) { return a == b || std::abs(a - b) < 1e-7; }

/// The page must have all that play reaches, with these values, and mark the moves that keep them.
void check_values(const Graph& graph, const Page& page, const Values& values, Through through) {
  REQUIRE(page.nodes.size() == naive::breadth_first(graph, false).size());
  for (const Position& position : page.positions) {
    const int node = page.nodes[position.id];
    REQUIRE(is_near(number_of(position.figure), values[node]));
    REQUIRE(position.exits.size() == (graph[node].over() ? 0 : graph[node].edges.size()));
    for (std::size_t i = 0; i < position.exits.size(); ++i) {
      const Edge& edge = graph[node].edges[i];
      const double worth = through(edge, values[edge.to]);
      REQUIRE(page.nodes.at(position.exits[i].to) == edge.to);
      REQUIRE(is_near(number_of(position.exits[i].figure), worth));
      const bool chooses = position.choice >= 0 && graph[node].mover != Mover::chance;
      REQUIRE(position.exits[i].is_best == (chooses && is_near(worth, values[node])));
      if (graph[node].mover == Mover::chance)
        REQUIRE(std::stod(position.exits[i].odds.text) == edge.odds);
    }
  }
}

/// In a game without chance, the page's choices must win wherever it says that the player can.
void check_lines_win(const Graph& graph, const Page& page) {
  for (const Position& first : page.positions) {
    if (first.tone != winline::detail::Tone::good) continue;
    const Position* at = &first;
    for (std::size_t left = graph.size(); left > 0 && at->choice >= 0; --left)
      at = &page.positions.at(at->exits[at->choice].to);
    REQUIRE(graph[page.nodes[at->id]].won);
  }
}

double unchanged(const Edge& /*edge*/, double value) { return value; }
double with_cost(const Edge& edge, double value) { return value + edge.cost; }
double with_gain(const Edge& edge, double value) { return value + edge.gain; }

/// Calls a state hopeless wherever that is true, so that searches see nothing beyond it.
struct Despairing : graphs::Solo {
  naive::Numbers distances;
  bool hopeless(int node) const { return distances[node] == naive::never; }
};

TEST_CASE("a page has true distances, costs and verdicts, and its best lines never stall") {
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    Graph graph = graphs::random_graph(seed);
    for (graphs::Node& node : graph) {
      for (Edge& edge : node.edges) edge.cost /= 3;  // most are free
    }
    const Despairing game{{&graph}, naive::moves_to_win(graph)};

    const Page moves = page_of(game, winline::explore_distances(graphs::Solo{&graph}, 0));
    check_values(graph, moves, as_values(game.distances),
                 [](const Edge& /*edge*/, double value) { return value + 1; });
    check_lines_win(graph, moves);

    const Page costs = page_of(game, winline::distance_table(game, 0));
    check_values(graph, costs, as_values(naive::cost_to_win(graph)), with_cost);
    check_lines_win(graph, costs);

    Values verdicts = as_values(game.distances);
    for (double& value : verdicts) value = std::isinf(value) ? 0 : 1000;
    const Page wins = page_of(game, winline::WinSolver(graphs::Solo{&graph}));
    check_values(graph, wins, verdicts, unchanged);
    check_lines_win(graph, wins);
  }
}

TEST_CASE("a page has true outcomes and scores") {
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    Graph graph = graphs::random_graph(seed, {.movers = 2});
    const graphs::Versus game{{&graph}};
    const naive::Numbers wins = naive::moves_to_win(graph);
    const naive::Numbers losses = naive::moves_to_loss(graph);
    Values outcomes(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (wins[node] != naive::never) outcomes[node] = 1000 - double(wins[node]);
      if (losses[node] != naive::never) outcomes[node] = double(losses[node]) - 1000;
    }
    const auto result = winline::who_wins(game, 0);
    const Page page = page_of(game, result);
    check_values(graph, page, outcomes, [](const Edge& /*edge*/, double value) {
      return value == 0 ? 0 : value - std::copysign(1, value);
    });
    check_lines_win(graph, page);

    graph = graphs::random_graph(seed, {.movers = 2, .acyclic = true});
    const Values scores = as_values(naive::scores_without_cycles(graph));
    check_values(graph, page_of(game, winline::ScoreSolver(game)), scores, with_gain);
    if (seed % 30 == 1) {
      const winline::MinimaxSolver engine(game);
      check_values(graph, page_of(game, engine), scores, with_gain);
    }
  }
}

TEST_CASE("a page has true chances and expectations") {
  for (int seed = 0; seed < scaled(200); ++seed) {
    CAPTURE(seed);
    Graph graph = graphs::random_graph(seed, {.movers = 3});
    const graphs::Gamble game{{{&graph}}};
    check_values(graph, page_of(game, winline::win_chance(game, 0)),
                 naive::expectation(graph, false), unchanged);
    graph = graphs::random_graph(seed, {.movers = 3, .acyclic = true});
    check_values(graph, page_of(game, winline::expected_gain(game, 0)),
                 naive::expectation(graph, true), with_gain);
  }
}

/// The least expected cost of a sure win from each node, in a graph whose edges lead forwards.
Values expected_costs(const Graph& graph) {
  Values costs(graph.size(), HUGE_VAL);
  for (std::size_t node = graph.size(); node-- > 0;) {
    if (graph[node].won) costs[node] = 0;
    if (graph[node].over() || graph[node].edges.empty()) continue;
    const Mover mover = graph[node].mover;
    double cost = mover == Mover::player ? HUGE_VAL : 0;
    for (const Edge& edge : graph[node].edges) {
      const double after = with_cost(edge, costs[edge.to]);
      if (mover == Mover::player) cost = std::min(cost, after);
      if (mover == Mover::opponent) cost = std::max(cost, after);
      if (mover == Mover::chance) cost += edge.odds * after;
    }
    costs[node] = cost;
  }
  return costs;
}

TEST_CASE("a page has true expected costs") {
  int sure = 0;
  for (int seed = 0; seed < scaled(200); ++seed) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed, {.movers = 3, .won_one_in = 2, .acyclic = true});
    const graphs::Gamble game{{{&graph}}};
    const Values costs = expected_costs(graph);
    check_values(graph, page_of(game, winline::ExpectedCostSolver(game)), costs, with_cost);
    sure += int{costs[0] > 0 && costs[0] < HUGE_VAL};
  }
  CHECK(sure > scaled(200) / 10);
}

TEST_CASE("a cut page takes every state that can win before any that cannot") {
  for (int seed = 0; seed < scaled(200); ++seed) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed, {.least_nodes = 20, .most_nodes = 40});
    const naive::Numbers moves = naive::moves_to_win(graph);
    std::set<int> winnable{0};
    for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
      if (moves[visit.node] != naive::never) winnable.insert(visit.node);
    }
    const graphs::Solo game{&graph};
    const Page page = page_of(game, winline::explore_distances(game, 0), winnable.size());
    REQUIRE(std::set(page.nodes.begin(), page.nodes.end()) == winnable);
  }
}

TEST_CASE("a cut page keeps to its budget, with the best line and true values") {
  int cut = 0;
  for (int seed = 0; seed < scaled(200); ++seed) {
    CAPTURE(seed);
    const Graph graph =
        graphs::random_graph(seed, {.least_nodes = 20, .most_nodes = 40, .movers = 2});
    const graphs::Versus game{{&graph}};
    const auto result = winline::who_wins(game, 0);
    const std::size_t most = 1 + seed % 12;
    const Page page = page_of(game, result, most);
    const std::set<int> nodes(page.nodes.begin(), page.nodes.end());
    REQUIRE(page.nodes.size() == std::min(most, naive::breadth_first(graph, false).size()));
    REQUIRE(nodes.size() == page.nodes.size());
    for (std::size_t i = 0; i < result.line.size() && result.line.size() < most; ++i)
      REQUIRE(nodes.contains(result.line[i].state));
    for (const Position& position : page.positions) {
      for (std::size_t i = 0; i < position.exits.size(); ++i) {
        const int to = graph[page.nodes[position.id]].edges[i].to;
        REQUIRE((position.exits[i].to != no_id) == nodes.contains(to));
        REQUIRE(position.exits[i].tone != winline::detail::Tone::unknown);
        cut += int{!nodes.contains(to)};
      }
    }
  }
  CHECK(cut > scaled(200));
}

/// The player leaves the start by any of these, and only the last wins.
const std::vector<std::string> awkward_names = {
    "</script><script>document.title='broken'</script>",
    "<!--<script><img src=x onerror=\"document.title='broken'\">",
    "&lt; \\n \"瓦莉拉\", \u2028 GAME\nsecond line",
    "a\xFF\x01",
    " =1+1",
};

struct Awkward {
  struct State {
    int taken = -1;
    bool theirs = false;
  };
  using Move = int;

  static void moves(State s, auto&& play) {
    for (int i = 0; s.taken < 0 && i < std::ssize(awkward_names); ++i) play(i, State{i, true});
  }
  static bool won(State s) { return s.taken == 4; }
  static std::string move_name(State /*from*/, int move) { return awkward_names[move]; }
  static winline::Grid picture(State s) {
    if (s.taken < 0) return {{{"10"}, {"<"}}, {{"é"}}};
    return {{{awkward_names[s.taken], winline::Look::block}}};
  }
};

TEST_CASE("exports have each state, and keep text as text") {
  const auto atlas = winline::explore_distances(Awkward{}, {});
  std::ostringstream csv;
  winline::write_csv(csv, Awkward{}, {}, atlas);
  CHECK(
      csv.str().starts_with("\uFEFFid,state,picture,turn,value,distance,best_move,next\r\n"
                            "0,\"{-1, false}\",\"'10  <\n é\",player,1,,\"' =1+1\",5\r\n"));
  CHECK_CONTAINS(csv.str(),
                 "\"&lt; \\n \"\"瓦莉拉\"\", \u2028 GAME\nsecond line\",stuck,\"infinity\"");
  CHECK_CONTAINS(csv.str(), "\"a\\xFF\x01\"");
  CHECK(csv.str().ends_with("\r\n5,\"{4, true}\",\"' =1+1\",won,0,,,\r\n"));
  for (const std::string formula : {"=A1", "+1", "-1+1", "@SUM(1)", "\t=1", "\r=1", "'x", "1/2"})
    CHECK(winline::detail::joined({winline::detail::in_csv(formula)}) == "\"'" + formula + "\"");

  std::ostringstream json;
  winline::write_json(json, Awkward{}, {}, atlas);
  CHECK(json.str().starts_with(R"({"format":1,"measure":"distance","states":[
{"id":0,"state":[-1,false],"picture":"10  \u003c\n é","turn":"player","value":1,"best_move":4,)"));
  CHECK_CONTAINS(json.str(),
                 R"({"move":3,"name":"a\\xFF\u0001","to":4,"value":"infinity","best":false})");
}

TEST_CASE("nothing is written from an unfinished result, and a failed write throws") {
  const auto atlas = winline::explore_distances(Awkward{}, {});
  const auto unfinished = winline::explore_distances(Awkward{}, {}, {.max_states = 2});
  const std::atomic<bool> stop = true;
  std::ostringstream out;
  CHECK_THROWS_AS(winline::write_html(out, Awkward{}, {}, unfinished), winline::LimitError);
  CHECK_THROWS_AS(winline::write_html(out, Awkward{}, {}, atlas, {.limits = {.stop = &stop}}),
                  winline::LimitError);
  CHECK_THROWS_AS(winline::write_csv(out, Awkward{}, {}, atlas, {.max_states = 5}),
                  winline::LimitError);
  CHECK_THROWS_AS(winline::write_html(out, Awkward{}, {}, atlas, {.max_states = 0}),
                  std::invalid_argument);
  CHECK(out.str().empty());
  CHECK_CONTAINS(message_of<std::system_error>(
                     [&] { winline::write_html("no/such/folder.html", Awkward{}, {}, atlas); }),
                 "cannot write no/such/folder.html");
  out.setstate(std::ios::badbit);
  CHECK_THROWS_AS(winline::write_json(out, Awkward{}, {}, atlas), std::system_error);
}

TEST_CASE("the files that tests/page reads are written", "[.awkward]") {
  const auto atlas = winline::explore_distances(Awkward{}, {});
  CHECK_NOTHROW(
      winline::write_html("awkward.html", Awkward{}, {}, atlas, {.title = "</title><b>"}));
  CHECK_NOTHROW(winline::write_json("awkward.json", Awkward{}, {}, atlas));
}

/// A box in a corridor, which is pushed once its pusher has walked up to it.
template <bool AsText>
struct Corridor {
  using State = int;  ///< the pushes so far
  using Move = int;

  static void moves(int pushes, auto&& play) {
    if (pushes < 2) play(0, pushes + 1);
  }
  static bool won(int pushes) { return pushes == 2; }
  static auto picture(int pushes) {
    const std::string row = std::array{"@ $  ", "  @$ ", "   @$"}.at(std::size_t(pushes));
    if constexpr (AsText) {
      return row + "\n#####";
    } else {
      winline::Grid grid(1);
      for (const char sign : row) grid[0].push_back({{sign}});
      return grid;
    }
  }
};

TEST_CASE("the pages of one position that tests/page reads are written", "[.cut]") {
  const auto write = [](const char* file, auto game) {
    winline::write_html(file, game, 0, winline::explore_distances(game, 0), {.max_states = 1});
  };
  CHECK_NOTHROW(write("cut_grid.html", Corridor<false>{}));
  CHECK_NOTHROW(write("cut_text.html", Corridor<true>{}));
}

}  // namespace survey_tests
