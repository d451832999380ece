#include <cctype>
#include <sstream>

#include <fmt/ranges.h>

#include <winline/search/guided_win.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/tools/compare.hpp>

#include "../../examples/support/sokoban/pulls.hpp"
#include "support/judge_cases.hpp"
#include "support/scaled.hpp"

namespace sokoban_tests {

using Rows = std::vector<std::string>;

/// Four by five cells. The boxes start near their goals, so that many levels can be solved.
Rows random_level(int seed) {
  winline::Random random(seed);
  Rows rows(6, "#     #");
  rows.front() = rows.back() = "#######";
  const auto put = [&](char sign, int margin) {
    for (;;) {
      char& cell =
          rows[random.between(1 + margin, 4 - margin)][random.between(1 + margin, 5 - margin)];
      if (cell != ' ' && (cell != '$' || sign != '.')) continue;
      cell = cell == '$' ? '*' : sign;
      return;
    }
  };
  for (int box = 0; box <= seed % 3; ++box) put('$', 1);
  for (int goal = 0; goal <= seed % 3; ++goal) put('.', 0);
  for (int walls = random.between(0, 3); walls > 0; --walls) put('#', 0);
  put('@', 0);
  return rows;
}

/// Walks the steps on the picture itself.
bool solves(const Rows& rows, const std::string& steps) {
  const std::string map = fmt::format("{}", fmt::join(rows, ""));
  std::string boxes = map;
  std::ranges::replace(boxes, '*', '$');
  const int width = int(rows[0].size());
  int player = int(map.find('@'));
  for (const char step : steps) {
    const int by =
        std::array{-1, -width, 1, width}.at(std::string("lurd").find(char(std::tolower(step))));
    player += by;
    if (map[player] == '#' || (boxes[player] == '$') != (std::isupper(step) != 0)) return false;
    if (boxes[player] != '$') continue;
    if (map[player + by] == '#' || boxes[player + by] == '$') return false;
    std::swap(boxes[player], boxes[player + by]);
  }
  return std::ranges::equal(
      map, boxes, [](char cell, char box) { return box != '$' || cell == '.' || cell == '*'; });
}

TEST_CASE("sokoban's pruning and its pulls keep the answers of the plain rules") {
  std::vector<Rows> levels;
  std::string collection;
  for (int seed = 0; seed < scaled(200); ++seed) {
    levels.push_back(random_level(seed));
    collection += fmt::format("{}\n\n", fmt::join(levels.back(), "\n"));
  }
  std::istringstream fewest(Shell().run(program("sokoban"), collection).out);
  std::istringstream any(Shell().run(program("sokoban") + " --any", collection).out);
  int solved = 0;
  for (const Rows& rows : levels) {
    INFO(fmt::format("{}", fmt::join(rows, "\n")));
    const sokoban::Level level = sokoban::survey(rows, 1);
    const sokoban::Rules rules{&level};
    const auto plain = winline::or_throw(winline::shortest_win(rules, rules.start()));
    const bool possible = plain.verdict == winline::Verdict::win;
    std::string line;
    std::getline(fewest, line);
    REQUIRE(line == (possible ? std::to_string(plain.cost) : "IMPOSSIBLE"));
    std::getline(any, line);
    REQUIRE((possible ? solves(rows, line) : line == "IMPOSSIBLE"));
    const sokoban::Pulls pulls(level);
    REQUIRE(winline::guided_win(pulls, pulls.start()).verdict == plain.verdict);
    solved += int{possible};
  }
  CHECK(solved > std::ssize(levels) / 5);
}

TEST_CASE("sokoban reads collections as they are saved") {
  check_answers(program("sokoban"), in_project("examples/samples/sokoban.in"));
  const Run run = Shell().run(
      program("sokoban"),
      "\uFEFF; Set #1\r\n\r\nTitle: one\r\n--#####\r\n###-_.#  \r\n#@$--##\r\n######\r\n"
      "Comment: # is a wall\r\n#####\r\n#@$.#\r\n#####");
  CHECK(run.out == "IMPOSSIBLE\n1\n");
  CHECK(run.status == 0);
}

TEST_CASE("sokoban refuses a bad level by its line") {
  const auto complaint = [](const std::string& level) {
    const Run run = Shell().run(program("sokoban"), "; title\n" + level);
    CHECK(run.status == 2);
    return run.err;
  };
  CHECK(complaint("#####\n# $.#\n#####\n") == "line 2: a level must have one player, found 0\n");
  CHECK_CONTAINS(complaint("#####\n#@$$#\n#####\n"),
                 "line 2: a level must have as many boxes as goals");
  CHECK(complaint("#####\n#@$.#\n### #\n") == "line 4: the wall is open at column 4\n");
  CHECK_CONTAINS(complaint("#####\n#@\t$.#\n#####\n"), "line 3: a tab");
  CHECK_CONTAINS(complaint(std::string(101, '#')), "at most 100 by 100");
  CHECK_CONTAINS(complaint(""), "no level");
}

}  // namespace sokoban_tests
