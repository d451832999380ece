// The memo with a perfect index, against recursion over a plain array.

#include <winline/tools/compare.hpp>

#include "examples.hpp"
#include "harness.hpp"

namespace bacteria {
#include "../../examples/bacteria.cpp"
}

namespace bench {
namespace {

struct Knapsack {
  static constexpr auto name = "knapsack, 2 moves a state";
  static constexpr int items = 2000, capacity = 12'000;
  std::vector<int> sizes =
      winline::random_inputs(items, 1, [](auto& random) { return random.between(1, 100); });
  std::vector<int> prices =
      winline::random_inputs(items, 2, [](auto& random) { return random.between(1, 1000); });

  struct State {
    int item = 0, room = capacity;
  };
  using Move = bool;
  void moves(State s, auto&& play) const {
    if (s.item == items) return;
    play(false, State{s.item + 1, s.room});
    if (s.room >= sizes[s.item]) play(true, State{s.item + 1, s.room - sizes[s.item]});
  }
  int gain(State from, bool take, State /*to*/) const { return take ? prices[from.item] : 0; }
  static int key(State s) { return s.item * (capacity + 1) + s.room; }
  static int key_count() { return (items + 1) * (capacity + 1); }
};

struct Tour {
  static constexpr auto name = "longest tour, 10 moves a state";
  static constexpr int towns = 20;
  std::vector<int> roads = winline::random_inputs(
      towns * towns, 3, [](auto& random) { return random.between(1, 1000); });

  struct State {
    int seen = 0, at = 0;
  };
  using Move = int;
  static void moves(State s, auto&& play) {
    for (int town = 0; town < towns; ++town) {
      if ((s.seen >> town & 1) == 0) play(town, State{s.seen | 1 << town, town});
    }
  }
  int gain(State from, int town, State /*to*/) const { return roads[from.at * towns + town]; }
  static int key(State s) { return s.seen * towns + s.at; }
  static int key_count() { return towns << towns; }
};

template <class G>
int score_by_recursion(const G& game, std::vector<int>& memo, typename G::State state) {
  if (memo[game.key(state)] >= 0) return memo[game.key(state)];
  int best = 0;
  game.moves(state, [&](auto move, auto next) {
    best = std::max(best, game.gain(state, move, next) + score_by_recursion(game, memo, next));
  });
  return memo[game.key(state)] = best;
}

using bacteria::Dish;

int nimber_by_recursion(const Dish& dish, std::vector<int>& memo, Dish::State state) {
  if (memo[Dish::key(state)] >= 0) return memo[Dish::key(state)];
  std::uint64_t seen = 0;
  const auto play = [&](Dish::Move /*move*/, Dish::State one, Dish::State other) {
    seen |= std::uint64_t{1} << (nimber_by_recursion(dish, memo, one) ^
                                 nimber_by_recursion(dish, memo, other));
  };
  dish.moves(state, play);
  return memo[Dish::key(state)] = std::countr_one(seen);
}

}  // namespace

void dense_memos() {
  Table table("best_score with key_count, against recursion over an array of int");
  const auto add = [&]<class G>(const G& game) {
    const auto results = race({[&] { return winline::best_score(game, {}).score; },
                               [&] {
                                 std::vector<int> memo(G::key_count(), -1);
                                 return score_by_recursion(game, memo, {});
                               }});
    table.add(G::name, results[0], results[1], G::key_count());
  };
  add(Knapsack{});
  add(Tour{});
  table.print();
}

void nimbers() {
  const auto dishes = winline::random_inputs(600, 4, [](winline::Random& random) {
    Dish dish;
    for (int left = random.between(0, 12); left > 0; --left) {
      const int row = random.between(0, 14);
      const int column = random.between(0, 14);
      dish.rows[row] |= 1U << column;
      dish.columns[column] |= 1U << row;
    }
    return dish;
  });
  const auto total = [&](auto nimber_of) -> Work {
    return [&dishes, nimber_of] {
      std::int64_t sum = 0;
      for (const Dish& dish : dishes) sum += nimber_of(dish);
      return sum;
    };
  };
  const auto results = race(
      {total([](const Dish& dish) { return winline::grundy_value(dish, {0, 15, 0, 15}).nimber; }),
       total([](const Dish& dish) {
         std::vector<int> memo(Dish::key_count(), -1);
         return nimber_by_recursion(dish, memo, {0, 15, 0, 15});
       })});
  Table table("grundy_value, against recursion over an array");
  table.add("600 dishes of bacteria", results[0], results[1]);
  table.print();
}

}  // namespace bench
