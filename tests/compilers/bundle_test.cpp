#include <algorithm>

#include "support/judge_cases.hpp"

namespace {

std::string bundled(const Shell& shell, const std::string& source, const std::string& flags = "") {
  shell.write("main.cpp", source);
  const Run run = shell.run(program("bundle") + " " + flags + " main.cpp pasted.cpp");
  INFO(run.err);
  REQUIRE(run.status == 0);
  const std::string text = shell.read("pasted.cpp");
  REQUIRE(contains(run.err, std::to_string(text.size()) + " bytes"));
  REQUIRE(!contains(run.err, "does not compile"));
  return text;
}

std::size_t size_with_crlf(const std::string& text) {
  return text.size() + std::ranges::count(text, '\n');
}

std::string output_of(const Shell& shell, const std::string& flags = "") {
  const Run run = shell.run(compiler() + flags + " pasted.cpp && ./a.out");
  INFO(run.err);
  REQUIRE(run.status == 0);
  return run.out;
}

/// Kills the process at any system call but those for memory and ordinary I/O.
constexpr auto strict_judge = R"(
#include <cstddef>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#define ALLOW(name) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
static sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    ALLOW(read), ALLOW(write), ALLOW(fstat), ALLOW(newfstatat), ALLOW(lseek), ALLOW(brk), ALLOW(mmap),
    ALLOW(munmap), ALLOW(getrandom), ALLOW(exit_group), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)};
static sock_fprog filter{sizeof rules / sizeof rules[0], rules};
static int installed = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) ? (__builtin_trap(), 0) : 1;
)";

constexpr auto grid = R"(
struct Grid {
  struct State { int x, y; };
  using Move = char;
  void moves(State s, auto&& play) const {
    if (s.x < 600) play('x', State{s.x + 1, s.y});
    if (s.y < 600) play('y', State{s.x, s.y + 1});
  }
  bool won(State s) const { return s.x + s.y == 1200; }
  int gain(State, Move, State) const { return 1; }
};
)";

constexpr auto small_games = R"(#ifndef RULES
#define RULES
#include <winline/undo.hpp>
struct Meter {
  using State = int;
  using Move = int;
  void moves(int n, auto&& play) const { if (n < 5) play(0, n + 1); }
};
struct Climb : Meter {
  bool won(int n) const { return n == 5; }
  int gain(int, int, int) const { return 1; }
};
struct Descent : Climb {
  static constexpr auto undo = winline::Undo::by_moves_back;
  int goal() const { return 5; }
  void moves_back(int n, auto&& play) const { if (n > 0) play(0, n - 1); }
};
struct Retry : Climb {
  void moves(int n, auto&& play) const { play(0, n + 1); play(1, n); }
  bool chance_turn(int) const { return true; }
  int key_count() const { return 6; }
};
#endif
)";

}  // namespace

TEST_CASE("an include in a comment or a string is left alone", "[bundles]") {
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
  const std::string text = bundled(
      Shell(),
      source + " # /* spaced */ include <winline/result.hpp> // yes\nwinline::Stats stats;\n");
  CHECK(contains(text, source));
  CHECK(contains(text, "struct Stats"));
  CHECK(!contains(text, "LimitError"));
}

TEST_CASE("the bundler names a file that it cannot use") {
  const Shell shell;
  shell.write("main.cpp", "#include <winline/typo.hpp>\n");
  CHECK_CONTAINS(shell.run(program("bundle") + " main.cpp").err, "typo.hpp");
  CHECK(shell.run(program("bundle") + " absent.cpp").status == 2);
  shell.write("main.cpp", "#include \"rules.hpp\"\n");
  const Run missing = shell.run(program("bundle") + " main.cpp");
  CHECK(missing.status == 2);
  CHECK_CONTAINS(missing.err, "cannot find \"rules.hpp\"");
  shell.write("main.cpp", "int main() {}\n");
  CHECK(shell.run(program("bundle") + " main.cpp ./main.cpp").status == 2);
}

