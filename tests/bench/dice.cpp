// Games with chance, against Eigen and against tables written by hand.

#include <Eigen/SparseLU>
#include <map>

#include "examples.hpp"
#include "harness.hpp"

namespace yahtzee {
#include "../../examples/yahtzee.cpp"
}

namespace bench {
namespace {

std::int64_t billionths(double chance) { return std::llround(chance * 1e9); }

/// A fair walk on a line or in a square, which wins at one side and loses at the others.
struct Walk {
  int side;
  bool square = false;

  struct State {
    int x, y;
  };
  using Move = int;
  void moves(State s, auto&& play) const {
    for (const int step : {-1, 1}) {
      play(0, State{s.x + step, s.y});
      if (square) play(1, State{s.x, s.y + step});
    }
  }
  static bool chance_turn(State /*s*/) { return true; }
  bool won(State s) const { return s.x == side; }
  bool lost(State s) const { return s.x == 0 || s.y == 0 || s.y == side; }
};

double chance_by_sparse_lu(const Walk& walk, Walk::State start) {
  const int inner = walk.side - 1;
  const auto index = [&](Walk::State s) { return (s.y - 1) * inner + s.x - 1; };
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd wins = Eigen::VectorXd::Zero(inner * inner);
  for (int row = 0; row < inner * inner; ++row) {
    entries.emplace_back(row, row, 1);
    walk.moves({row % inner + 1, row / inner + 1}, [&](int /*move*/, Walk::State next) {
      if (walk.won(next)) wins[row] += 0.25;
      if (!walk.won(next) && !walk.lost(next)) entries.emplace_back(row, index(next), -0.25);
    });
  }
  Eigen::SparseMatrix<double> system(inner * inner, inner * inner);
  system.setFromTriplets(entries.begin(), entries.end());
  const Eigen::VectorXd chances = Eigen::SparseLU<Eigen::SparseMatrix<double>>(system).solve(wins);
  return chances[index(start)];
}

/// Sweeps each pair of scores, for the side to move, until its two chances settle.
double pig_by_sweeps(int goal) {
  std::vector<double> chances(goal * goal);
  std::vector<double> at_stake(goal + 6, 1);
  const auto turn = [&](int mine, int theirs) {
    std::fill(at_stake.begin(), at_stake.end(), 1);
    for (int stake = goal - mine - 1; stake >= 0; --stake) {
      double roll = 1 - chances[theirs * goal + mine];
      for (int face = 2; face <= 6; ++face) roll += at_stake[stake + face];
      at_stake[stake] =
          std::max(roll / 6, stake > 0 ? 1 - chances[theirs * goal + mine + stake] : 0);
    }
    return std::abs(std::exchange(chances[mine * goal + theirs], at_stake[0]) - at_stake[0]);
  };
  for (int sum = 2 * goal - 2; sum >= 0; --sum) {
    for (int mine = std::min(sum, goal - 1); 2 * mine >= sum; --mine) {
      while (turn(mine, sum - mine) + turn(sum - mine, mine) > 1e-13) continue;
    }
  }
  return chances[0];
}

using yahtzee::Yahtzee;
using State = Yahtzee::State;

/// Keeps a value for each state between turns, and works through a turn's 252 rolls and 462 keeps.
class YahtzeeTable {
 public:
  YahtzeeTable() {
    std::map<std::uint32_t, int> places{{0, 0}};
    for (std::size_t i = 0; i < hands_.size(); ++i) {
      for (int face = 0; face < 6 && hands_[i].size() < 5; ++face) {
        const yahtzee::Dice more = hands_[i].with(face, 1);
        if (places.emplace(more.counts, int(hands_.size())).second) hands_.push_back(more);
      }
    }
    for (int keep = 0; keep < keeps; ++keep) {
      std::map<int, double> odds{{keep, 1}};
      for (int dice = hands_[keep].size(); dice < 5; ++dice) {
        std::map<int, double> next;
        for (const auto& [hand, share] : odds) {
          for (int face = 0; face < 6; ++face)
            next[places[hands_[hand].with(face, 1).counts]] += share / 6;
        }
        odds = next;
      }
      outcomes_[keep].assign(odds.begin(), odds.end());
      for (const auto& [roll, share] : odds) keeps_of_[roll].push_back(keep);
    }
  }

