// --html and --report. tests/page drives the pages themselves.

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace page_flags_tests {

std::string on_sample(const std::string& name) {
  return program(name) + " " + quote(in_project("examples/samples/" + name + ".in"));
}

TEST_CASE("--html writes the first case, and leaves the answers as they are") {
  for (const std::string name :
       {"orbs", "duel", "rogue", "rush_hour", "sokoban", "wonderland", "pig"}) {
    CAPTURE(name);
    const Shell shell;
    const std::string command = name == "rogue" ? program(name) : on_sample(name);
    const std::string small_turn = "1  1 6  10  3  1 5 7  0";
    const Run run = shell.run(command + " --html page.html", small_turn);
    CHECK(run.status == 0);
    CHECK(run.out == shell.run(command, small_turn).out);
    CHECK(shell.read("page.html").ends_with("</html>\n"));
    const Run refused = shell.run(command + " --html no/such.html", small_turn);
    CHECK(refused.status == 2);
    CHECK(refused.err == "cannot write no/such.html: No such file or directory\n");
  }
  CHECK(Shell().run(on_sample("duel") + " --html /dev/full").status == 2);
}

TEST_CASE("a page or a report that passes a limit is not written") {
  const Shell shell;
  const Run run =
      shell.run(program("orbs") + " --max-states 50 --html page.html", "8 0  1 2 3 4 1 2 3 4");
  CHECK(run.status == 3);
  CHECK(run.err == "orbs: stopped by a state limit before page.html was written\n");
  CHECK(shell.run("test -e page.html").status == 1);
  const Run survey = shell.run(on_sample("sokoban") + " --max-states 9 --report");
  CHECK(survey.out == "3\n");
  CHECK(survey.err == "sokoban: stopped by a state limit before the level was surveyed\n");
}

TEST_CASE("--report follows each answer, and draws the hardest start") {
  const std::string sokoban = Shell().run(on_sample("sokoban") + " --report").out;
  CHECK_CONTAINS(sokoban, "3\nBest solution       3 moves (unique)\n");
  CHECK_CONTAINS(sokoban, "Hardest start       3 moves\n#######\n#@    #\n# $## #\n");
  CHECK_CONTAINS(sokoban, "IMPOSSIBLE\nBest solution       none\n");
  CHECK_CONTAINS(Shell().run(on_sample("rush_hour") + " --report").out,
                 "Hardest start       2 moves\n......\n...B..\nAA.B..\n");
}

}  // namespace page_flags_tests
