#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "support/judge_cases.hpp"

namespace endgame_test {

Run solve(const std::string& text, const std::string& flags = "") {
  return Shell().run(program("endgame") + " " + flags, text);
}

TEST_CASE("endgame takes Syzygy's names") {
  const std::string queen = "10 18081 0 0 0 2896 25160\n";
  CHECK(solve("KQvK\nkqk KQVK\nKvKR").out == queen + queen + queen + "0 0 2796 25260 21959 0 0\n");
}

TEST_CASE("endgame answers a position for either colour and either side to move") {
  std::string input, answers;
  for (const auto& [position, answer] : std::vector<std::pair<std::string, std::string>>{
           {"1k6/8/8/8/3K4/8/7R/8 w - - 0 1", "White mates in 7"},
           {"8/7r/8/3k4/8/8/8/1K6 b - - 12 40", "Black mates in 7"},
           {R"(k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "a 1/2";)", "White mates in 1"},
           {"k7/8/1K6/8/8/8/8/7R b - -", "White mates in 1"},
           {"K7/8/1k6/8/8/8/8/7r w", "Black mates in 1"},
           {"k6R/8/1K6/8/8/8/8/8 b - - 0 1", "White mates in 0"},
           {"K6r/8/1k6/8/8/8/8/8 w - -;", "Black mates in 0"},
           {"k7/1R6/2K5/8/8/8/8/8 b - - 0 1", "draw"},    // stalemate
           {"k7/1R6/8/8/8/8/8/7K b - - 0 1", "draw"}}) {  // the rook is taken
    input += position + "\r\n";
    answers += answer + "\n";
  }
  const Run run = solve(input, "--stats");
  CHECK(run.out == answers);
  CHECK(run.status == 0);
  CHECK(std::ranges::count(run.err, '\n') == 1);  // one table serves them all
  CHECK(solve("k7/8/8/8/8/8/8/7K w - -").out == "draw\n");
  CHECK(solve("K7/8/1k6/8/8/8/8/7r w - -", "--explain").out ==
        "Black mates in 1\nKa8 Kb6 Rh1: Kb8 Rh8\n");
}

TEST_CASE("endgame refuses what it cannot solve before it searches") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"KPvK", "without pawns"},
           {"KvQK", "an ending such as"},
           {"KQQQvKRRR", "at most 7 men"},
           {"k7/8/8/8/8/8/p7/7K w - - 0 1", "without pawns"},
           {"k7/8/8/8/8/8/8/4K2R w K - 0 1", "the castling rights must be -"},
           {"k7/8/8/8/8/8/8/4K2R w - e6 0 1", "the en passant square must be -"},
           {"knnn4/8/8/8/8/8/8/4NNNK w - -", "at most 7 men, found 8"},
           {"knn5/8/8/8/8/8/8/5NNK w - -", "6 men are too many"},
           {"k6R/8/8/8/8/8/8/7K w - -", "not to move is in check"},
           {"kK6/8/8/8/8/8/8/8 b - -", "not to move is in check"},
           {"k7/8/8/8/8/8/8/7R w - -", "one king of each colour"},
           {"k7/8/8/8/8/8/7K w - -", "8 ranks of 8 squares"},
           {"k8/8/8/8/8/8/8/7K w - -", "8 ranks of 8 squares"},
           {"k7/8/8/8/8/8/8/6TK w - -", "made of KQRBN"},
           {"k7/8/8/8/8/8/8/7K\nKQK", "line 1: the side to move"},
           {"k7/8/8/8/8/8/8/7K w - - 0 1 moves h1h2", "found moves"}}) {
    CAPTURE(text);
    const Run run = solve(text, "--max-states 0");
    CHECK((run.status == 2 && run.out.empty()));
    CHECK_CONTAINS(run.err, cause);
  }
}

}  // namespace endgame_test
