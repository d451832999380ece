// expected_gain, with passing states: of a billion states, only those between turns are kept.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <winline/search/threads.hpp>
#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

/// The boxes after the six upper ones.
enum Box {
  three_alike = 6,
  four_alike,
  full_house,
  small_straight,
  large_straight,
  chance,
  yahtzee
};

/// Up to five dice, as three bits for how many show each face from 0 to 5.
struct Dice {
  std::uint32_t counts = 0;

  int showing(int face) const { return int(counts >> 3 * face & 7); }
  int size() const { return int(counts % 7); }
  Dice with(int face, int more) const { return {counts + (std::uint32_t(more) << 3 * face)}; }
  bool are_all_alike() const { return counts == 5U << std::countr_zero(counts); }

  int points(int box, bool joker) const {
    if (box < 6) return (box + 1) * showing(box);
    int sum = 0;
    int most = 0;
    unsigned faces = 0;
    for (int face = 0; face < 6; ++face) {
      sum += (face + 1) * showing(face);
      most = std::max(most, showing(face));
      faces |= unsigned{showing(face) > 0} << face;
    }
    const unsigned runs_of_four = faces & faces >> 1 & faces >> 2 & faces >> 3;
    switch (box) {
      case three_alike:
        return most >= 3 ? sum : 0;
      case four_alike:
        return most >= 4 ? sum : 0;
      case full_house:
        return joker || (most == 3 && std::popcount(faces) == 2) ? 25 : 0;
      case small_straight:
        return joker || runs_of_four != 0 ? 30 : 0;
      case large_straight:
        return joker || (runs_of_four & faces >> 4) != 0 ? 40 : 0;
      case chance:
        return sum;
      default:
        return most == 5 ? 50 : 0;
    }
  }
};

/// Dice are rolled, and picked up, one at a time, which keeps the moves of each state few.
struct Yahtzee {
  static constexpr winline::ThreadSafe thread_safe{};

  struct State {
    Dice dice;                 ///< on the table
    std::uint16_t filled = 0;  ///< a bit for each box, and one more if the Yahtzee box holds 50
    std::uint8_t upper = 0;    ///< the upper boxes' sum, up to 63
    std::uint8_t phase = 0;    ///< rolling in 0, 2 and 4, picking up in 1 and 3
  };
  enum class Act { roll, pick_up, keep, score };
  struct Move {
    Act act;
    int what;  ///< a face from 1 to 6, or a box
  };

  static void moves(const State& s, auto&& play) {
    const auto with = [&](Dice dice, int phase) {
      return State{dice, s.filled, s.upper, std::uint8_t(phase)};
    };
    if (chance_turn(s)) {
      const int phase = s.dice.size() == 4 && s.phase < 4 ? s.phase + 1 : s.phase;
      for (int face = 0; face < 6; ++face)
        play({Act::roll, face + 1}, with(s.dice.with(face, 1), phase));
    } else if (s.phase < 4) {
      play({Act::keep, 0}, with(s.dice, s.dice.size() == 5 ? 4 : s.phase + 1));
      for (int face = 0; face < 6; ++face) {
        if (s.dice.showing(face) > 0)
          play({Act::pick_up, face + 1}, with(s.dice.with(face, -1), s.phase));
      }
    } else {
      for (int box = 0; box <= yahtzee; ++box) {
        if (!is_filled(s, box)) play({Act::score, box}, scored(s, box));
      }
    }
  }

  static bool chance_turn(const State& s) { return s.phase % 2 == 0 && s.dice.size() < 5; }
  static bool won(const State& s) { return (s.filled & 0x1FFF) == 0x1FFF; }
  static bool passing(const State& s) { return s.phase > 0 || s.dice.counts != 0; }

  static int gain(const State& from, Move move, const State& to) {
    if (move.act != Act::score) return 0;
    const bool alike = from.dice.are_all_alike();
    const bool joker = alike && is_filled(from, yahtzee) &&
                       is_filled(from, std::countr_zero(from.dice.counts) / 3);
    const int bonuses = (from.upper < 63 && to.upper == 63 ? 35 : 0) +
                        (alike && is_filled(from, yahtzee + 1) ? 100 : 0);
    return from.dice.points(move.what, joker) + bonuses;
  }

 private:
  static bool is_filled(const State& s, int box) { return (s.filled >> box & 1) != 0; }

  static State scored(const State& s, int box) {
    const int boxes = box == yahtzee && s.dice.are_all_alike() ? 3 << box : 1 << box;
    const int filled = s.filled | boxes;
    const int upper = std::min(s.upper + (box < 6 ? s.dice.points(box, false) : 0), 63);
    int within_reach = upper;
    for (int face = 0; face < 6; ++face)
      within_reach += (filled >> face & 1) == 0 ? 5 * (face + 1) : 0;
    // Once the bonus is out of reach, the sum no longer matters.
    return {{}, std::uint16_t(filled), std::uint8_t(within_reach < 63 ? 0 : upper)};
  }
};

constexpr auto help = R"(
The best expected score of solitaire Yahtzee, with both bonuses and jokers. It takes a minute or two.

Input: none.)";

void answer(examples::Judge& judge) {
  const auto result =
      judge.ask([](auto& options) { return winline::solve(Yahtzee{}, {}, options); });
  fmt::print("{:.4f}\n", result.gain);
  if (judge.flags().explain) fmt::print("{}\n", result);
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "yahtzee", .text = help, .explain = true, .threads = true, .input = false}, answer);
}
