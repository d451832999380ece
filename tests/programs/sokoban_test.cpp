#include <cctype>
#include <set>
#include <sstream>

#include <fmt/ranges.h>

#include <winline/search/guided_win.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/tools/compare.hpp>

#include "../../examples/support/sokoban/board.hpp"
#include "../../examples/support/sokoban/collection.hpp"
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

sokoban::Level level_of(const Rows& rows) {
  sokoban::Drawing drawing;
  for (const std::string& row : rows) drawing.push_back({row, 1});
  return sokoban::Level(drawing);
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
    const sokoban::Level level = level_of(rows);
    const sokoban::Board rules{&level};
    const auto plain = winline::or_throw(winline::shortest_win(rules, rules.start()));
    const bool possible = plain.verdict == winline::Verdict::win;
    std::string line;
    std::getline(fewest, line);
    REQUIRE(line == (possible ? std::to_string(plain.cost) : "IMPOSSIBLE"));
    std::getline(any, line);
    REQUIRE((possible ? solves(rows, line) : line == "IMPOSSIBLE"));
    const sokoban::Pulls<sokoban::Large> pulls(level);
    REQUIRE(winline::guided_win(pulls, pulls.start()).verdict == plain.verdict);
    solved += int{possible};
  }
  CHECK(solved > std::ssize(levels) / 5);
}

/// Tries each push of a lone box, with the player starting anywhere.
int naive_pushes(const sokoban::Level& level, sokoban::Cell from, sokoban::Cell to,
                 const std::vector<sokoban::Cell>& fixed) {
  using Cells = sokoban::CellSet<sokoban::Small>;
  if (from == to) return 0;
  std::set<std::pair<sokoban::Cell, sokoban::Cell>> stands;  // the box and the player
  for (const sokoban::Cell side : level.next[from]) {
    if (side != sokoban::wall && std::ranges::count(fixed, side) == 0) stands.emplace(from, side);
  }
  for (int count = 1; count <= 30; ++count) {
    for (const auto& [box, player] : std::exchange(stands, {})) {
      Cells boxes = Cells::of(level, fixed);
      boxes.flip(box);
      const Cells room = sokoban::room_around<sokoban::Small>(level, boxes, player);
      sokoban::each_push(level, boxes, room, [&, own = box](sokoban::Push push) {
        if (push.box == own) stands.emplace(level.next[own][push.direction], own);
      });
    }
    if (std::ranges::any_of(stands, [&](auto stand) { return stand.first == to; })) return count;
  }
  return sokoban::never;
}

TEST_CASE("sokoban's distances are those of trying every push") {
  for (int seed = 0; seed < scaled(60); ++seed) {
    CAPTURE(seed);
    const sokoban::Level level = level_of(random_level(seed));
    const sokoban::Cell end = 1 + seed % (level.size() - 1);
    std::vector<sokoban::Cell> fixed = level.boxes;
    std::erase(fixed, end);
    const sokoban::Floor floor(level, fixed);
    for (sokoban::Cell cell = 1; cell < level.size(); ++cell) {
      if (std::ranges::count(fixed, cell) > 0) continue;
      REQUIRE(floor.pushes_to({end})[cell] == naive_pushes(level, cell, end, fixed));
      REQUIRE(floor.pushes_from(end)[cell] == naive_pushes(level, end, cell, fixed));
    }
  }
}

/// An empty hall, with boxes that are each two pushes from a goal.
Rows hall(int height, int width, int boxes) {
  Rows rows(height + 2, "#" + std::string(width, ' ') + "#");
  rows.front() = rows.back() = std::string(width + 2, '#');
  rows[1][1] = '@';
  for (int box = 0; box < boxes; ++box) rows[height - box].replace(width - 2, 3, "$ .");
  return rows;
}

TEST_CASE("sokoban solves levels of either size") {
  for (const Rows& rows : {hall(15, 17, 2), hall(16, 16, 2), hall(20, 60, 2)}) {
    const std::string text = fmt::format("{}", fmt::join(rows, "\n"));
    CHECK(Shell().run(program("sokoban"), text).out == "4\n");
    const std::string steps = Shell().run(program("sokoban") + " --any", text).out;
    CHECK(solves(rows, steps.substr(0, steps.size() - 1)));
  }
  CHECK_CONTAINS(Shell().run(program("sokoban") + " --report", "22#|#@$.17-#|15(#20-#|)22#").out,
                 "1\nBest solution       1 move");
  CHECK(Shell().run(program("sokoban"), "250#|#@$.245-#|247(#248-#|)250#").out == "1\n");
}

