#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/portfolio.hpp>
#include <winline/search/detail/alpha_beta/short_wins.hpp>
#include <winline/search/detail/questions/win.hpp>

namespace winline::detail {

/// Decides whether the player can force a win, by a `Portfolio` whose memo answers `Ask`.
template <class G, class Ask = WinQuestion<G>>
class ProofEngine {
 public:
  using Aim = ForWin<G>;

  explicit ProofEngine(const G& rules) : game(rules), memo(rules), table(memo.meter) {}

  /// Bounds on the score of `ForWin` that tell the verdict, unless the memo has solved the start.
  /// If it is to be `exact`, they also tell the fewest moves of a win.
  Interval prove(const State<G>& start, Budget& budget, bool exact = false) {
    if (std::exchange(is_new_, false)) detail::check_equality(game, start, budget);
    table.renew(ample_table_bytes(budget));
    Interval bounds = known(start);
    const auto is_done = [&](bool exactly) {
      budget.stats().lower = -bounds.high;
      budget.stats().upper = -bounds.low;
      return exactly ? bounds.is_exact() : bounds.decides(Aim::any_win);
    };
    budget.tick();
    if (is_done(exact) || memo.value_of(start)) return bounds;

    Portfolio<Aim, Rationed<Ask>> portfolio(memo, table, tuner_, start, budget);
    std::optional<ShortWins<Aim>> short_wins;
    const auto run = [&](const std::optional<Test<G>>& test) {
      std::int64_t credit = 0;
      const auto deepen = [&](std::int64_t turn, bool is_needed) {
        if (!short_wins) short_wins.emplace(game, table, tuner_for_short_wins, budget);
        credit += is_needed ? turn : turn / share_beside_full_search;
        while (credit > 0 && !is_done(!test)) short_wins->step(start, bounds, credit);
        return is_done(!test) ? Bound(bounds.verdict(Aim::any_win)) : Bound();
      };
      if (is_done(!test)) return;
      const std::int64_t bound = portfolio.run(test, deepen, [&] { short_wins.reset(); });
      bounds.narrow(proved_by(bound, Aim::any_win));
      short_wins.reset();
    };
    try {
      run(Test<G>{start, Aim::any_win});
      if (exact) run(std::nullopt);
    } catch (const SolvedByMemo&) {  // NOLINT(bugprone-empty-catch): it has the answer
    }
    is_done(exact);
    return bounds;
  }

  Interval known(const State<G>& state) const {
    return detail::known_bounds<Aim>(game, table, state);
  }

  const G& game;
  Memo<G, Rationed<Ask>> memo;
  Transpositions<Identity<G>> table;
  OrderTuner tuner_for_short_wins;

 private:
  /// A search for any win may overlook a short one for ever, so this gets some time in any case.
  static constexpr std::int64_t share_beside_full_search = 16;

  OrderTuner tuner_;
  bool is_new_ = true;
};

}  // namespace winline::detail