  double value(const State& s) {
    double& known = values_[s.filled * 64 + s.upper];
    if (known >= 0 || Yahtzee::won(s)) return std::max(known, 0.0);
    std::array<double, keeps> rolled{};
    std::array<double, keeps> kept{};
    for (int roll = first_roll; roll < keeps; ++roll) {
      const State last{hands_[roll], s.filled, s.upper, 4};
      const auto score = [&](Yahtzee::Move move, const State& next) {
        if (move.act == Yahtzee::Act::score)
          rolled[roll] = std::max(rolled[roll], Yahtzee::gain(last, move, next) + value(next));
      };
      Yahtzee::moves(last, score);
    }
    for (int rerolls = 0;; ++rerolls) {
      for (int keep = 0; keep < (rerolls < 2 ? keeps : 1); ++keep) {
        kept[keep] = 0;
        for (const auto& [roll, odds] : outcomes_[keep]) kept[keep] += odds * rolled[roll];
      }
      if (rerolls == 2) return known = kept[0];
      for (int roll = first_roll; roll < keeps; ++roll) {
        for (const int keep : keeps_of_[roll]) rolled[roll] = std::max(rolled[roll], kept[keep]);
      }
    }
  }

 private:
  static constexpr int keeps = 462, first_roll = 210;

  std::vector<yahtzee::Dice> hands_{{}};  ///< by size
  std::array<std::vector<std::pair<int, double>>, keeps> outcomes_;
  std::array<std::vector<int>, keeps> keeps_of_;
  std::vector<double> values_ = std::vector<double>(64 << 14, -1);
};

}  // namespace

void dice_loops() {
  const auto walk = [](int length) -> Work {
    return [=] { return billionths(winline::win_chance(Walk{length}, {length / 4, 1}).chance); };
  };
  const auto walks = race({walk(100'000), walk(1'000'000)}, 250'000'000);
  fmt::print(
      "\nA fair walk of 10^6 takes {:.2f} s, {:.1f} times the time and {:.1f} times the memory of "
      "10^5.\n",
      walks[1].seconds, walks[1].seconds / walks[0].seconds, walks[1].bytes / walks[0].bytes);

  Table table("win_chance on loops");
  const Walk square{201, true};
  const auto grid = race({[&] { return billionths(winline::win_chance(square, {70, 90}).chance); },
                          [&] { return billionths(chance_by_sparse_lu(square, {70, 90})); }});
  table.add("200 by 200 grid, against Eigen's SparseLU", grid[0], grid[1]);
  const auto pig =
      race({[] { return billionths(winline::win_chance(examples::Pig{100}, {}).chance); },
            [] { return billionths(pig_by_sweeps(100)); },
            [] { return billionths(winline::win_chance(examples::FairPig{{100}}, {}).chance); }},
           530'592'725);
  table.add("Pig to 100, against sweeps by hand", pig[0], pig[1]);
  table.add("the same with sides_swapped", pig[2], pig[1]);
  table.print();
}

void passing_states() {
  const auto places = [](double score) { return std::llround(score * 1e4); };
  const Measure ours =
      measure([&] { return places(winline::expected_gain(Yahtzee{}, {}, {.threads = 2}).gain); });
  const Measure table = measure([&] { return places(YahtzeeTable().value({})); });
  if (ours.answer != 2'545'896 || table.answer != ours.answer) {
    throw std::runtime_error(fmt::format("Yahtzee gave {} and {}", ours.answer, table.answer));
  }
  fmt::print(
      "\nYahtzee takes {:.1f} s on two threads and {:.0f} MiB, {:.1f} times as long as a table by "
      "hand.\n",
      ours.seconds, ours.bytes / (1 << 20), ours.seconds / table.seconds);
}

}  // namespace bench
