#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/expedition.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/questions/win.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

/// The question of `find_win`, for a memo that takes turns with another search.
template <class G>
struct RationedWinQuestion : WinQuestion<G> {
  struct TurnIsOver {};

  RationedWinQuestion(const G& game, Meter& meter) : WinQuestion<G>(game, meter) {}

  /// The walk calls this for each state that it enters.
  void count_entry() {
    if (--ration < 0) throw TurnIsOver{};
  }

  std::int64_t ration = infinity;  ///< in expansions
};

/// Decides whether the player can force a win. Two searches take ever longer turns:
/// - One looks for any win, and can prove that there is none. It is an `Expedition` until that
///   gives up on very long lines or tangled cycles, and from then on the memo.
/// - The other looks for a win within 1, 2, 3, ... moves, which the first may overlook for ever.
template <class G>
class ProofEngine {
 public:
  using Aim = ForWin<G>;

  explicit ProofEngine(const G& rules) : game(rules), memo(rules), table(memo.meter) {}

  /// Bounds on the score of `ForWin` that tell the verdict, unless the memo has it.
  Interval prove(const State<G>& start, Budget& budget) {
    if (!table.is_open()) detail::check_equality(game, start, budget);
    table.renew(ample_table_bytes(budget));
    if constexpr (UsesThreads<G>) {
      try {
        if (budget.options().threads > 1) return take_turns<Party<Aim>>(start, budget);
      } catch (const Stopped&) {
        throw;
      } catch (...) {
        // Threads look where one would not. Only one can tell whether an error matters.
        if (budget.stats().threads == 1) throw;
      }
    }
    return take_turns<Alone<Aim>>(start, budget);
  }

  /// What the rules and the table say, without a search.
  Interval known(const State<G>& state) const {
    Interval bounds = Aim::bounds(game, state);
    if (bounds.is_exact()) return bounds;
    const Identity<G> key = identity_of(game, state);
    bounds.narrow(table.find(key, hash_of(key)).bounds);
    return bounds;
  }

  /// False if its ration runs out first.
  bool ask_memo(const State<G>& start, std::int64_t ration, Budget& budget) {
    memo.question.ration = ration;
    try {
      memo.search(start, budget);
    } catch (const typename RationedWinQuestion<G>::TurnIsOver&) {
      return false;
    }
    return true;
  }

  const G& game;
  Memo<G, RationedWinQuestion<G>> memo;
  Transpositions<Identity<G>> table;
  Coach coach;
  Coach coach_for_short_wins;

 private:
  static constexpr std::int64_t first_turn = 1024;  ///< in expansions
  /// What the search for short wins gets: little while the other does well.
  static constexpr std::int64_t parts_beside_scout = 16;
  static constexpr std::int64_t parts_beside_memo = 2;
  /// Once the memo is out of memory, it gets as long as this many of its turns.
  static constexpr std::int64_t last_turns = 8;

  /// The search for short wins.
  template <class Company>
  class Deepener {
   public:
    Deepener(ProofEngine& engine, const State<G>& start, Budget& budget)
        : search_(engine.game, engine.table, engine.coach_for_short_wins, budget),
          start_(start),
          stats_(budget.stats()) {}

    /// Narrows the bounds, for about this many expansions.
    void advance(Interval& bounds, std::int64_t expansions) {
      credit_ += expansions;
      try {
        while (!bounds.decides(Aim::any_win) && -bounds.high < longest_) {
          if (target_ == 0) search_.begin({start_, target_ = bounds.high});
          const Bound bound = search_.advance(credit_);
          if (!bound) return;
          bounds.narrow(proved_by(*bound, std::exchange(target_, 0)));
          stats_.lower = -bounds.high;
        }
      } catch (const BeyondAlphaBeta&) {
        longest_ = 0;
      }
    }

    void restart() { target_ = 0; }

   private:
    Expedition<Aim, Company> search_;
    const State<G>& start_;
    Stats& stats_;
    std::int64_t target_ = 0;  ///< of the test under way
    std::int64_t credit_ = 0;
    std::int64_t longest_ = longest_scouted;
  };

  template <class Company>
  Interval take_turns(const State<G>& start, Budget& budget) {
    Interval bounds = known(start);
    budget.stats().lower = -bounds.high;
    budget.tick();
    if (bounds.decides(Aim::any_win) || memo.value_of(start)) return bounds;
    Deepener<Company> deepener(*this, start, budget);
    if (!take_turns_with_scout(start, bounds, deepener, budget))
      take_turns_with_memo(start, bounds, deepener, budget);
    return bounds;
  }

  /// False if the scout gives up.
  template <class Company>
  bool take_turns_with_scout(const State<G>& start, Interval& bounds, Deepener<Company>& deepener,
                             Budget& budget) {
    try {
      Expedition<Aim, Company> search(game, table, coach, budget);
      search.begin({start, Aim::any_win});
      for (std::int64_t turn = first_turn; !bounds.decides(Aim::any_win); turn += turn / 4) {
        std::int64_t credit = turn;
        if (const Bound bound = search.advance(credit))
          bounds.narrow(proved_by(*bound, Aim::any_win));
        deepener.advance(bounds, turn / parts_beside_scout);
      }
      return true;
    } catch (const BeyondAlphaBeta&) {
      return false;
    } catch (const std::bad_alloc&) {
      return false;
    }
  }

  template <class Company>
  void take_turns_with_memo(const State<G>& start, Interval& bounds, Deepener<Company>& deepener,
                            Budget& budget) {
    table.allow(budget.table_bytes() / 2);
    deepener.restart();
    for (std::int64_t turn = first_turn; !bounds.decides(Aim::any_win); turn *= 2) {
      try {
        if (ask_memo(start, turn, budget)) return;
      } catch (const std::bad_alloc&) {
        deepener.advance(bounds, last_turns * turn);
        if (!bounds.decides(Aim::any_win)) throw;
      }
      deepener.advance(bounds, turn / parts_beside_memo);
    }
  }
};

}  // namespace winline::detail
