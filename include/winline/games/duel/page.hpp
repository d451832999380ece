#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/games/detail/page_options.hpp>
#include <winline/games/duel/narration.hpp>
#include <winline/io/html.hpp>

namespace winline::duel {
namespace detail {

struct Shown : Rules {
  static std::string move_name(const State& /*from*/, Move move) { return move_text(move); }

  std::string picture(const State& s) const {
    std::string text = fmt::format("Hero     {}\nFoe      {}", s.hero, s.foe);
    for (std::size_t i = 0; i < skills.size(); ++i) {
      text += fmt::format("\nSkill {}  ready", i + 1);
      if (s.wait[i] > 0) text += " in " + winline::detail::counted(s.wait[i], "round");
    }
    return text;
  }

  static std::string ending_text(const State& s) {
    return won(s) ? fmt::format("The hero is left with {} health.", s.hero)
                  : fmt::format("The foe is left with {} health.", s.foe);
  }
};

inline PageOptions explained(const PageOptions& options, const std::vector<Skill>& skills) {
  std::vector<HelpEntry> help{
      {"",
       "Each round you attack for 1 damage, and may add any skills that are ready. Then the foe "
       "strikes for 1. A skill never takes you below 1 health."}};
  for (const auto& [damage, price, cooldown] : skills) {
    help.push_back({fmt::format("Skill {}", help.size()),
                    fmt::format("Deals {} damage{}, and is ready again after {}.", damage,
                                price > 0 ? fmt::format(" for {} of your health", price) : "",
                                winline::detail::counted(cooldown, "round"))});
  }
  return winline::detail::explained(
      options, "You are the hero. Bring the foe to 0 health before he does the same to you.",
      std::move(help));
}

/// The health that best play leaves the foe. It comes from the period, as a fight may be far too
/// long to search.
struct Shortfalls {
  using Game = Rules;
  struct Scale : winline::detail::PlainScale<std::int64_t> {
    static constexpr winline::detail::Legend legend{
        "shortfall", "", "a win, or the health that the foe keeps against the best play"};

    static winline::detail::Rating rate(std::int64_t left) {
      using winline::detail::Tone;
      return {left == 0 ? "win" : fmt::format("{} short", left),
              left == 0 ? Tone::good : Tone::bad};
    }
  };

  const DamageTable& table;

  std::optional<std::int64_t> value(const Rules::State& s) const {
    const bool is_over = Rules::won(s) || Rules::lost(s);
    return std::max<std::int64_t>(s.foe - (is_over ? 0 : table.most_damage(s.hero, s.wait)), 0);
  }

  std::optional<Step<Rules::State, Rules::Move>> best_move(const Rules::State& s) const {
    const Rules::Move move = table.best_move(s);
    return {{move, table.rules().after(s, move)}};
  }
};

}  // namespace detail

/// The fight as a page. A move's value is a win, or how far the best play after it falls short.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Duel"}) {
  detail::hero_health.require(problem.health);
  detail::foe_health.require(problem.foe_health);
  detail::DamageTable table({detail::validated(problem.skills), problem.policy});
  if (SearchStatus search; !table.cover(problem.health, options.limits, search))
    throw LimitError(search.limit);
  winline::write_html(destination, detail::Shown{table.rules()},
                      {problem.health, problem.foe_health}, detail::Shortfalls{table},
                      detail::explained(options, problem.skills));
}

}  // namespace winline::duel