TEST_CASE("own headers come once, from any folder, and only if their #if may hold") {
  const Shell shell;
  shell.run("mkdir lib");
  shell.write("lib/guarded.h", "#ifndef G\n#define G\nint guarded;\n#endif\n");
  shell.write("once.h", "#pragma once\nint once;\n");
  shell.write("debug.h", "int debugging;\n");
  const std::string source = R"(#include "guarded.h"
#include "guarded.h"
#if 0
#include "absent.h"
#include <winline/winline.hpp>
#elif defined(LOCAL) && !defined(QUIET)
#include "debug.h"
#endif
#ifndef ONLINE_JUDGE
#include "absent.h"
#include "once.h"
#endif
#include "once.h"
int main() { return once + guarded; }
)";
  const std::string text = bundled(shell, source, "-I lib");
  CHECK(text.find("int guarded") == text.rfind("int guarded"));
  CHECK(!contains(text, "debugging"));
  CHECK(!contains(text, "namespace winline"));
  CHECK(output_of(shell, "-DONLINE_JUDGE").empty());
  CHECK(contains(bundled(shell, source, "-Ilib -DLOCAL"), "debugging"));
}

TEST_CASE("a bundle is small and readable, and runs where a judge allows few system calls",
          "[bundles]") {
  const Shell shell;
  const std::string source =
      "#include <cstdio>\n#include <winline/search/shortest_win.hpp>\n" + std::string(grid) +
      R"(int main() { std::printf("%d", int(winline::or_throw(winline::shortest_win(Grid{}, {0, 0})).cost)); })";
  const std::string text = bundled(shell, source);
  CHECK(size_with_crlf(text) <= 23'000);
  CHECK(text.substr(0, 200).find("MIT License") != std::string::npos);
  CHECK(contains(text, "\n  Budget budget(options, meter);\n"));
  CHECK(!contains(text, "#define"));
#if defined(__linux__) && defined(__x86_64__)
  shell.write("judge.cpp", strict_judge);
  CHECK(output_of(shell, "-Wall -Werror judge.cpp") == "1200");
  // The full library does call mremap and madvise, so the filter bites.
  CHECK(shell.run(compiler() + include_flag() + "main.cpp judge.cpp -o full").status == 0);
  CHECK(shell.run("./full").status != 0);
#endif
}

TEST_CASE("--hash-only and --shorten make room for user code", "[bundles]") {
  const Shell shell;
  const auto asking = [](const std::string& search, const std::string& answer) {
    return "#include <iostream>\n#include <winline/search/" + search + ".hpp>\n" + grid + "// " +
           std::string(2500, '.') + "\nint main() { std::cout << winline::" + search +
           "(Grid{}, {598, 599})." + answer + "; }\n";
  };
  CHECK(size_with_crlf(bundled(shell, asking("best_score", "score"), "--hash-only")) <= 58'000);
  CHECK(size_with_crlf(bundled(shell, asking("best_score", "score"), "--shorten")) <= 50'000);
  bundled(shell, asking("win_chance", "chance"), "--shorten");
  CHECK(output_of(shell) == "1");
}

TEST_CASE("a game with chance and no cycles fits into 64 KB as it is", "[bundles]") {
  const Shell shell;
  CHECK(size_with_crlf(bundled(shell, R"(
#include <iostream>
#include <winline/search/win_chance.hpp>
struct Race {
  static constexpr bool acyclic = true;
  struct State { int heads, tails; };
  using Move = int;
  void moves(State s, auto&& play) const { play(0, {s.heads - 1, s.tails}), play(1, {s.heads, s.tails - 1}); }
  bool chance_turn(State) const { return true; }
  bool won(State s) const { return s.heads == 0; }
  bool lost(State s) const { return s.tails == 0; }
};
int main() { std::cout << winline::win_chance(Race{}, {300, 300}).chance; }
)")) <= 62'000);
  CHECK(output_of(shell) == "0.5");
}

TEST_CASE("a bundle of every search gives the library's answers", "[bundles]") {
  const Shell shell;
  shell.write("rules.hpp", small_games);
  bundled(shell,
          "\uFEFF#ifdef LOCAL\r\n#include <winline/io/format.hpp>\r\n#endif\r\n"
          R"(
#include "rules.hpp"
#include <winline/winline.hpp>
#include "rules.hpp"
#include <iostream>
int main() {
  using namespace winline;
  const Climb g;
  std::cout << find_win(g, 0).line.size() << shortest_win(g, 0, {.threads = 2}).cost
            << cheapest_win(g, 0).cost << deepening_win(g, 0).cost << minimax(g, 0).score
            << who_wins(g, 0).distance << all_cheapest_wins(g, 0).cost << explore_distances(g, 0).line.size()
            << count_wins(g, 0).count << count_shortest_wins(g, 0).count << explore(g, 0).wins
            << grundy_value(Meter{}, 0).nimber << find_loop(g, 0).gain << ' ' << win_chance(Retry{}, 0).lower
            << ' ' << expected_cost(Retry{}, 0).upper << ' ' << int(find_win(g, 0, {.max_states = 2}).limit)
            << ' ' << shorten_win(g, 0, guided_win(g, 0).line).cost << anytime_win(g, 0).cost
            << two_way_win(Descent{}, 0).cost << distance_table_from_goal(Descent{}).min_cost(1)
            << MinimaxSolver(g).evaluate(2).score << prove_win(g, 0).line.size() << expected_gain(g, 0).gain;
}
)");
  shell.run("rm rules.hpp");
  CHECK(output_of(shell) == "5555555511110 1 10 1 5554355");
}

TEST_CASE("a bundle keeps only the search that solve picks", "[bundles]") {
  const Shell shell;
  shell.write("calculator.hpp", read_file(in_project("tests/docs/calculator.hpp")));
  CHECK(size_with_crlf(bundled(shell, read_file(in_project("tests/docs/submission.cpp")))) <
        35'000);
}

TEST_CASE("no answer depends on the statistics, which a bundle without options does not keep",
          "[bundles]") {
  const Shell shell;
  shell.write("rules.hpp", small_games);
  const std::string text = bundled(shell, R"(
#include <winline/winline.hpp>
#include "rules.hpp"
#include <iostream>
void show(const auto& result) { std::cout << result.finished() << result.line.size() << ' '; }
int main() {
  using namespace winline;
  const Descent g;
  show(find_win(g, 0)), show(shortest_win(g, 0)), show(cheapest_win(g, 0)), show(deepening_win(g, 0));
  show(minimax(g, 0)), show(best_score(g, 0)), show(who_wins(g, 0)), show(two_way_win(g, 0));
  show(guided_win(g, 0)), show(anytime_win(g, 0)), show(shorten_win(g, 0, find_win(g, 0).line));
  show(count_wins(g, 0)), show(count_shortest_wins(g, 0)), show(quickest_win(g, 0));
  show(explore(g, 0)), show(distance_table(g, 0)), show(distance_table_from_goal(g));
  std::cout << explore(g, 0).by_depth.size();
}
)");
  CHECK(!contains(text, "max_time"));
  CHECK(output_of(shell) == "15 15 15 15 15 15 15 15 15 15 15 15 15 15 10 10 10 6");
}

TEST_CASE("the submissions are small, stand alone and give the reference answers",
          "[bundles][submissions]") {
  const Shell shell;
  for (const std::string game : {"orbs", "duel", "rogue"}) {
    CHECK(size_with_crlf(bundled(shell,
                                 read_file(in_project("examples/submissions/" + game + ".cpp")),
                                 "--hash-only")) <= 65'535);
    const std::string file = quote(WINLINE_BINARY_DIR "/submissions/" + game);
    REQUIRE(shell.run(compiler() + "-Og pasted.cpp -o " + file).status == 0);
    check_folder(file, in_project("tests/cases/" + game));
  }
}
