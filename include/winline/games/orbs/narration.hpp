#pragma once

#include <array>
#include <cstddef>
#include <string>

#include <fmt/format.h>

#include <winline/games/explanation.hpp>
#include <winline/games/orbs.hpp>
#include <winline/io/dot.hpp>

namespace winline::orbs {
namespace detail {

inline const char* name_of(Card played) {
  return std::array{"Lightning", "Frost", "Storm", "Focus"}.at(std::size_t(played) - 1);
}

inline std::string move_text(const Rules::Move& move) {
  return move.ends_turn ? "End the turn"
                        : fmt::format("Play {} (card {})", name_of(move.card), move.place + 1);
}

inline std::string hand_text(const Rules::State& s) {
  std::string text = s.hand_size == 0 ? "no cards" : "";
  for (std::size_t i = 0; i < s.hand_size; ++i)
    text += fmt::format("{}{}", i == 0 ? "" : ", ", name_of(s.cards[i]));
  return text;
}

inline std::string state_text(const Rules::State& s) {
  const auto letter = [&](std::size_t slot) {
    return std::array{'-', 'L', 'F'}.at(std::size_t(s.orbs[slot]));
  };
  return fmt::format("orbs {}{}{}  focus {:>2}  storm {:>2}  block {:>2}", letter(0), letter(1),
                     letter(2), s.focus, s.storm, s.block);
}

/// The rules, with or without their pruning, as a page or a graph shows them.
template <class Base>
struct Drawn : Base {
  static std::string move_name(const Rules::State& /*from*/, const Rules::Move& move) {
    return move_text(move);
  }

  std::string picture(const Rules::State& s) const {
    const auto cards = [&](int first, int last) {
      std::string text = first == last ? "empty" : "";
      for (int i = first; i < last; ++i) {
        text += i == first ? "" : (i - first) % 3 == 0 ? ",\n       " : ", ";
        text += name_of(s.cards[std::size_t(i)]);
      }
      return text;
    };
    const auto orb = [&](std::size_t slot) {
      return std::array{"-", "Lightning", "Frost"}.at(std::size_t(s.orbs[slot]));
    };
    return fmt::format(
        "Hand   {}\nDeck   {}\nOrbs   {}, {}, {}\nFocus  {}\nStorm  {}\nBlock  {} against {}",
        cards(0, s.hand_size), cards(s.hand_size, s.card_count), orb(0), orb(1), orb(2), s.focus,
        s.storm, Rules::final_block(s), this->attack);
  }
};

inline std::string tell(const Problem& problem, const LoopResult<Rules>& win) {
  std::string text;
  Rules::State state = Rules::start(problem);
  int turn = 0;
  bool new_turn = true;
  const auto tell_part = [&](const Line<Rules>& line) {
    for (const auto& [move, next] : line) {
      if (new_turn) text += fmt::format("  Turn {}, holding {}\n", ++turn, hand_text(state));
      const int damage = Rules::gain(state, move, next);
      const std::string after =
          move.ends_turn
              ? fmt::format("block {} against {}", Rules::final_block(state), problem.attack)
              : state_text(next);
      text += fmt::format("    {:<26}{}{}\n", move_text(move), after,
                          damage > 0 ? fmt::format("  deals {}", damage) : "");
      new_turn = move.ends_turn;
      state = next;
    }
  };
  tell_part(win.line);
  text += fmt::format("  Then for ever, dealing {} each time round:\n", win.gain);
  tell_part(win.loop);
  return text;
}

}  // namespace detail

/// The winning lead-in and loop as a player would tell them, or the highest attack that the deck
/// beats.
inline Explanation explain(const Problem& problem, const Options& options = {}) {
  const LoopResult<Rules> result = solve(problem, options);
  if (result.verdict == Verdict::unknown) return {result.limit, ""};
  if (result.verdict == Verdict::win)
    return {Limit::none, "A loop deals damage for ever.\n" + detail::tell(problem, result)};
  const HighestAttack best = highest_attack(problem.deck, options);
  if (best.verdict == Verdict::unknown) return {best.limit, ""};
  if (best.verdict == Verdict::no_win)
    return {Limit::none, "No loop deals damage, even against an attack of 0.\n"};
  return {Limit::none, fmt::format("No loop survives an attack of {}. The best play beats {}:\n{}",
                                   problem.attack, best.attack,
                                   detail::tell({problem.deck, best.attack}, best))};
}

/// What the search sees, with the lead-in and the loop, as a Graphviz graph.
inline std::string to_dot(const Problem& problem, const LoopResult<Rules>& result) {
  Line<Rules> line = result.line;
  line.insert(line.end(), result.loop.begin(), result.loop.end());
  return winline::to_dot(detail::Drawn<detail::Pruned>{{{problem.attack}}}, Rules::start(problem),
                         line);
}

}  // namespace winline::orbs
