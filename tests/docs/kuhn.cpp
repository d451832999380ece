#include <string>
#include <vector>

#include <winline/io/format.hpp>
#include <winline/io/strategy.hpp>
#include <winline/solve.hpp>

struct Kuhn {
  struct State {
    std::string cards;  // the player's, then the opponent's
    std::string moves;  // p for a pass, b for a bet
  };
  using Move = std::string;

  void moves(const State& s, auto&& play) const {
    if (chance_turn(s)) {
      for (const char* deal : {"JQ", "JK", "QJ", "QK", "KJ", "KQ"}) play(deal, {deal, ""});
    } else if (!is_over(s)) {
      const bool faces_bet = s.moves.ends_with('b');
      play(faces_bet ? "fold" : "check", {s.cards, s.moves + 'p'});
      play(faces_bet ? "call" : "bet", {s.cards, s.moves + 'b'});
    }
  }
  bool is_over(const State& s) const { return s.moves.size() >= 2 && s.moves != "pb"; }
  bool chance_turn(const State& s) const { return s.cards.empty(); }
  bool opponent_turn(const State& s) const { return s.moves.size() == 1; }

  int gain(const State& /*from*/, const Move& move, const State& to) const {
    if (!is_over(to)) return 0;
    if (move == "fold") return to.moves == "bp" ? 1 : -1;
    const bool is_higher = to.cards[0] == 'K' || to.cards[1] == 'J';
    return (is_higher ? 1 : -1) * (move == "call" ? 2 : 1);
  }

  auto view(const State& s) const {
    const std::string card(1, s.cards[opponent_turn(s) ? 1 : 0]);
    return s.moves.empty() ? card : card + " after " + s.moves;
  }
};

// Both sides show one or two fingers. The player wins the sum if it is odd, and else loses it.
struct Fingers {
  struct State {
    int rounds_left;
    int shown = 0;  // by the player, in this round
  };
  using Move = int;

  void moves(State s, auto&& play) const {
    for (int fingers = 1; fingers <= 2 && s.rounds_left > 0; ++fingers)
      play(fingers, s.shown == 0 ? State{s.rounds_left, fingers} : State{s.rounds_left - 1});
  }
  bool opponent_turn(State s) const { return s.shown != 0; }
  int gain(State from, int fingers, State /*to*/) const {
    const int sum = from.shown + fingers;
    return from.shown == 0 ? 0 : sum % 2 == 1 ? sum : -sum;
  }
  auto view(State s) const { return s.rounds_left; }
  bool common_knowledge(State s) const { return s.shown == 0; }
};

int main() {
  const auto mix = winline::solve(Kuhn{}, {});
  fmt::print("The player gains {:.6f} a hand.\n{}", mix.gain, winline::strategy_table(mix));

  const auto honest = [](const Kuhn::State& s) {
    return s.cards[0] == 'K' ? std::vector{0.0, 1.0} : std::vector{1.0, 0.0};
  };
  const auto test = winline::best_reply(Kuhn{}, {}, winline::StrategyOf::player, honest);
  fmt::print("Honesty gains {:.6f}. With a jack after a check, the reply bets with odds {}.\n",
             test.gain, test.strategy({"QJ", "p"})[1]);

  fmt::print("{:.6f}\n", winline::solve(Fingers{}, {1200}).gain);
}
