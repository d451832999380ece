// What users' compilers make of the headers.

#include <filesystem>
#include <sstream>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace {

constexpr auto moves = "using Move = int; void moves(const State&, auto&&) const {}";
constexpr auto won = "bool won(const State&) const { return true; }";

std::string first_error(const std::string& members, const std::string& search = "find_win") {
  static const Shell shell;
  [[maybe_unused]] static const Run precompiled = shell.run(
      "cat >all.hpp && " + compiler() + include_flag() + "-x c++-header all.hpp -o all.hpp.gch",
      "#include <unordered_set>\n#include <winline/winline.hpp>\n");
  const std::string source =
      "struct G {" + members + "};\nint main() { winline::" + search + "(G{}, {}); }\n";
  std::istringstream lines(shell
                               .run(compiler() + include_flag() +
                                        "-include all.hpp -Wfatal-errors -fsyntax-only -x c++ -",
                                    source)
                               .err);
  std::string line;
  while (std::getline(lines, line) && !contains(line, "error")) continue;
  return line;
}

std::string with_state(const std::string& fields) {
  return "struct State {" + fields + "};" + moves + won;
}

}  // namespace

TEST_CASE("the first error says in a sentence what to change", "[compiler]") {
  const std::string game = with_state("int a;");
  const std::string state = "using State = int;";
  REQUIRE(first_error(game).empty());
  CHECK_CONTAINS(first_error(""), "a game needs a public type `State`");
  CHECK_CONTAINS(first_error(state), "a game needs a public type `Move`");
  CHECK_CONTAINS(first_error(state + "using Move = int; void moves(int, auto&&) {}" + won),
                 "needs a public `void moves(");
  CHECK_CONTAINS(first_error(state + moves), "this search needs `bool won(");
  CHECK_CONTAINS(first_error(state + moves + "bool won(int) { return true; }"),
                 "declare `bool won(const State&) const`");
  CHECK_CONTAINS(
      first_error(state + won +
                  "using Move = char; void moves(int n, auto&& play) const { play(n, 'x'); }"),
      "with a Move and then a State");
  CHECK_CONTAINS(first_error(state + won +
                             "using Move = int; void moves(int n, auto&& play) const { play(n); }"),
                 "with a Move and then a State");
  const std::string cost_and_gain =
      "int cost(State, Move, State) const; int gain(State, Move, State) const;";
  CHECK_CONTAINS(first_error(game + cost_and_gain, "solve"), "call cheapest_win or richest_win");
  CHECK_CONTAINS(first_error(state + moves, "solve"), "solve() needs a goal");
  CHECK_CONTAINS(first_error(game + "int cost(int) const;"), "declare `int cost(");
  CHECK_CONTAINS(first_error(game + "int state_bits = 3;"),
                 "declare `static constexpr int state_bits = 20`");
  CHECK_CONTAINS(first_error(with_state("int* a;")), "cannot hold a pointer");
  CHECK_CONTAINS(first_error(with_state("std::string_view a;")), "cannot hold a pointer or a view");
  CHECK_CONTAINS(first_error(with_state("std::vector<double> a;")), "cannot hold a floating-point");
  CHECK_CONTAINS(first_error(with_state("std::unordered_set<int> a;")), "cannot look inside");
  CHECK_CONTAINS(first_error(with_state("int a[3]; union { int b; char c; };")), "but no unions");
  CHECK_CONTAINS(first_error(with_state("State(int); State(); int a;")), "winline_fields");
  CHECK_CONTAINS(first_error(game, "grundy_value"), "whoever has none loses");
  CHECK_CONTAINS(first_error(with_state("int a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y;")),
                 "at most 24 fields");
  CHECK_CONTAINS(first_error(game + "bool chance_turn(State) const;", "shortest_win"),
                 "no meaning for a game with");
  CHECK_CONTAINS(first_error(game + "bool chance_turn(State) const;", "who_wins"),
                 "who_wins has no meaning");
  CHECK_CONTAINS(first_error(game, "two_way_win"), "this search plays backwards");
  CHECK_CONTAINS(first_error(game + "double guess(State) const;", "guided_win"), "guess(");
  CHECK_CONTAINS(first_error(game, "best_score"), "this search needs `int gain(");
  CHECK_CONTAINS(first_error(game + "int view(State) const;"), "use equilibrium");
  CHECK_CONTAINS(first_error(game + "int view(const auto&) const { return 0; }"),
                 "use equilibrium");
  CHECK_CONTAINS(
      first_error(game + "bool chance_turn(State) const; int gain(State, int, State) const;",
                  "minimax"),
      "use expected_gain");
}

