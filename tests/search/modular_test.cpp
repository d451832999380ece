#include <winline/io/format.hpp>
#include <winline/modular.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"

namespace modular_tests {

using namespace winline;

TEST_CASE("modular numbers follow the integers") {
  using Number = Modular<INT32_MAX>;
  constexpr std::int64_t prime = INT32_MAX;
  const auto residue = [](std::int64_t number) { return (number % prime + prime) % prime; };
  const std::array<std::int64_t, 7> numbers{0, 1, -1, 12'345, prime - 1, -prime - 2, 1 << 30};
  for (const std::int64_t a : numbers) {
    for (const std::int64_t b : numbers) {
      CHECK((Number(a) + b).val() == residue(a + b));
      CHECK((Number(a) - b).val() == residue(a - b));
      CHECK((Number(a) * b).val() == residue(a * b));
      if (b != 0) CHECK(Number(a) / b * b == a);
    }
  }
  CHECK(Modular<10>(UINT64_MAX).val() == 5);
  CHECK_THROWS_AS(Modular<10>(1) / 4, std::domain_error);
  CHECK(fmt::format("{} {}", describe(Modular<7>(-1)), Modular<7>(9)) == "6 2");
}

/// Climb one stair or two.
struct Stairs {
  using State = int;
  using Move = int;
  static void moves(int left, auto&& play) {
    for (int step = 1; step <= 2 && step <= left; ++step) play(step, left - step);
  }
  static bool won(int left) { return left == 0; }
};

/// Roll a die until each face has come up.
struct Collector {
  using State = int;
  using Move = int;
  static constexpr bool acyclic = true;
  static void moves(int seen, auto&& play) {
    for (int face = 0; face < 6; ++face) play(face, seen | 1 << face);
  }
  static bool chance_turn(int /*seen*/) { return true; }
  static bool won(int seen) { return seen == 63; }
};
struct Priced : Collector {
  double price;
  double cost(int /*from*/, int /*face*/, int /*to*/) const { return price; }
};
struct Forgetful : Collector {
  static void moves(int seen, auto&& play) {
    for (int face = 0; face < 6; ++face) play(face, seen ^ 1 << face);
  }
};

TEST_CASE("counts and expectations can be modular") {
  using Number = Modular<1'000'000'007>;
  CHECK(count_wins<Number>(Stairs{}, 90).count == count_wins(Stairs{}, 90).count);
  CHECK(fmt::format("{}", count_wins<Number>(Stairs{}, 90, Limits{.max_states = 80}))
            .find("at least") == std::string::npos);
  CHECK(expected_cost<Number>(Collector{}, 0).cost == Number(147) / 10);
}

TEST_CASE("an expected cost can be made of real numbers") {
  const auto result = expected_cost(Priced{{}, 0.25}, 0);
  CHECK(
      (result.lower <= 14.7 / 4 && 14.7 / 4 <= result.upper && result.upper - result.lower < 1e-9));
  CHECK(replay(Priced{{}, 0.25}, 0, result.line).won);
  CHECK_THROWS_AS(expected_cost(Priced{{}, -0.25}, 0), RulesError);
}

TEST_CASE("a game that is not acyclic may not say so") {
  CHECK_THROWS_AS(expected_cost(Forgetful{}, 0), RulesError);
}

}  // namespace modular_tests
