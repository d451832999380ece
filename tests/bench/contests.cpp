// Contest problems on their plain rules, against the usual loops over the same states.

#include <bit>
#include <cmath>

#include <winline/modular.hpp>
#include <winline/tools/compare.hpp>
#include <winline/winline.hpp>

#include "harness.hpp"

namespace bench {
namespace {

std::vector<int> numbers(int count, int least, int most) {
  return winline::random_inputs(count, 1,
                                [=](auto& random) { return random.between(least, most); });
}

/// A die picks one of the dishes, which start with three pieces, until all are eaten.
struct Sushi {
  static constexpr auto name = "Sushi, by expected_cost";
  static constexpr int dishes = 300;

  struct State {
    int ones = 0, twos = 0, threes = dishes;
  };
  using Move = int;  ///< how many dishes are like the one picked
  static void moves(State s, auto&& play) {
    play(dishes - s.ones - s.twos - s.threes, s);
    play(s.ones, State{s.ones - 1, s.twos, s.threes});
    play(s.twos, State{s.ones + 1, s.twos - 1, s.threes});
    play(s.threes, State{s.ones, s.twos + 1, s.threes - 1});
  }
  static bool chance_turn(State /*s*/) { return true; }
  static double odds(State /*from*/, int alike, State /*to*/) { return double(alike) / dishes; }
  static bool won(State s) { return s.ones + s.twos + s.threes == 0; }

  std::int64_t ours() const { return std::llround(1e6 * winline::expected_cost(*this, {}).cost); }
  static std::int64_t by_hand() {
    constexpr int side = dishes + 2;
    std::vector<std::array<std::array<double, side>, side>> rolls(side);
    for (int c = 0; c <= dishes; ++c) {
      for (int b = 0; b + c <= dishes; ++b) {
        for (int a = b + c == 0 ? 1 : 0; a + b + c <= dishes; ++a) {
          double sum = dishes;
          if (a > 0) sum += a * rolls[c][b][a - 1];
          if (b > 0) sum += b * rolls[c][b - 1][a + 1];
          if (c > 0) sum += c * rolls[c - 1][b + 1][a];
          rolls[c][b][a] = sum / (a + b + c);
        }
      }
    }
    return std::llround(1e6 * rolls[dishes][0][0]);
  }
};

/// Take one of a hundred amounts from a pile.
struct Stones {
  static constexpr auto name = "Stones, by grundy_value";
  static constexpr int pile = 100'000;
  std::vector<int> amounts = numbers(100, 1, 999);

  using State = int;
  using Move = int;
  void moves(int left, auto&& play) const {
    for (const int amount : amounts) {
      if (amount <= left) play(amount, left - amount);
    }
  }

  std::int64_t ours() const { return winline::grundy_value(*this, pile).nimber != 0 ? 1 : 2; }
  std::int64_t by_hand() const {
    std::vector<int> wins(pile + 1);
    for (int left = 1; left <= pile; ++left)
      moves(left, [&](int /*amount*/, int next) { wins[left] |= int{wins[next] == 0}; });
    return wins[pile] != 0 ? 1 : 2;
  }
};

/// Two players take coins from either end of a row, whose totals need 64 bits.
struct Removal {
  static constexpr auto name = "Removal game, by best_score";
  static constexpr int length = 5000;
  std::vector<int> coins = numbers(length, -1'000'000'000, 1'000'000'000);

  struct State {
    int first = 0, last = length - 1;
    bool is_seconds = false;
  };
  using Move = int;
  void moves(State s, auto&& play) const {
    if (s.first <= s.last) play(coins[s.first], State{s.first + 1, s.last, !s.is_seconds});
    if (s.first < s.last) play(coins[s.last], State{s.first, s.last - 1, !s.is_seconds});
  }
  static bool opponent_turn(State s) { return s.is_seconds; }
  static int gain(State from, int coin, State /*to*/) { return from.is_seconds ? -coin : coin; }