TEST_CASE("a member with a hook's name is that hook, or an error that shows it", "[compiler]") {
  const std::string game = with_state("int a;");
  CHECK_CONTAINS(first_error(game + "int goal;"), "declare `State goal() const`");
  CHECK_CONTAINS(first_error(game + "static constexpr bool thread_safe = true;"),
                 "winline::ThreadSafe");
  CHECK_CONTAINS(first_error(game + "private: bool passing(State) const;"),
                 "declare `bool passing(");
  CHECK_CONTAINS(first_error(game + "int picture(State) const;"), "declare `std::string picture(");
  CHECK_CONTAINS(first_error(game + "bool opponents_turn(State) const;"),
                 "call it opponent_turn()");
  CHECK_CONTAINS(first_error(game + "double probability(State, int, State) const;"),
                 "call it odds()");

  const std::string wide = "using State = long long; using Move = char;";
  const std::string list = "void moves(State, auto&&) const {}";
  CHECK_CONTAINS(first_error(wide + list + "bool won(int) const;"), "cannot hold every State");
  CHECK_CONTAINS(first_error(wide + won + "void moves(int, auto&&) const {}"),
                 "cannot hold every State");
  CHECK_CONTAINS(first_error(wide + list + won + "int cost(State, State, Move) const;"),
                 "declare `int cost(");
  CHECK(first_error(wide + list +
                    "bool won(const auto&) const { return true; } int cost(State, int, State) "
                    "const; bool is_won(State) const;")
            .empty());
}

TEST_CASE("the headers survive a contest template, in two translation units", "[compiler]") {
  const std::string preamble = R"(#include <bits/stdc++.h>
using namespace std;
#define E 2.718
#define P 998244353
#define Q 100000
#define W 1000
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#include <winline/games/duel.hpp>
#include <winline/games/orbs.hpp>
#include <winline/games/rogue.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/tools/compare.hpp>
#include <winline/winline.hpp>
)";
  const Shell shell;
  shell.write(
      "one.cpp",
      preamble +
          "long fight() { return winline::shortest_win(winline::duel::Rules{}, {2, 7}).cost; }");
  shell.write("two.cpp", preamble +
                             "long fight(); int main() { cout << fight() << "
                             "winline::duel::solve({2, 7}).line.size(); }");
  const Run run = shell.run(compiler() + include_flag() + "-pthread one.cpp two.cpp && ./a.out");
  INFO(run.err);
  CHECK(run.out == "22");
}

TEST_CASE("every header survives the macros of the Windows SDK", "[compiler]") {
  std::string source = R"(#include <bits/stdc++.h>
#define small char
#define hyper long long
#define interface struct
#define near
#define far
#define pascal
#define cdecl
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define VOID void
#define ERROR 0
#define DELETE 0x10000L
#define Yield()
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
)";
  for (const auto& file : std::filesystem::recursive_directory_iterator(in_project("include"))) {
    const std::string path = file.path().string();
    if (path.ends_with(".hpp") && !contains(path, "/winline/mpi/"))
      source += "#include \"" + path + "\"\n";
  }
  const Run run = Shell().run(compiler() + include_flag() + "-fsyntax-only -x c++ -", source);
  INFO(run.err);
  CHECK(run.status == 0);
}

TEST_CASE("the bounds on a chance hold under -ffast-math", "[compiler]") {
  // Play goes round a ring for about 1 / exit moves, and one exit in three is a win.
  const std::string source = R"(#include <cstdio>
#include <winline/search/win_chance.hpp>
struct Ring {
  using State = int;
  using Move = int;
  double exit;
  void moves(int at, auto&& play) const { play(0, (at + 1) % 5), play(1, 5), play(2, 6), play(3, 6); }
  bool chance_turn(int) const { return true; }
  double odds(int, int move, int) const { return move == 0 ? 1 - 3 * exit : exit; }
  bool won(int at) const { return at == 5; }
  bool lost(int at) const { return at == 6; }
};
int main() {
  for (const double exit : {0.1, 1e-9, 1e-17, 1e-25}) {
    const auto result = winline::win_chance(Ring{exit}, 0);
    std::printf("%a %a\n", result.lower, result.upper);
  }
})";
  const Run run =
      Shell().run(compiler() + include_flag() + "-O1 -ffast-math -x c++ - && ./a.out", source);
  INFO(run.err);
  std::istringstream lines(run.out);
  int count = 0;
  for (std::string lower, upper; lines >> lower >> upper; ++count) {
    // The double nearest to a third lies below it.
    CHECK(std::stod(lower) <= 1.0 / 3);
    CHECK(std::stod(upper) > 1.0 / 3);
    CHECK(std::stod(upper) - std::stod(lower) < 1e-9);
  }
  CHECK(count == 4);
}
