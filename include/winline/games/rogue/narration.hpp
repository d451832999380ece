#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <winline/games/explanation.hpp>
#include <winline/games/rogue.hpp>
#include <winline/io/dot.hpp>

namespace winline::rogue {
namespace detail {

using Action = Rules::Action;

inline const char* name_of(Card played) {
  constexpr std::array names = {"Southsea Deckhand",      "Preparation", "Deadly Poison",
                                "Blade Flurry",           "Eviscerate",  "Sap",
                                "Tinker's Sharpsword Oil"};
  return names.at(std::size_t(played) - 1);
}

inline std::string move_text(const Rules::Move& move) {
  const std::string target =
      move.target == Rules::face ? "the enemy hero" : fmt::format("taunt {}", move.target + 1);
  switch (move.action) {
    case Action::hero_power:
      return "Hero power: equip the dagger";
    case Action::hero_attack:
      return "Hero attacks " + target;
    case Action::deckhand_attack:
      return fmt::format("Deckhand {} attacks {}", move.deckhand + 1, target);
    case Action::oil_lands:
      return fmt::format("Oil lands on Deckhand {}", move.deckhand + 1);
    case Action::play_card:
      break;
  }
  const bool aimed = move.card == Card::eviscerate || move.card == Card::sap;
  return name_of(move.card) + (aimed ? " on " + target : "");
}

inline std::string taunts_text(const Rules::State& s, const char* separator) {
  std::vector<std::string> taunts;
  for (std::size_t i = 0; i < Rules::board_size; ++i) {
    const Minion& taunt = s.taunts[i];
    if (taunt.health > 0)
      taunts.push_back(fmt::format("{}:{}/{}", i + 1, taunt.attack, taunt.health));
  }
  return taunts.empty() ? "" : fmt::format("{}taunts {}", separator, fmt::join(taunts, " "));
}

inline std::string state_text(const Rules::State& s) {
  return fmt::format("mana {:>2}  dagger {:>2}  you {:>2}  enemy {:>2}{}", s.mana, s.dagger,
                     s.health, s.enemy_health, taunts_text(s, "  "));
}

/// Tells how `damage` is certain, with a branch wherever Oil's target changes the position.
class Narrator {
 public:
  Narrator(const Problem& problem, int damage, Options options)
      : solver_(Pruned{}),
        options_(std::move(options)),
        spare_health_(problem.enemy_health - damage) {}

  Explanation tell(Rules::State state) {
    state.enemy_health -= spare_health_;
    const Result<Pruned> proof = solver_.solve(state, options_);
    follow(state, 1, "  ");
    return {proof.limit, std::move(text_)};
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): at most as deep as there are Oils in a hand
  void follow(Rules::State state, int number, const std::string& indent) {
    while (const auto step = solver_.best_move(state)) {
      const Line<Rules> branches = distinct_outcomes(state);
      if (branches.size() > 1) {
        for (const auto& [move, next] : branches) {
          text_ += fmt::format("{}If {}{}:\n", indent, move_text(move),
                               has_twins(state, next) ? " or one like it" : "");
          follow(next, number, indent + "  ");
        }
        return;
      }
      state = step->state;
      Rules::State shown = state;
      shown.enemy_health += spare_health_;
      const std::string told = move_text(step->move) + (branches.empty() ? "" : ", say");
      text_ += fmt::format("{:<44}{}\n", fmt::format("{}{:>2}. {}", indent, number++, told),
                           state_text(shown));
    }
  }

  static bool alike(const Rules::State& a, const Rules::State& b) {
    return winline::detail::pack(Pruned::key(a)) == winline::detail::pack(Pruned::key(b));
  }

  static bool has_twins(const Rules::State& state, const Rules::State& outcome) {
    int count = 0;
    Rules::moves(state, [&](Rules::Move /*move*/, const Rules::State& next) {
      count += alike(next, outcome) ? 1 : 0;
    });
    return count > 1;
  }

  static Line<Rules> distinct_outcomes(const Rules::State& state) {
    Line<Rules> outcomes;
    if (!state.oil_in_the_air) return outcomes;
    Rules::moves(state, [&](Rules::Move move, const Rules::State& next) {
      const auto is_twin = [&](const auto& outcome) { return alike(outcome.state, next); };
      if (std::ranges::none_of(outcomes, is_twin)) outcomes.push_back({move, next});
    });
    return outcomes;
  }

  WinSolver<Pruned> solver_;
  Options options_;
  int spare_health_;
  std::string text_;
};

}  // namespace detail

/// The way to lethal as a player would tell it, or how close the best play comes.
inline Explanation explain(const Problem& problem, const Options& options = {}) {
  const Rules::State start = Rules::start(problem);
  const ScoreResult<Rules> most = most_damage(problem, options);
  if (!most.finished())
    return {most.limit, fmt::format("At most {} damage is certain.\n", most.bound)};
  const int damage = std::min<int>(int(most.score), problem.enemy_health);
  std::string text = fmt::format("Lethal: {} damage.\n", problem.enemy_health);
  if (damage < problem.enemy_health) {
    text = fmt::format("No certain lethal: the best play deals {} damage, {} short.\n", damage,
                       problem.enemy_health - damage);
    const LethalChance luck = best_chance(problem, options);
    if (luck.verdict == Verdict::unknown) return {luck.limit, text};
    if (luck.chance > 0) {
      text += fmt::format("A play that trusts to Oil has lethal with a chance of {:.6f}.\n",
                          luck.chance);
    }
  }
  if (damage == 0) return {Limit::none, text};
  text += fmt::format("{:<44}{}\n", "      Start", detail::state_text(start));
  const Explanation line = detail::Narrator(problem, damage, options).tell(start);
  return {line.limit, text + line.text};
}

/// What the search sees, as a Graphviz graph. Grey states are those that the bound rules out.
inline std::string to_dot(const Problem& problem, const Result<Rules>& result) {
  const auto label = [](const Rules::State& s) {
    return fmt::format("enemy {}  mana {}  dagger {}{}", s.enemy_health, s.mana, s.dagger,
                       detail::taunts_text(s, "\n"));
  };
  return winline::to_dot(detail::Pruned{}, Rules::start(problem), result.line,
                         {.state_label = label, .move_label = detail::move_text});
}

}  // namespace winline::rogue