  std::int64_t ours() const { return winline::best_score(*this, {}).score; }
  std::int64_t by_hand() const {
    std::vector<std::array<std::int64_t, length + 1>> lead(length + 1);
    for (int first = length - 1; first >= 0; --first) {
      for (int end = first + 1; end <= length; ++end)
        lead[first][end] =
            std::max(coins[first] - lead[first + 1][end], coins[end - 1] - lead[first][end - 1]);
    }
    return lead[0][length];
  }
};

/// Count the ways to pair 21 with 21.
struct Matching {
  static constexpr auto name = "Matching, by count_wins";
  static constexpr int size = 21;
  using Count = winline::Modular<1'000'000'007>;

  using State = unsigned;
  using Move = int;
  static void moves(State taken, auto&& play) {
    for (int one = 0; one < size; ++one) {
      if ((taken >> one & 1) == 0) play(one, taken | 1U << one);
    }
  }
  static bool won(State taken) { return std::popcount(taken) == size; }

  std::int64_t ours() const { return winline::count_wins<Count>(*this, 0).count.val(); }
  static std::int64_t by_hand() {
    std::vector<Count> ways(1 << size);
    ways[0] = 1;
    for (State taken = 0; taken < ways.size(); ++taken)
      moves(taken, [&](int /*one*/, State next) { ways[next] = ways[next] + ways[taken]; });
    return ways.back().val();
  }
};

/// Split 16 things into groups, each of which has its worth.
struct Grouping {
  static constexpr auto name = "Grouping, by best_score";
  static constexpr int all = (1 << 16) - 1;
  std::vector<int> worths = numbers(all + 1, -1'000'000'000, 1'000'000'000);

  using State = int;
  using Move = int;
  static void moves(int left, auto&& play) {
    for (int group = left; group != 0; group = (group - 1) & left) play(group, left ^ group);
  }
  int gain(int /*from*/, int group, int /*to*/) const { return worths[group]; }

  std::int64_t ours() const { return winline::best_score(*this, all).score; }
  std::int64_t by_hand() const {
    std::vector<std::int64_t> best(all + 1);
    for (int left = 1; left <= all; ++left) {
      std::int64_t most = INT64_MIN;
      moves(left, [&](int group, int next) { most = std::max(most, worths[group] + best[next]); });
      best[left] = most;
    }
    return best[all];
  }
};

/// Two draw mice in turn, and the first white one wins. After the second's draw, one jumps out.
struct Mice {
  static constexpr auto name = "Bag of mice, by win_chance";
  static constexpr bool acyclic = true;
  static constexpr int each = 1000;
  enum Phase { first, second, jump, first_won, second_won };

  struct State {
    int white = each, black = each;
    Phase phase = first;
  };
  using Move = int;  ///< how many mice are like the one drawn
  static void moves(State s, auto&& play) {
    play(s.white, State{s.white - 1, s.black, std::array{first_won, second_won, first}[s.phase]});
    play(s.black, State{s.white, s.black - 1, Phase((s.phase + 1) % 3)});
  }
  static bool chance_turn(State /*s*/) { return true; }
  static double odds(State from, int alike, State /*to*/) {
    return double(alike) / (from.white + from.black);
  }
  static bool won(State s) { return s.phase == first_won; }
  static bool lost(State s) { return s.phase == second_won || s.white + s.black == 0; }

  std::int64_t ours() const { return std::llround(1e9 * winline::win_chance(*this, {}).chance); }
  static std::int64_t by_hand() {
    std::vector<std::array<double, each + 1>> chance(each + 1);
    for (int white = 1; white <= each; ++white) {
      for (int black = 0; black <= each; ++black) {
        const double all = white + black;
        chance[white][black] = white / all;
        if (black < 2) continue;
        double later = white * chance[white - 1][black - 2];
        if (black > 2) later += (black - 2) * chance[white][black - 3];
        chance[white][black] += black / all * (black - 1) / (all - 1) * later / (all - 2);
      }
    }
    return std::llround(1e9 * chance[each][each]);
  }
};

}  // namespace

void contests() {
  Table table("Contest problems on their plain rules, against loops by hand");
  const auto add = [&]<class... G>(const G&... games) {
    const auto add_one = [&](const auto& game) {
      const auto results = race({[&] { return game.ours(); }, [&] { return game.by_hand(); }});
      table.add(game.name, results[0], results[1]);
    };
    (add_one(games), ...);
  };
  add(Sushi{}, Stones{}, Removal{}, Matching{}, Grouping{}, Mice{});
  table.print();
}

}  // namespace bench
