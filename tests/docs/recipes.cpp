#include <algorithm>
#include <bit>
#include <vector>

#include <winline/cards.hpp>
#include <winline/io/format.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/solve.hpp>

// Two players take a coin from either end of a row in turn. The score is the first one's lead.
struct Coins {
  std::vector<int> row;
  struct State {
    int first, last;
    bool second = false;
  };
  using Move = int;  // the coin's value

  void moves(State s, auto&& play) const {
    if (s.first <= s.last) play(row[s.first], {s.first + 1, s.last, !s.second});
    if (s.first < s.last) play(row[s.last], {s.first, s.last - 1, !s.second});
  }
  bool opponent_turn(State s) const { return s.second; }
  int gain(State from, int coin, State /*to*/) const { return from.second ? -coin : coin; }
};

void an_interval_game() {
  const Coins coins{{4, 9, 1, 2, 7, 3}};
  const auto best = winline::solve(coins, {0, 5});
  fmt::print("the first player leads by {}, and takes {} first\n", best.score, best.line[0].move);

  winline::MinimaxSolver solver(coins);
  for (const auto& value : solver.evaluate_moves({0, 5}).moves)
    fmt::print("taking {} scores {}\n", value.move, value.score);
}

// Give each worker a different job, for the most profit.
struct Jobs {
  std::vector<std::vector<int>> profit;  // by worker and job
  using State = unsigned;                // a bit for each job that is taken
  using Move = int;                      // the next worker's job

  void moves(State taken, auto&& play) const {
    for (int job = 0; job < int(profit.size()); ++job) {
      if ((taken >> job & 1) == 0) play(job, taken | 1U << job);
    }
  }
  int gain(State from, int job, State /*to*/) const { return profit[std::popcount(from)][job]; }
  int key_count() const { return 1 << profit.size(); }
};

void a_bitmask_dp() {
  const Jobs jobs{{{7, 5, 1}, {8, 3, 2}, {6, 4, 4}}};
  fmt::print("profit {}\n", winline::solve(jobs, 0).score);
}

// Fly from city 0 to the last city, on as many flights as possible.
struct Flights {
  std::vector<std::vector<int>> from;  // the cities that each one has a flight to
  using State = int;
  using Move = int;

  void moves(int city, auto&& play) const {
    for (const int next : from[city]) play(next, next);
  }
  bool won(int city) const { return city + 1 == int(from.size()); }
  int gain(int /*from*/, int /*move*/, int /*to*/) const { return 1; }
};

void a_longest_route() {
  const Flights flights{{{1, 2, 4}, {4}, {1, 3}, {}, {}}};
  fmt::print("{} flights\n", winline::solve(flights, 0).score);
}

// Turn over cards for as long as you like. A red one pays 1, and a black one costs 1.
struct RedAndBlack {
  enum class Move { red, black, draw, stop };
  struct State {
    winline::Pile<Move, 2> deck;
    bool is_drawing = false;
  };

  void moves(const State& s, auto&& play) const {
    if (s.is_drawing) {
      s.deck.each_kind([&](Move card, int count) {
        State next{s.deck};
        next.deck.remove(card);
        play(card, next, count);
      });
    } else if (!s.deck.empty()) {
      play(Move::draw, {s.deck, true});
      play(Move::stop, State{});
    }
  }
  bool chance_turn(const State& s) const { return s.is_drawing; }
  int gain(const State& /*from*/, Move move, const State& /*to*/) const {
    return move == Move::red ? 1 : move == Move::black ? -1 : 0;
  }
};

void a_deck() {
  const RedAndBlack::State full{.deck = {26, 26}};
  fmt::print("worth {:.4f}\n", winline::solve(RedAndBlack{}, full).gain);
}

// Put out a ring of 16 lights. Pressing one also flips its two neighbours.
struct Ring {
  using State = unsigned;
  using Move = int;

  static State turned(State lit, int by) { return (lit << by | lit >> (16 - by)) & 0xFFFF; }
  void moves(State lit, auto&& play) const {
    for (int light = 0; light < 16; ++light) play(light, lit ^ turned(7, light));
  }
  bool won(State lit) const { return lit == 0; }
};

struct TurningRing : Ring {
  State key(State lit) const {
    State least = lit;
    for (int by = 1; by < 16; ++by) least = std::min(least, turned(lit, by));
    return least;
  }
};

void a_symmetry() {
  const auto plain = winline::solve(Ring{}, 0xFFFF);
  const auto merged = winline::solve(TurningRing{}, 0xFFFF);
  fmt::print("{} presses, from {} states in place of {}\n", merged.cost, merged.stats.states,
             plain.stats.states);
}

int main() {
  an_interval_game();
  a_bitmask_dp();
  a_longest_route();
  a_deck();
  a_symmetry();
}
