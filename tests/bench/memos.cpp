// The memo, against recursion over a plain array and over a hash map.

#include <winline/tools/compare.hpp>

#include "examples.hpp"
#include "harness.hpp"
#include "maps.hpp"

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
  static int index(State s) { return s.item * (capacity + 1) + s.room; }
  static int size() { return (items + 1) * (capacity + 1); }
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
  static int index(State s) { return s.seen * towns + s.at; }
  static int size() { return towns << towns; }
};

/// Two players take coins from either end of a row.
struct Row {
  static constexpr auto name = "row of coins, for two";
  static constexpr int length = 3000;
  std::vector<int> coins =
      winline::random_inputs(length, 4, [](auto& random) { return random.between(1, 100'000); });

  struct State {
    int from = 0, to = length;
  };
  using Move = bool;
  static void moves(State s, auto&& play) {
    if (s.from == s.to) return;
    play(false, State{s.from + 1, s.to});
    play(true, State{s.from, s.to - 1});
  }
  static bool opponent_turn(State s) { return (s.to - s.from) % 2 != 0; }
  int gain(State s, bool from_back, State /*to*/) const {
    const int coin = coins[from_back ? s.to - 1 : s.from];
    return opponent_turn(s) ? -coin : coin;
  }
  static int index(State s) { return s.from * (length + 1) + s.to; }
  static int size() { return (length + 1) * (length + 1); }
};

/// Peg solitaire on 5 by 6 holes, where each jump is worth something.
struct Jumps {
  static constexpr auto name = "jumping pegs, with sparse keys";
  static constexpr int rows = 5, columns = 6;
  std::vector<std::array<int, 2>> jumps;  ///< the pegs that it needs, and the holes that it changes

  Jumps() {
    for (int hole = 0; hole < rows * columns; ++hole) {
      if (hole % columns + 2 < columns) add_line(hole, 1);
      if (hole / columns + 2 < rows) add_line(hole, columns);
    }
  }
  void add_line(int hole, int step) {
    const int first = 1 << hole, middle = first << step, last = middle << step;
    for (const int end : {first, last}) jumps.push_back({end | middle, first | middle | last});
  }

  struct State {
    int pegs = 0x1EFFB7DC;
  };
  using Move = int;
  void moves(State s, auto&& play) const {
    for (int jump = 0; jump < std::ssize(jumps); ++jump) {
      if ((s.pegs & jumps[jump][1]) == jumps[jump][0]) play(jump, State{s.pegs ^ jumps[jump][1]});
    }
  }
  static int gain(State /*from*/, int jump, State /*to*/) { return jump * 37 % 100; }
  static int index(State s) { return s.pegs; }
};

template <class G>
struct Indexed : G {
  static int key(typename G::State s) { return G::index(s); }
  static int key_count() { return G::size(); }
};

constexpr int unknown = INT32_MIN;

template <class G>
int score_by_recursion(const G& game, auto& memo, typename G::State state) {
  if constexpr (requires { memo.find(0); }) {
    if (const auto found = memo.find(G::index(state)); found != memo.end()) return found->second;
  } else if (memo[G::index(state)] != unknown) {
    return memo[G::index(state)];
  }
  const int sign = winline::detail::turn_of(game, state) == winline::detail::Turn::player ? 1 : -1;
  int best = unknown;
  game.moves(state, [&](auto move, auto next) {
    best = std::max(best,
                    sign * (game.gain(state, move, next) + score_by_recursion(game, memo, next)));
  });
  return memo[G::index(state)] = best == unknown ? 0 : sign * best;
}

template <class G>
Work by_map(const G& game) {
  return [&] {
    Boost<int, int> memo;
    return score_by_recursion(game, memo, {});
  };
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
  Table maps("best_score with nothing declared, against recursion over a Boost map");
  Table arrays("The same, against recursion over an array of int");
  Table indexed("best_score with key_count, against that array");
  const auto add = [&]<class G>(const G& game) {
    const auto results =
        race({[&] { return winline::best_score(game, {}).score; },
              [&] { return winline::best_score(Indexed<G>{game}, {}).score; }, by_map(game),
              [&] {
                std::vector<int> memo(G::size(), unknown);
                return score_by_recursion(game, memo, {});
              }});
    maps.add(G::name, results[0], results[2], G::size());
    arrays.add(G::name, results[0], results[3], G::size());
    indexed.add(G::name, results[1], results[3], G::size());
  };
  add(Knapsack{});
  add(Tour{});
  add(Row{});
  for (const Table& table : {maps, arrays, indexed}) table.print();

  const Jumps pegs;
  const auto results = race({[&] { return winline::best_score(pegs, {}).score; }, by_map(pegs)});
  Table sparse("best_score, against recursion over a Boost map");
  sparse.add(Jumps::name, results[0], results[1]);
  sparse.print();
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
