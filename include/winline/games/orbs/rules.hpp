#pragma once

// A problem, its limits and the judge's input, and then the rules of play.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <winline/games/detail/range.hpp>
#include <winline/io/reader.hpp>

namespace winline::orbs {

enum class Card : std::uint8_t { lightning = 1, frost, storm, focus };

struct Problem {
  std::vector<Card> deck{};  ///< top card first
  int attack = 0;            ///< the monster's, after every turn
};

namespace detail {

using winline::detail::Range;
inline constexpr Range deck_size{"deck size", 1, 16};
inline constexpr Range monster_attack{"monster attack", 0, 1000};
inline constexpr Range card{"card", 1, 4};

inline void validate(const Problem& problem) {
  deck_size.require(std::ssize(problem.deck));
  monster_attack.require(problem.attack);
  for (const Card held : problem.deck) card.require(static_cast<int>(held));
}

}  // namespace detail

/// One case of the judge's input.
inline Problem read_problem(Reader& reader) {
  const int size = detail::deck_size.read(reader);
  Problem problem{.attack = detail::monster_attack.read(reader)};
  for (int i = 0; i < size; ++i) problem.deck.push_back(detail::card.read<Card>(reader));
  return problem;
}

enum class Orb : std::uint8_t { none, lightning, frost };

/// The Defect against a monster that only an endless fight can kill, with no pruning.
struct Rules {
  int attack = 0;

  struct State {
    std::array<Card, 16> cards{};  ///< the hand, then the deck from its top
    std::uint8_t card_count = 0;
    std::uint8_t hand_size = 0;
    std::array<Orb, 3> orbs{};  ///< oldest first; empty slots count as the oldest
    int focus = 0;
    int storm = 0;
    int block = 0;
  };

  struct Move {
    bool ends_turn = false;
    std::uint8_t place = 0;  ///< in the hand, of the card that is played
    Card card{};
  };

  /// Throws `std::invalid_argument` for a problem outside the limits.
  static State start(const Problem& problem) {
    detail::validate(problem);
    State state{.card_count = std::uint8_t(problem.deck.size())};
    std::ranges::copy(problem.deck, state.cards.begin());
    draw(state);
    return state;
  }

  void moves(const State& s, auto&& play) const {
    const auto offer = [&](Move move) {
      State next = s;
      make(next, move);
      play(move, next);
    };
    if (final_block(s) >= attack) offer({.ends_turn = true});
    for (std::uint8_t place = 0; place < s.hand_size; ++place)
      offer({false, place, s.cards[place]});
  }

  /// The damage that a move deals.
  static int gain(State from, Move move, const State& /*to*/) { return make(from, move); }

  /// The block that meets the monster if the turn ends now.
  static int final_block(const State& s) { return s.block + count(s, Orb::frost) * (2 + s.focus); }

 private:
  static int make(State& s, Move move) { return move.ends_turn ? end_turn(s) : play_card(s, move); }

  static int end_turn(State& s) {
    std::rotate(s.cards.begin(), s.cards.begin() + s.hand_size, s.cards.begin() + s.card_count);
    s.block = 0;
    draw(s);
    return count(s, Orb::lightning) * (3 + s.focus);
  }

  static int play_card(State& s, Move move) {
    std::copy(s.cards.begin() + move.place + 1, s.cards.end(), s.cards.begin() + move.place);
    s.cards.back() = {};
    --s.card_count;
    --s.hand_size;
    switch (move.card) {
      case Card::lightning:
        return channel(s, Orb::lightning, 1);
      case Card::frost:
        return channel(s, Orb::frost, 1);
      case Card::storm:
        s.storm += 2;
        return channel(s, Orb::lightning, s.storm - 2);
      case Card::focus:
        s.focus += 2;
        return channel(s, Orb::lightning, s.storm);
    }
    return 0;
  }

  /// Each new orb evokes the oldest. Returns the damage.
  static int channel(State& s, Orb orb, int times) {
    int damage = 0;
    for (; times > 0; --times) {
      if (s.orbs[0] == Orb::lightning) damage += 8 + s.focus;
      if (s.orbs[0] == Orb::frost) s.block += 5 + s.focus;
      s.orbs = {s.orbs[1], s.orbs[2], orb};
    }
    return damage;
  }

  static void draw(State& s) { s.hand_size = std::min<std::uint8_t>(s.card_count, 5); }
  static int count(const State& s, Orb orb) { return int(std::ranges::count(s.orbs, orb)); }
};

}  // namespace winline::orbs
