// Yeetzhee, from Google Kick Start 2020: roll dice one at a time, each as often as you like, until
// equal faces form groups of the wanted sizes.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include <winline/search/expected_cost.hpp>

#include "support/cases.hpp"
#include "support/catch.hpp"

namespace yeetzhee_tests {

struct Yeetzhee {
  int faces;
  std::vector<int> wanted;  ///< rising

  struct State {
    std::vector<int> groups;  ///< rising, with 0 for those not begun
    int landed = -1;          ///< the group that the die in hand would join; one past them for none
  };
  enum class Act { roll, keep, again };
  struct Move {
    Act act;
    int face = 0;
  };

  void moves(const State& s, auto&& play) const {
    const int count = int(wanted.size());
    if (chance_turn(s)) {
      for (int face = 0; face < faces; ++face) {
        // All the faces that show nowhere yet are alike, as are those of groups of one size.
        const int size = face < count ? s.groups[face] : 0;
        const auto last = int(std::ranges::upper_bound(s.groups, size) - s.groups.begin()) - 1;
        play({Act::roll, face}, State{s.groups, last >= 0 ? last : count});
      }
      return;
    }
    State next{s.groups};
    play({Act::again}, next);
    if (s.landed < count && ++next.groups[s.landed] <= wanted[s.landed]) play({Act::keep}, next);
  }
  static bool chance_turn(const State& s) { return s.landed < 0; }
  bool won(const State& s) const { return s.groups == wanted; }
  static int cost(const State& /*from*/, Move move, const State& /*to*/) {
    return move.act == Act::roll ? 1 : 0;
  }
};

double rolls(int faces, const std::vector<int>& wanted) {
  return winline::or_throw(
             winline::expected_cost(Yeetzhee{faces, wanted}, {std::vector<int>(wanted.size())}))
      .cost;
}

TEST_CASE("yeetzhee: rolling again is a loop") {
  CHECK(std::abs(rolls(6, {4}) - (1 + 3 * 6)) < 1e-9);
  CHECK(std::abs(rolls(3, {1, 1, 1}) - (1 + 1.5 + 3)) < 1e-9);
  CHECK(std::abs(rolls(4, {1, 2}) - (2 + 0.25 * 4 / 3 + 0.75 * 2)) < 1e-9);
}

TEST_CASE("yeetzhee gives the answers of other people's data", "[.cases]") {
  const char* folder = std::getenv("WINLINE_FOLDER");
  REQUIRE(folder != nullptr);
  for (const std::string set : {"/set1", "/set2"}) {
    std::ifstream input(folder + set + ".in");
    std::ifstream answers(folder + set + ".ans");
    int cases = 0;
    REQUIRE(input >> cases);
    for (int dice = 0, faces = 0, groups = 0; cases-- > 0 && input >> dice >> faces >> groups;) {
      std::vector<int> wanted(groups);
      for (int& size : wanted) input >> size;
      std::string word;
      double expected = 0;
      REQUIRE(answers >> word >> word >> expected);
      REQUIRE(std::abs(rolls(faces, wanted) - expected) <= 1e-6 * expected);
    }
  }
}

}  // namespace yeetzhee_tests