/// The rows of each level that the text holds.
std::vector<Rows> levels_in(const std::string& text) {
  std::istringstream input(text);
  winline::Reader reader(input);
  std::vector<Rows> levels;
  sokoban::read_collection(reader, [&](const sokoban::Drawing& drawing) {
    levels.push_back(sokoban::Level(drawing).rows);
  });
  return levels;
}

TEST_CASE("sokoban reads every notation of the .sok format") {
  const Rows plain = {" ######", "##@$ .#", "#*  ###", "#####"};
  const std::string drawn = " ######\n##@$ .#\n#*  ###\n#####\n";
  for (const std::string& text : std::vector<std::string>{
           "-######\n##pb_.#\n#B--###\n#####", "-6#\n2#@$-.#\n#*2-3#\n5#",
           "-2(3(#))|2#pb-.#|#B2 3#|5#|", "-6#|2#@$-.#|\n#*2-3#|5#",
           " ###### ; top\n##@$ .#\n#*  ###\n#####", "# Halls\n#\n# ...\n\n" + drawn,
           "########\n# No 1 #\n########\n\n" + drawn, "#1\n" + drawn + "#2.\n",
           ":: 5#|#@$.#|5#\n1\n-----\n" + drawn + "-----\nSolution\n3(r)2R\n"}) {
    CAPTURE(text);
    CHECK(levels_in(text) == std::vector(1, plain));
  }
  CHECK(levels_in(drawn + "----\n" + drawn) == std::vector(2, plain));
  CHECK(levels_in("5#|#@$.#|5#\n7#|#P$b.-#|7#\n").size() == 2);
  CHECK(levels_in("5#|#@$.#|5#\n-\n*-B").at(0) == Rows{"#####", "#@$.#", "#####", " ", "* *"});
  CHECK(levels_in("99#|#@$.94-#|" + fmt::format("{}", fmt::join(Rows(200, "#97-#"), "|")) + "|99#")
            .at(0)
            .size() == 203);
  CHECK(Shell().run(program("sokoban"), "#####\n#@$.#\n*   *\n#***#\n#***#").out == "REFUSED\n");
  CHECK(Shell().run(program("sokoban"), "#####\n#@$.#\n#***#\n#***#").out == "1\n");
}

TEST_CASE("sokoban reads .slc collections, if it is built with Expat") {
  const std::string start =
      "\n<?xml version='1.0' encoding='windows-1252'?>\n<SokobanLevels><Title>Caf\xE9 &amp; "
      "#</Title><LevelCollection><!-- <Level/> -->\n"
      "<Level Id='a'><L> #####</L><L>##&#64;$.#</L><L><![CDATA[ #####]]></L></Level>\n";
  const std::string rest =
      "<Level/>\n<Level>\n<L>6#</L>\n<L>#@$ .#</L>\n<L>6#</L>\n</Level>"
      "</LevelCollection></SokobanLevels>";
  const Run whole = Shell().run(program("sokoban"), start + rest);
  CHECK(whole.status == 2);
#ifdef SOKOBAN_READS_SLC
  CHECK(whole.out == "1\nREFUSED\n2\n");
  CHECK(whole.err == "line 5: a <Level> must have rows in <L>\n");
  const Run cut = Shell().run(program("sokoban"), start);
  CHECK(cut.out == "1\n");
  CHECK_CONTAINS(cut.err, "line 5: the XML is broken");
#else
  CHECK_CONTAINS(whole.err, "built without Expat");
#endif
}

TEST_CASE("sokoban goes on after a level that it cannot answer") {
  const std::string easy = "5#|#@$.#|5#\n\n";
  const Run refused = Shell().run(program("sokoban"), easy + "5#|#@$$#|5#\n\n" + easy);
  CHECK(refused.out == "1\nREFUSED\n1\n");
  CHECK(refused.status == 2);
  const Run stopped =
      Shell().run(program("sokoban") + " --max-states 5", "20#|#@$15-.#|20#\n\n" + easy);
  CHECK(stopped.out == "UNKNOWN\n1\n");
  CHECK_CONTAINS(stopped.err, "sokoban: stopped by a state limit");
  CHECK(stopped.status == 3);
}

