#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <winline/games/detail/allowance.hpp>
#include <winline/games/duel/rules.hpp>
#include <winline/search/best_score.hpp>

namespace winline::duel::detail {

using Wait = decltype(Rules::State::wait);

/// The fight against a foe who never falls, so that a state's score is the most damage from it.
/// A state with a foe of 0 is an extra root. It leads to every fight that the hero can have with at
/// most its health, so that one search solves them all.
struct Endurance {
  using State = Rules::State;
  using Move = Rules::Move;
  static constexpr bool acyclic = true;  ///< each turn costs the hero health
  Rules rules;
  std::vector<Wait> waits;

  static State fight(std::int64_t hero, const Wait& wait) { return {hero, infinity, wait}; }
  static bool lost(const State& s) { return Rules::lost(s); }

  void moves(const State& s, auto&& play) const {
    if (s.foe != 0) {
      return rules.moves(
          s, [&](Move move, const State& next) { play(move, fight(next.hero, next.wait)); });
    }
    play(Move{}, State{s.hero - 1});
    for (const Wait& wait : waits) play(Move{}, fight(s.hero, wait));
  }

  std::int64_t gain(const State& from, Move move, const State& /*to*/) const {
    return from.foe == 0 ? 0 : from.foe - rules.after(from, move).foe;
  }
};

/// The cooldowns that can come up: any combination, or under the greedy policy those of its cycle.
inline std::vector<Wait> all_waits(const Rules& rules) {
  std::vector<Wait> waits{Wait{}};
  if (rules.policy == Policy::greedy) {
    do {
      rules.moves({1, 1, waits.back()},
                  [&](auto /*move*/, const auto& next) { waits.push_back(next.wait); });
    } while (waits.back() != Wait{});
    waits.pop_back();
    return waits;
  }
  for (std::size_t i = 0; i < rules.skills.size(); ++i) {
    const std::size_t known = waits.size();
    for (int turns = 1; turns < rules.skills[i].cooldown; ++turns) {
      for (std::size_t j = 0; j < known; ++j) {
        waits.push_back(waits[j]);
        waits.back()[i] = std::uint8_t(turns);
      }
    }
  }
  return waits;
}

/// The most damage for every health and cooldown, searched as far as it takes to prove a period.
class DamageTable {
 public:
  explicit DamageTable(Rules rules)
      : rules_(std::move(rules)), waits_(all_waits(rules_)), solver_({rules_, waits_}) {
    for (const Skill& skill : rules_.skills) dearest_turn_ += skill.price;
  }

  const Rules& rules() const { return rules_; }

  /// Searches until it can answer for `health`. False if a limit came first.
  bool cover(std::int64_t health, const Options& options, SearchStatus& total) {
    if (period_ || health <= solved_) return true;
    winline::detail::Allowance allowance(options);
    while (!period_ && solved_ < health) {
      const std::int64_t next = 2 * solved_ + 16;
      if (!allowance.book(total, solver_.solve({next}, allowance.options()))) return false;
      solved_ = next;
      for (std::int64_t length = 1; !period_ && length <= solved_ / 2; ++length)
        period_ = prove_period(length);
    }
    return true;
  }

  /// From this health on, a health and its `phase` have the same best moves.
  std::int64_t periodic_from() const { return period_ ? period_->first + dearest_turn_ : infinity; }

  std::int64_t phase(std::int64_t health) const {
    if (!period_ || health < periodic_from()) return health;
    return periodic_from() + (health - periodic_from()) % period_->length;
  }

  /// `infinity` if it is that much or more.
  std::int64_t most_damage(std::int64_t health, const Wait& wait = {}) const {
    const std::int64_t direct = searched(phase(health), wait);
    if (!period_) return direct;
    const std::int64_t periods = (health - phase(health)) / period_->length;
    return periods > (infinity - direct) / period_->damage ? infinity
                                                           : direct + periods * period_->damage;
  }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): `cover` has solved these states
  Rules::Move best_move(const Rules::State& s) const {
    return solver_.best_move(Endurance::fight(phase(s.hero), s.wait))->move;
  }

 private:
  std::int64_t searched(std::int64_t health, const Wait& wait) const {
    return *solver_.value(Endurance::fight(health, wait));
  }
  // NOLINTEND(bugprone-unchecked-optional-access)

  /// From `first` health on, `length` more health means `damage` more damage, whatever the
  /// cooldowns.
  struct Period {
    std::int64_t first, length, damage;
  };

  /// A state's value depends only on those with up to one turn's cost less health. So values that
  /// repeat, shifted by one constant, over that much health go on repeating for ever.
  std::optional<Period> prove_period(std::int64_t length) const {
    const std::int64_t top = solved_ - length;
    const std::int64_t damage = searched(solved_, {}) - searched(top, {});
    const auto repeats = [&](std::int64_t health) {
      return std::ranges::all_of(waits_, [&](const Wait& wait) {
        return searched(health + length, wait) == searched(health, wait) + damage;
      });
    };
    std::int64_t first = top + 1;
    while (first > 1 && repeats(first - 1)) --first;
    if (top + 1 - first < dearest_turn_) return std::nullopt;
    return Period{first, length, damage};
  }

  Rules rules_;
  std::int64_t dearest_turn_ = 1;  ///< the most health that a round can cost
  std::vector<Wait> waits_;
  ScoreSolver<Endurance> solver_;
  std::int64_t solved_ = 0;
  std::optional<Period> period_;
};

}  // namespace winline::duel::detail
