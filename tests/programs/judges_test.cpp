#include <array>

#include "support/judge_cases.hpp"

namespace {

constexpr std::array judges = {"orbs",    "duel",      "rogue",     "connect_four", "digging",
                               "dragon",  "explosion", "fifteen",   "rush_hour",    "wonderland",
                               "spire",   "bacteria",  "chutes",    "pig",          "freecell",
                               "endgame", "kalah",     "mastermind"};

std::filesystem::path sample(const std::string& name) {
  return in_project("examples/samples/" + name + ".in");
}

constexpr auto endless_puzzle = "0 15 14 13 12 11 10 9 8 7 6 5 4 3 1 2";

}  // namespace

TEST_CASE("the three judges give the reference answers") {
  for (const std::string game : {"orbs", "duel", "rogue"})
    check_folder(program(game), in_project("tests/cases/" + game));
  const Run greedy = Shell().run(program("duel") + " --greedy " +
                                 quote(in_project("tests/cases/duel/boundary.in")));
  CHECK((greedy.out == read_file(in_project("tests/cases/duel/boundary.greedy.ans"))));
}

TEST_CASE("an example gives the answers of other people's data", "[.cases]") {
  const char* folder = std::getenv("WINLINE_FOLDER");
  REQUIRE(folder != nullptr);
  check_folder(program(std::filesystem::path(folder).filename()), folder);
}

TEST_CASE("every example answers its sample, and has the common flags") {
  const Shell shell;
  for (const std::string name : judges) {
    CAPTURE(name);
    if (name != "freecell") check_answers(program(name), sample(name));  // which has many
    const Run plain = shell.run(program(name) + " " + quote(sample(name)));
    const Run counted = shell.run(program(name) + " --stats", read_file(sample(name)));
    CHECK(counted.out == plain.out);
    CHECK_CONTAINS(counted.err, " expanded, ");
    CHECK(shell.run(program(name) + " --explain " + quote(sample(name))).out.size() >
          plain.out.size());
    CHECK_CONTAINS(shell.run(program(name) + " --help").out, "Input: ");
  }
}

TEST_CASE("every example takes pasted text, and refuses bad input with status 2") {
  const Shell shell;
  for (const std::string name : judges) {
    CAPTURE(name);
    const std::string clean = read_file(sample(name));
    std::string pasted = "\uFEFF";
    for (const char letter : clean)
      pasted += letter == '\n'  ? "\u00A0\r\n\r\n"
                : letter == ' ' ? "\u3000\t"
                                : std::string{letter};
    const std::string answers = shell.run(program(name), clean).out;
    CHECK(shell.run(program(name), pasted).out == answers);

    const Run surplus = shell.run(program(name), clean + "?\n");
    CHECK(surplus.status == 2);
    CHECK(surplus.out == answers);
    CHECK_CONTAINS(surplus.err, "found ?");
    CHECK(shell.run(program(name), "").status == 2);
    CHECK(shell.run(program(name), "99999999999999999999").status == 2);
    CHECK(shell.run(program(name) + " --nonsense").status == 2);
    CHECK(shell.run(program(name) + " missing.in").err == "cannot read missing.in\n");
  }
}

TEST_CASE("bad input gets one message that names the cause") {
  const auto complaint = [](const char* name, const std::string& input) {
    return Shell().run(program(name), input).err;
  };
  CHECK(complaint("rogue", "1\n30 30\n10 2\n1 9\n0\n") == "line 4: card must be 1 to 7, found 9\n");
  CHECK(complaint("duel", "2\n1 6\n5\n") ==
        "line 3: foe health must be 1 to 1000000000000000000, found the end of the input\n");
  CHECK_CONTAINS(complaint("connect_four", "1111111"), "at most 6 stones a column");
  CHECK_CONTAINS(complaint("connect_four", "1212121"), "not yet won");
  CHECK_CONTAINS(complaint("fifteen", "1 1"), "new to its puzzle");
  CHECK_CONTAINS(complaint("rush_hour", "oooooAA" + std::string(29, 'o')), "straight pieces");
  CHECK_CONTAINS(complaint("chutes", "10 2 3 5 3 7"), "that of no other jump");
  CHECK_CONTAINS(complaint("digging", "1 2 2 1 .. .#"), "starts with rock");
}

TEST_CASE("rush_hour reads a board in each of its spellings") {
  const Run run = Shell().run(program("rush_hour"),
                              "02 oooooooooBooAAoBoooooCCooooooooooooo 89\n"
                              ".........B..AA.B.....CC.............\n"
                              "2\n......\n...B..\nAA.B..\n...CC.\n......\n......\n"
                              ". . . . . .\n. . . B . .\nA A . B . .\n"
                              ". . . C C .\n. . . . . .\n. . . . . .\n");
  CHECK(run.out == "2 89\n2 89\n2 89\n2 89\n");
  CHECK(run.status == 0);
  CHECK_CONTAINS(Shell().run(program("rush_hour"), "......\n...B.\n").err,
                 "line 2: a row must be 6 characters");
}

