// --save and --load.

#include <string>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("pig answers from a saved table, or goes on from it") {
  const Shell shell;
  const std::string pig = program("pig");
  const Run solved = shell.run(pig + " --explain --save all", "10 2 10");
  const Run loaded = shell.run(pig + " --explain --load all --stats", "10 2 10");
  CHECK(loaded.status == 0);
  CHECK(loaded.out == solved.out);
  CHECK_CONTAINS(loaded.err, " 0 expanded");

  CHECK(shell.run(pig + " --max-states 1500 --save part", "10").status == 3);
  CHECK(shell.run(pig + " --load part --save part", "10 3").out == shell.run(pig, "10 3").out);
  CHECK_CONTAINS(shell.run(pig + " --load part --stats", "3").err, " 0 expanded");
  CHECK(shell.run(pig + " --load all --max-states 100", "10").status == 3);
}

TEST_CASE("saving after loading keeps the tables that the run did not reach") {
  const Shell shell;
  const std::string pig = program("pig");
  const std::string answers = shell.run(pig + " --save all", "3 5 8").out;
  CHECK(shell.run(pig + " --load all --save all", "5 4").status == 0);
  CHECK(shell.run(pig + " --load all --save all --max-states 300", "12 3").status == 3);
  CHECK(shell.run(pig + " --load all --save copy", "2").status == 0);
  const Run run = shell.run(pig + " --load copy", "3 5 8 4 2");
  CHECK(run.status == 0);
  CHECK(run.out == answers + shell.run(pig, "4 2").out);
}

TEST_CASE("a read-only file is not saved over, nor is one of another kind") {
  const Shell shell;
  const Run run =
      shell.run("touch kept && chmod 444 kept && " + program("pig") + " --save kept", "3");
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  CHECK_CONTAINS(run.err, "cannot write kept, as it is read-only");
  CHECK(shell.read("kept").empty());

  shell.write("notes", "mine");
  CHECK(shell.run(program("pig") + " --save notes", "3").status == 2);
  CHECK(shell.read("notes") == "mine");
}

TEST_CASE("a page can go to the standard output, be that a pipe or a file") {
  const Shell shell;
  const std::string page = program("pig") + " --html /dev/stdout";
  CHECK_CONTAINS(shell.run(page + " | cat", "2").out, "</html>");
  const std::string out =
      shell.run("(echo before; " + page + "; echo after) >>all; cat all", "2").out;
  CHECK(out.starts_with("before\n"));
  CHECK(contains(out, "</html>"));
  CHECK(out.ends_with("after\n"));
}

TEST_CASE("a refused file gives status 2, its cause, and no answer") {
  const Shell shell;
  const auto cause = [&](const std::string& name, const std::string& flags) {
    const Run run = shell.run(program(name) + flags, "5");
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    return run.err;
  };
  REQUIRE(shell.run(program("pig") + " --save four", "4").status == 0);
  std::string bytes = shell.read("four");
  shell.write("short", bytes.substr(0, 100));
  bytes[100] ^= 1;
  shell.write("changed", bytes);
  CHECK_CONTAINS(cause("pig", " --load short"), "short is cut short");
  CHECK_CONTAINS(cause("pig", " --load changed"), "changed is damaged");
  CHECK_CONTAINS(cause("pig", " --load absent"), "cannot read absent");
  CHECK_CONTAINS(cause("pig", " --load four"), R"(no table named "goal 5", only "goal 4")");
  CHECK_CONTAINS(cause("pig", " --save no/such"), "cannot write no/such");
  CHECK_CONTAINS(cause("fifteen", " --load four"), R"(rules "pig 1", not "fifteen 1")");
}

TEST_CASE("a kill or a full disk in the middle of saving leaves the old file") {
  const Shell shell;
  REQUIRE(shell.run(program("pig") + " --save kept", "2").status == 0);
  const std::string old = shell.read("kept");
  const std::string save = "ulimit -c 0; ulimit -f 20; " + program("pig") + " --save kept";
  const Run full = shell.run("trap '' XFSZ; " + save, "15");
  CHECK(full.status == 2);
  CHECK_CONTAINS(full.err, "cannot write kept: File too large");
  CHECK(!contains(shell.run("ls").out, ".tmp"));
  CHECK((shell.read("kept") == old));

  CHECK(shell.run(save, "15").status != 0);  // now the limit's signal kills it
  CHECK_CONTAINS(shell.run("ls").out, ".tmp");
  CHECK((shell.read("kept") == old));
}

#ifndef WINLINE_SANITIZED
TEST_CASE("fifteen answers from saved tables") {
  const Shell shell;
  const std::string sample = read_file(in_project("examples/samples/fifteen.in"));
  const std::string answers = read_file(in_project("examples/samples/fifteen.ans"));
  CHECK(shell.run(program("fifteen") + " --save large", sample).out == answers);
  CHECK(shell.run(program("fifteen") + " --load large", sample).out == answers);
}
#endif
