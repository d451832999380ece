// grundy_value against published values and against a search of the whole sum.

#include <map>
#include <string>

#include <winline/tools/compare.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/scaled.hpp"

namespace grundy_tests {

using namespace winline;

struct Heap {
  using State = int;
  using Move = int;
  static void moves(int stones, auto&& play) {
    for (int take = 1; take < stones; ++take) play(take, stones - take);
    if (stones > 0) play(stones);
  }
};

struct Kayles {
  using State = int;
  using Move = std::pair<int, int>;
  static int key_count() { return 1000; }
  static void moves(int pins, auto&& play) {
    for (int down = 1; down <= 2; ++down) {
      for (int left = 0; left + down <= pins; ++left) play({down, left}, left, pins - down - left);
    }
  }
};

/// A pawn's move takes its own file and the two beside it out of play.
struct DawsonsChess {
  using State = int;
  using Move = int;
  static void moves(int files, auto&& play) {
    for (int file = 0; file < files; ++file)
      play(file, std::vector{std::max(file - 1, 0), std::max(files - file - 2, 0)});
  }
};

TEST_CASE("Nim, Kayles and Dawson's chess have their published values") {
  CHECK(grundy_value(Heap{}, 300).nimber == 300);
  const auto nim = grundy_value(GameSum{Heap{}}, {3, 4, 5});
  CHECK(nim.nimber == 2);
  REQUIRE(nim.winning_moves.size() == 1);
  CHECK(nim.line.at(0).state == std::vector{1, 4, 5});
  CHECK(grundy_value(GameSum{Heap{}}, std::vector(100'001, 2)).winning_moves.size() == 100'001);

  GrundySolver kayles(Kayles{});
  kayles.solve(300);
  for (int pins = 71; pins <= 300; ++pins)
    REQUIRE(kayles.value(pins) == "412814721827"[pins % 12] - '0');
  CHECK(kayles.value(70) == 6);

  GrundySolver dawson(DawsonsChess{});
  for (int files = 52; files <= 200; ++files) {
    REQUIRE(dawson.solve(files).nimber == "8112031103322445593301130211045374"[files % 34] - '0');
  }
}

/// Each state has a few moves to up to three smaller ones.
struct Splitter {
  using State = int;
  using Move = int;
  int seed;
  void moves(int size, auto&& play) const {
    Random random(seed * 100 + size);
    const auto part = [&] { return random.between(0, size - 1); };
    for (int move = size == 0 ? 0 : random.between(0, 3); move > 0; --move) {
      const std::array parts{part(), part() / 2, part() / 3};
      const int count = random.between(0, 3);
      if (count == 0) play(move);
      if (count == 1) play(move, parts[0]);
      if (count == 2) play(move, parts[0], parts[1]);
      if (count == 3) play(move, parts[0], parts[1], parts[2]);
    }
  }
};

bool mover_wins(const GameSum<Splitter>& sum, std::vector<int> parts,
                std::map<std::vector<int>, bool>& known) {
  std::ranges::sort(parts);
  if (const auto found = known.find(parts); found != known.end()) return found->second;
  bool wins = false;
  sum.moves(parts, [&](auto /*move*/, const std::vector<int>& next) {
    wins = wins || !mover_wins(sum, next, known);
  });
  return known[parts] = wins;
}

TEST_CASE("the winning moves of a sum are those that leave a loss") {
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    const GameSum sum{Splitter{seed}};
    const std::vector parts{seed % 7, seed % 5, 6};
    std::map<std::vector<int>, bool> known;
    std::vector<std::vector<int>> expected;
    sum.moves(parts, [&](auto /*move*/, const std::vector<int>& next) {
      if (!mover_wins(sum, next, known)) expected.push_back(next);
    });
    GrundySolver solver(sum.game);
    solver.solve(6, Limits{.max_states = seed % 4});
    const auto result = solver.solve_sum(parts);
    std::vector<std::vector<int>> found;
    for (const auto& [part, move, left] : result.winning_moves) {
      found.push_back(parts);
      found.back().insert(found.back().erase(found.back().begin() + std::ptrdiff_t(part)),
                          left.begin(), left.end());
    }
    REQUIRE(found == expected);
    REQUIRE(result.verdict == (expected.empty() ? Verdict::no_win : Verdict::win));
    REQUIRE(replay(sum, parts, result.line).legal);
    REQUIRE(result.line.empty() == expected.empty());
  }
}

struct Seesaw {
  using State = bool;
  using Move = int;
  static void moves(bool up, auto&& play) { play(0, !up); }
};

TEST_CASE("grundy_value refuses a game that need not end, and keeps to its limits", "[options]") {
  CHECK_CONTAINS(message_of<RulesError>([] { grundy_value(Seesaw{}, true); }),
                 "a game that always ends");
  CHECK(grundy_value(Heap{}, 300, Limits{.max_states = 20}).verdict == Verdict::unknown);
  CHECK(grundy_value(Heap{}, INT32_MAX, Limits{.max_states = 20}).limit == Limit::states);
}

}  // namespace grundy_tests