TEST_CASE("connect_four passes over a score, and only over that") {
  const Run run = Shell().run(program("connect_four"),
                              "112233 18\r\n4455\u00A0-3\n112233 4455 0\n44444433333352 14");
  CHECK(run.out == "18\n18\n18\n18\n14\n");
  CHECK(run.status == 0);
  CHECK_CONTAINS(Shell().run(program("connect_four"), "4 4 5 5").err, "a game has no spaces");
}

TEST_CASE("fifteen takes either goal, and points to the one that can be reached") {
  const std::string near_usual = "1 2 3 4 5 6 7 8 9 10 0 12 13 14 11 15\n";
  const Run first = Shell().run(program("fifteen"), near_usual);
  CHECK(first.out == "IMPOSSIBLE\n");
  CHECK(first.status == 0);
  CHECK_CONTAINS(first.err, "use --goal blank-last");
  const Run last = Shell().run(program("fifteen") + " --goal blank-last --explain",
                               near_usual + "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
  CHECK(last.out == "2\ndown right \nIMPOSSIBLE\n");
  CHECK_CONTAINS(last.err, "line 2: this puzzle can reach only the other goal, 0 1 2");
  CHECK(Shell().run(program("fifteen") + " --goal up", near_usual).status == 2);
}

TEST_CASE("a board whose end may never be reached has no expected length") {
  CHECK(Shell().run(program("chutes"), "8 6  1 0 2 0 3 0 4 0 5 0 6 0  1 0").out ==
        "IMPOSSIBLE\n6.000000\n");
}

TEST_CASE("yahtzee reads no input, and keeps to a limit") {
  CHECK(Shell().run(program("yahtzee") + " --max-states 300").status == 3);
  CHECK(Shell().run(program("yahtzee") + " some.in").status == 2);
}

TEST_CASE("a search that hits a limit says so, and prints no guess") {
  const Shell shell;
  for (const std::string name : judges) {
    CAPTURE(name);
    const Run run = shell.run(program(name) + " --max-states 0 " + quote(sample(name)));
    CHECK(run.status == 3);
    CHECK_CONTAINS(run.err, "stopped by a state limit");
    if (name != "connect_four") CHECK(run.out.empty());  // whose bounds alone settle a case
  }
  CHECK_CONTAINS(shell.run(program("fifteen") + " --max-time 0", endless_puzzle).err, "time limit");
}

TEST_CASE("Ctrl-C stops a search and prints the best so far; progress shows only on a terminal") {
  const Shell shell;
  shell.write("puzzle", endless_puzzle);
  const auto interrupted_after = [](int seconds) {
    return "timeout --foreground --preserve-status -s INT " + std::to_string(seconds) + " " +
           program("fifteen") + " puzzle";
  };
  const Run piped = shell.run(interrupted_after(2));
  CHECK(piped.status == 3);
  CHECK_CONTAINS(piped.err, "Best so far: unknown (stop request), cost ");
  CHECK(!contains(piped.err, "a second"));

  const auto on_terminal = [&](const std::string& command) {
    return shell.run("script -qec " + quote(command) + " /dev/null").out;
  };
  // A busy machine needs longer to build the tables that come before the search.
  const std::string progress = "expanded a second, depth";
  std::string shown;
  for (int seconds = 2; seconds <= 16 && !contains(shown, progress); seconds *= 2)
    shown = on_terminal(interrupted_after(seconds));
  CHECK_CONTAINS(shown, progress);
}

#ifndef WINLINE_SANITIZED
TEST_CASE("running out of real memory is a limit, not a crash") {
  const Run run = Shell().run("ulimit -v 60000; " + program("connect_four"), "1");
  CHECK(run.status == 3);
  CHECK_CONTAINS(run.err, "memory limit");
}
#endif

TEST_CASE("explanations tell the line") {
  const auto explained = [](const std::string& name) {
    return Shell().run(program(name) + " --explain " + quote(sample(name))).out;
  };
  CHECK_CONTAINS(explained("rogue"), "Lethal: 30 damage.");
  CHECK_CONTAINS(explained("orbs"), "Then for ever");
  CHECK_CONTAINS(explained("duel"), "The best play deals 191 damage, 39 short.");
  CHECK_CONTAINS(explained("rush_hour"), ". . . . A A");
  CHECK_CONTAINS(Shell().run(program("orbs") + " --explain", "2 3 1 2").out,
                 "The best play beats 2");
  CHECK_CONTAINS(Shell().run(program("refute_greedy")).out, "N=2, M=7");
}
