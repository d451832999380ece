#include <winline/tools/check_rules.hpp>

#include "support/catch.hpp"

namespace acyclic_tests {

/// Counts up to 5, or stays, or with `back` starts again from 3.
struct Count {
  using State = int;
  using Move = int;
  static constexpr bool acyclic = true;
  bool back;

  void moves(int count, auto&& play) const {
    play(0, count);
    play(1, count + 1);
    if (back && count == 3) play(2, 1);
  }
  static bool won(int count) { return count == 5; }
};

TEST_CASE("check_rules finds a cycle in a game that says it has none") {
  CHECK(winline::check_rules(Count{false}, 0).violations.empty());
  const auto violations = winline::check_rules(Count{true}, 0).violations;
  REQUIRE(violations.size() == 1);
  CHECK(violations[0].law == winline::Law::acyclic);
}

}  // namespace acyclic_tests
