#include "support/judge_cases.hpp"

namespace {

std::string bundled(const Shell& shell, const std::string& source) {
  shell.write("main.cpp", source);
  const Run run = shell.run(program("bundle") + " main.cpp pasted.cpp");
  REQUIRE(run.status == 0);
  return shell.read("pasted.cpp");
}

}  // namespace

TEST_CASE("an include in a comment or a string is left alone") {
  const std::string source = R"source(// #include <winline/a.hpp>
/*
#include <winline/b.hpp>
*/
// a comment that goes on \
#include <winline/c.hpp>
auto raw = R"x(")"
#include <winline/d.hpp>
)x";
auto text = "\
#include <winline/e.hpp>";
int million = 1'000'000; char quote = '"'; auto opener = "/*";
)source";
  const std::string text =
      bundled(Shell(), source + " # /* spaced */ include <winline/detail/numbers.hpp> // yes\n");
  CHECK(contains(text, source));
  CHECK(contains(text, "saturated_plus"));
  CHECK(!contains(text, "Budget"));
}

TEST_CASE("the bundler names a file that it cannot use") {
  const Shell shell;
  shell.write("main.cpp", "#include <winline/typo.hpp>\n");
  CHECK_CONTAINS(shell.run(program("bundle") + " main.cpp").err, "typo.hpp");
  CHECK(shell.run(program("bundle") + " absent.cpp").status == 2);
  shell.write("main.cpp", "int main() {}\n");
  CHECK(shell.run(program("bundle") + " main.cpp ./main.cpp").status == 2);
}

TEST_CASE("a bundle of every search compiles alone, with own headers and includes under #if",
          "[compiler]") {
  const Shell shell;
  shell.write("rules.hpp", R"(#pragma once
#include <winline/game.hpp>
struct Meter {
  using State = int;
  using Move = int;
  void moves(int n, auto&& play) const { if (n < 5) play(0, n + 1); }
  bool won(int n) const { return n == 5; }
  int gain(int, int, int) const { return 1; }
};
)");
  bundled(shell,
          "\uFEFF#ifdef NEVER\r\n#include <winline/search/find_win.hpp>\r\n#endif\r\n"
          R"(
#include "rules.hpp"
#include <winline/winline.hpp>
#include "rules.hpp"
#include <iostream>
int main() {
  using namespace winline;
  const Meter g;
  std::cout << find_win(g, 0).line.size() << shortest_win(g, 0, {.threads = 2}).cost
            << cheapest_win(g, 0).cost << deepening_win(g, 0).cost << minimax(g, 0).score
            << who_wins(g, 0).distance << expected_gain(g, 0).gain << win_chance(g, 0).chance
            << count_wins(g, 0).count << find_loop(g, 0).gain << explore(g, 0).wins;
}
)");
  const Run run = shell.run("rm rules.hpp && " + compiler() + "-pthread pasted.cpp && ./a.out");
  INFO(run.err);
  CHECK(run.out == "55555551101");
}

TEST_CASE("the submissions are small, stand alone and give the reference answers",
          "[compiler][submissions]") {
  for (const std::string game : {"orbs", "duel", "rogue"}) {
    const std::string file = WINLINE_BINARY_DIR "/submissions/" + game;
    CHECK(read_file(file + ".cpp").size() <= 50'000);
    const Run build =
        Shell().run(compiler() + "-O2 " + quote(file + ".cpp") + " -o " + quote(file));
    INFO(build.err);
    REQUIRE(build.status == 0);
    check_folder(quote(file), in_project("tests/cases/" + game));
  }
}
