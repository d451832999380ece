#include <set>

#include <winline/search/shortest_win.hpp>
#include <winline/tools/compare.hpp>

#include "support/catch.hpp"

using namespace winline;

namespace {

struct Change {
  using State = int;  ///< what is left to pay
  using Move = int;   ///< a coin
  static void moves(int left, auto&& play) {
    for (const int coin : {1, 3, 4}) {
      if (coin <= left) play(coin, left - coin);
    }
  }
  static bool won(int left) { return left == 0; }
};

int largest_coin(int left) { return left == 2 ? 1 : std::min(left, 4); }
std::size_t greedy_coins(int sum) { return play_policy(Change{}, sum, largest_coin).line.size(); }
std::size_t fewest_coins(int sum) { return shortest_win(Change{}, sum).line.size(); }

}  // namespace

TEST_CASE("smallest_difference finds the smallest input that a policy gets wrong") {
  const auto sums = random_inputs(500, 1, [](Random& random) { return random.between(1, 60); });
  const auto difference = smallest_difference(sums, fewest_coins, greedy_coins).value();
  CHECK(difference.input == 6);
  CHECK(difference.exact == 2);
  CHECK(difference.candidate == 3);
  CHECK(smallest_difference(sums, fewest_coins, greedy_coins, std::greater{}).value().input == 58);
  CHECK(!smallest_difference(std::vector{1, 2, 3, 4, 5}, fewest_coins, greedy_coins));
}

TEST_CASE("an exact search that gave up, and an illegal policy, are errors") {
  const auto hasty = [](int sum) { return shortest_win(Change{}, sum, {.max_states = 1}).verdict; };
  CHECK_THROWS_AS(smallest_difference(std::vector{9}, hasty, hasty), std::runtime_error);
  CHECK_THROWS_AS(play_policy(Change{}, 9, [](int /*left*/) { return 2; }), RulesError);
}

TEST_CASE("Random covers its range and repeats itself from a seed") {
  const auto draw = [](Random& random) { return random.between(-2, 2); };
  const std::vector<int> draws = random_inputs(100, 7, draw);
  CHECK(std::set(draws.begin(), draws.end()) == std::set{-2, -1, 0, 1, 2});
  CHECK(draws == random_inputs(100, 7, draw));
  CHECK(draws != random_inputs(100, 8, draw));
}

namespace {

struct Order {
  std::string name;
  std::vector<int> prices;
  std::pair<bool, std::int64_t> discount;
};

}  // namespace

TEST_CASE("a failing input shrinks, and stays valid") {
  const auto positive = [](int sum) { return sum > 0; };
  const auto shrunk =
      smallest_difference(std::vector{998}, fewest_coins, greedy_coins, Shrink{positive}).value();
  CHECK((shrunk.input == 6 && shrunk.exact == 2 && shrunk.candidate == 3));

  const auto never = [](const Order& /*order*/) { return false; };
  const auto trips = [](const Order& order) {
    return order.name.size() > 1 &&
           std::ranges::count_if(order.prices, [](int price) { return price >= 100; }) > 1 &&
           order.discount.second < -7;
  };
  const std::vector<Order> orders{{"zebra", {5, 700, -3, 1234, 100'000}, {true, INT64_MIN}}};
  const Order order = smallest_difference(orders, never, trips, Shrink{}).value().input;
  CHECK(order.name == "aa");
  CHECK(order.prices == std::vector{100, 100});
  CHECK(order.discount == std::pair<bool, std::int64_t>{false, -8});
  CHECK(!smallest_difference(orders, never, never, Shrink{}));
}
