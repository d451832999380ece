#include <string>

#include "support/judge_cases.hpp"

namespace efg_test {

Run solve(const std::string& text) { return Shell().run(program("efg"), text); }

const std::string header = "EFG 2 R \"\" { \"A\" \"B\" }\n";

TEST_CASE("the examples with hidden information answer their samples") {
  for (const std::string name : {"efg", "liars_dice", "oshi_zumo"}) {
    CAPTURE(name);
    const std::string sample = in_project("examples/samples/" + name + ".in");
    check_answers(program(name), sample);
    CHECK_CONTAINS(Shell().run(program(name) + " --explain " + quote(sample)).out,
                   "The opponent sees");
    CHECK(Shell().run(program(name) + " --max-states 0 " + quote(sample)).status == 3);
    CHECK(Shell().run(program(name), "99 999").status == 2);
  }
}

TEST_CASE("efg takes pasted text and numbers in any spelling") {
  std::string pasted = "\uFEFF";
  for (const char letter : read_file(in_project("examples/samples/efg.in")))
    pasted += letter == '\n' ? "\u00A0\r\n\r\n" : letter == ' ' ? "\t" : std::string{letter};
  CHECK(solve(pasted).out == "4.833333\n");
  CHECK(solve(header + R"(t "a \"b\"" 1 "" {-1e-9,+1})").out == "0.000000\n");
  CHECK(solve(header + R"(c "" 1 "" { "" 0.333333 "" 0.333333 "" 0.333333 "" 0 } 1 "" { 10 0 }
                          t "" 2 "" { .1 .2 } t "" 3 "" { 3/10 0 }
                          t "" 4 "" { 2.6e0 -23/10 } t "" 5 "" { 100 -99.7 })")
            .out == "11.000000\n");
}

TEST_CASE("efg needs no names for information sets and outcomes") {
  CHECK(solve(header + R"(c "" 1 { "" 1/2 "" 1/2 } 0
                          p "" 1 1 { "l" "r" } 0
                          p "" 2 1 { "l" "r" } 0 t "" 1 { 0 0 } t "" 2 { 3 -3 }
                          p "" 2 1 { "l" "r" } 0 t "" 3 { 1 -1 } t "" 1 { 0 0 }
                          t "" 2)")
            .out == "1.875000\n");
  CHECK_CONTAINS(solve(header + R"(p "" 1 7 0)").err, "the actions of information set 7");
  CHECK_CONTAINS(solve(header + R"(t "" 7)").err, "the payoffs of outcome 7");
}

const std::string table_header = "NFG 1 R \"\" { \"A\" \"B\" }\n";

TEST_CASE("efg reads both versions of an .nfg table") {
  // The rows are 3 -1 0 and -2 1 4. Read in another order, they have another value.
  const std::string names = R"({ { "up" "down" } { "left" "middle" "right" } } "a comment" )";
  const std::string payoffs = "3 -3 -2 2 -1 1 1 -1 0 0 4 -4";
  const std::string outcomes =
      R"({ { "" 4, -4 } { "x" 3, -3 } { -2 2 } { "" -1 1 } { "" 1 -1 } } 2 3 4 5 0 1)";
  for (const std::string& start : {table_header + "{ 2 3 } ", table_header + names}) {
    CHECK(solve(start + payoffs).out == "0.142857\n");
    CHECK(solve(start + outcomes).out == "0.142857\n");
  }
  CHECK(solve(table_header + "{ 1 2 } 2/3 1/3 0.25 0.75").out == "0.250000\n");
  CHECK_CONTAINS(Shell().run(program("efg") + " --explain", table_header + names + payoffs).out,
                 "middle");
}

TEST_CASE("efg names the cause of a refusal") {
  const auto cause = [](const std::string& text) {
    const Run run = solve(text);
    CHECK((run.status == 2 && run.out.empty()));
    return run.err;
  };
  const std::string choice = header + "p \"\" 1 1 \"\" { \"l\" \"r\" } 0\n";
  CHECK(cause("") == "line 1: the first word must be EFG or NFG, found the end of the input\n");
  CHECK_CONTAINS(cause(R"(EFG 2 R "" { "A" } t "" 0)"), "two players, but has 1");
  CHECK_CONTAINS(cause(choice + "t \"\" 0\nt \"\" 1 \"\" { 1 -1.00000000000000000001 }"),
                 "line 4: the game is not constant-sum");
  CHECK_CONTAINS(cause(choice + "t \"\" 0\np \"\" 1 1 0 t \"\" 0 t \"\" 0"),
                 "line 4: player 1 forgets");
  CHECK_CONTAINS(cause(choice + R"(p "" 1 1 "" { "l" } 0)"), "had other actions");
  CHECK_CONTAINS(cause(choice + R"(t "" 1 "" { 1 1 } t "" 1 "" { 2 0 })"), "had other payoffs");
  CHECK_CONTAINS(cause(choice + R"(t "" 1 "" { 1,5 -1,5 })"), "what follows two payoffs");
  CHECK_CONTAINS(cause(choice + R"(t "" 1 "" { 1/0 0 })"), "found 1/0");
  CHECK_CONTAINS(cause(choice + R"(t "" 0)"), "c, p or t, found the end of the input");
  CHECK_CONTAINS(cause(choice + R"(t "" 0 t "" 0 t "" 0)"), "what follows the last node");
  CHECK_CONTAINS(cause(header + R"(c "" 1 "" { "" 1/2 "" 1/3 } 0)"), "must sum to 1");
  CHECK_CONTAINS(cause(header + "t \"never"), "never closed");
  CHECK_CONTAINS(cause(table_header + "{ 2 1 }\n1 -1\n1 1"),
                 "line 4: the game is not constant-sum");
  CHECK_CONTAINS(cause(table_header + "{ 999999999 999999999 } 0 0"), "ends after 1 of its cells");
  CHECK_CONTAINS(cause(table_header + "{ 1 1 } 1,5 -1,5"), "what follows the 1 by 1 table");
  CHECK_CONTAINS(cause(table_header + "{ 0 1 }"), "the number of strategies must be 1 to");
  CHECK_CONTAINS(cause(table_header + "{ 1 1 } { { 1 -1 } } 2"), "must be 0 to 1, found 2");
}

}  // namespace efg_test
