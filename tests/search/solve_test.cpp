
#include <winline/solve.hpp>
#include <winline/tools/following.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"

namespace solve_tests {

using namespace winline;

/// From 0 to 4, by steps of 1 or 2.
struct Walk {
  using State = int;
  using Move = int;
  static void moves(int place, auto&& play) {
    for (int step = 1; step <= 2 && place + step <= 4; ++step) play(step, place + step);
  }
};

template <class G>
struct Won : G {
  static bool won(int place) { return place == 3; }
};
template <class G>
struct Ends : G {
  static bool won(int place) { return place >= 3; }
};
template <class G>
struct Cost : G {
  static int cost(int /*from*/, int step, int /*to*/) { return step * step; }
};
template <class G>
struct Gain : G {
  static int gain(int /*from*/, int step, int /*to*/) { return step * step; }
};
template <class G>
struct Opponent : G {
  static bool opponent_turn(int place) { return place == 2; }
};
template <class G>
struct Chance : G {
  static bool chance_turn(int place) { return place < 3; }
};
struct Bounded : Won<Walk> {
  static int min_cost(int place) { return place < 3 ? 1 : 0; }
};
struct Hidden : Gain<Walk> {
  static int view(int place) { return place; }
};

TEST_CASE("solve asks the question that the hooks call for") {
  CHECK(solve(Won<Walk>{}, 0).cost == 2);
  CHECK(solve(Bounded{}, 0).is_optimal());
  CHECK(solve(Cost<Won<Walk>>{}, 0).cost == 3);
  CHECK(solve(Gain<Walk>{}, 0).score == 8);
  CHECK(solve(Gain<Won<Walk>>{}, 0).score == 5);
  CHECK(solve(Opponent<Won<Walk>>{}, 0).distance == 2);
  CHECK(solve(Opponent<Gain<Walk>>{}, 0).score == 6);
  CHECK(solve(Chance<Won<Walk>>{}, 2).chance == 0.5);
  CHECK(solve(Chance<Cost<Ends<Walk>>>{}, 2).cost == 2.5);
  CHECK(solve(Chance<Gain<Walk>>{}, 2).gain == 3);
  CHECK(solve(WorstCase{Chance<Gain<Walk>>{}}, 2).score == 2);
  CHECK(solve(Hidden{}, 3).gain == 1);
}

TEST_CASE("solve values a policy by the hooks of the game that it plays") {
  const auto creep = [](int /*place*/) { return 1; };
  CHECK(solve(Following(Won<Walk>{}, creep), 0).chance == 1);
  CHECK(solve(Following(Cost<Won<Walk>>{}, creep), 0).cost == 3);
  CHECK(solve(Following(Gain<Walk>{}, creep), 0).gain == 4);
}

TEST_CASE("solve passes its options on", "[options]") {
  CHECK(solve(Gain<Walk>{}, 0, Limits{.max_states = 1}).limit == Limit::states);
}

}  // namespace solve_tests