TEST_CASE("sokoban gives a faulty level one line, whatever its rows look like") {
  const std::string note = "a note needs a line of its own", sign = "a cell must be one of",
                    gap = "no blank line or note between its rows";
  for (const auto& [level, cause] : std::vector<std::pair<std::string, std::string>>{
           {"######\n#@$ .# level two\n######", note},
           {"###### level two\n#@$ .#\n######", note},
           {"###### 2\n#@$ .#\n######", note},
           {"######\n#@$ .#\n###### // by me", note},
           {"###### top\n#pb .# middle\n###### bottom", note},
           {"#####\n#@  #\n# $ #\n#   # here\n# $ #\n#.. #\n#####", note},
           {"6#|#@$-.#|6# level 2", note},
           {"Two: 6#|#@$-.#|6#", note},
           {"> ######\n> #@$ .#\n> ######", sign},
           {"########\n#@xxx$.#\n########", sign},
           {"######\n#@$\u00B7\u25CB#\n######", sign},
           {"6#|#@$x.#|6#", sign},
           {"o###########\no#oo@oo$oo.#\no###########", sign},
           {"XXXXXX\nX@$ .X\nXXXXXX", sign},
           {"#####\n\n#@  #\n\n# $ #\n\n#   #\n\n# . #\n\n#####", gap},
           {"\n######\n; a remark\n#@$ .#\n######", gap},
           {"\n#####\n# * #\n#####\n", "one player"},
           {"6#|#-$-.#|6#", "one player"},
           {"######\n#@", "the wall is open"}}) {
    for (const std::string between : {"\n\n", "\nTitle: x\n", "\nLevel #2\n", "\n-----\n"}) {
      CAPTURE(level, between);
      const Run run = Shell().run(
          program("sokoban"),
          fmt::format("#####\n#@$.#\n#####{0}{1}{0}#######\n#@$  .#\n#######\n", between, level));
      CHECK(run.out == "1\nREFUSED\n3\n");
      CHECK(run.status == 2);
      CHECK_CONTAINS(run.err, cause);
    }
  }
  CHECK(Shell().run(program("sokoban"), "5#|#@$.#|5# a\n5#|#@$.#|5# c\n").out ==
        "REFUSED\nREFUSED\n");
#ifdef SOKOBAN_READS_SLC
  CHECK(
      Shell()
          .run(program("sokoban"),
               "<SokobanLevels><L>5#|#@$.#|5#</L><Level><L>5#|#@$.#|5#</L></Level></SokobanLevels>")
          .out == "REFUSED\n1\n");
#endif
}

TEST_CASE("sokoban takes no note for a level") {
  const std::string level = "#####\n#@$.#\n#####\n";
  for (const std::string note :
       {"### Level 2", "Level #1 + #2", "Comment: # is a wall, @ the player and $ a box.",
        "Comment: #$$# is a deadlock,\nand #@$.# is trivial.", "# wall\n@ player\n$ box\n. goal",
        "############\n# me@a.org #\n# Part 1.  #\n############", "\n#\n# Halls\n#\n# ...\n#\n",
        "; #####\n; #@$.#\n; #####", ":: #####\n:: #@$.#\n:: #####",
        "*********\n* Set B *\n*********"}) {
    for (const std::string gap : {"\n", "\n\n"}) {
      CAPTURE(note, gap);
      CHECK(levels_in(fmt::format("{0}{1}{2}{0}{1}{2}{0}", note, gap, level)).size() == 2);
    }
  }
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
  CHECK_CONTAINS(complaint("#####\n#@x.#\n#####\n"), "line 3: a cell must be one of");
  CHECK_CONTAINS(complaint("5#\n#@$.(#\n5#\n"), "line 3: a run length");
  CHECK_CONTAINS(complaint("251#|#@$.#|5#"), "at most 250 by 250");
  CHECK_CONTAINS(complaint("5#|#@$.#|99999999999(99999999999(#))"), "at most 250 by 250");
  CHECK_CONTAINS(complaint(""), "no level");
}

}  // namespace sokoban_tests
