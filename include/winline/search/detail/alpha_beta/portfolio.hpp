#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>

#include <winline/search/detail/alpha_beta/driver.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

/// Leaves a question to the memo, which has just solved its start.
struct SolvedByMemo {};

/// Lets three searches take turns at one question, as each is hopeless on some games:
///
/// - Full alpha-beta search is by far the fastest on board games. But it gives up on cycles, needs
///   much memory for a long line, and is slow where it comes to the same states again and again.
/// - Iterative deepening finds a short proof in any game, even in one without end.
/// - The memo solves any game that fits into memory, and is the fastest where pruning does not pay.
///
/// The turns go by counts, so on one thread every run is the same.
template <class Aim, class Ask>
class Portfolio {
 public:
  using G = typename Aim::Game;

  Portfolio(Memo<G, Ask>& memo, Transpositions<Identity<G>>& table, OrderTuner& tuner,
            const State<G>& start, Budget& budget)
      : memo_(memo), table_(table), tuner_(tuner), start_(start), budget_(budget) {
    full_.emplace(memo.game, table, tuner, budget);
  }
  Portfolio(const Portfolio&) = delete;
  Portfolio& operator=(const Portfolio&) = delete;
  ~Portfolio() { memo_.walk.abandon(); }

  /// Answers a test, or throws `SolvedByMemo`.
  ///
  /// `deepen(credit, is_needed)` works for so many expansions, and gives the answer once it has it.
  /// Unless it `is_needed`, the full search does well. `restart()` frees its memory. Without a
  /// `test` it is for `deepen` alone to answer.
  template <class Deepen, class Restart>
  std::int64_t run(const std::optional<Test<G>>& test, Deepen deepen, Restart restart) {
    for (bool has_begun = false;;) {
      try {
        if (test && full_ && !std::exchange(has_begun, true)) full_->begin(*test);
        if (const Bound bound = take_turns(test.has_value(), deepen)) return *bound;
      } catch (const std::bad_alloc&) {
        restart();
        if (!make_room()) throw;
        has_begun = false;
      }
      if (expanded_ > last_expansion_) throw std::bad_alloc();
    }
  }

  /// Whether the full search has given up, most likely at a cycle.
  bool has_met_cycle() const { return has_met_cycle_; }

  /// Leaves the question to the other two. If the memo has made way for the full search, it is
  /// back.
  void end_full_search() {
    if (!full_) return;
    full_.reset();
    table_.allow(budget_.table_bytes() / 2);
    has_memo_ = true;
  }

  /// For what only the memo can answer.
  void finish_by_memo() {
    full_.reset();
    table_.clear();
    run_memo(infinity);
  }

 private:
  // In expansions, or in steps of the memo, which cost a fraction of those.
  static constexpr std::int64_t first_turn = 32, longest_turn = 1 << 16, turn_share = 16;
  /// At first the memo leads by this factor, so that it solves a small game.
  static constexpr std::int64_t early_lead = 2;
  /// Where the table knows many of the successors, the search covers much of the game. In board
  /// games it knows from a tenth to a third of them, and in a row of coins two thirds. In 256ths:
  /// the rate beyond which the memo gets turns, and what earns it one step for each expansion.
  static constexpr std::int64_t usual_hit_rate = 104, hit_rate_a_step = 3;
  /// What it gets for each expansion of iterative deepening, while that is needed.
  static constexpr std::int64_t lead_on_deepening = 2;
  /// A longer line waits until the memo has had so many steps for each further move.
  static constexpr std::int64_t long_line = 256, steps_a_move = 64;
  /// Once the others are out of memory, iterative deepening goes on for this many times as long.
  static constexpr std::int64_t last_chance = 4;

  template <class Deepen>
  Bound take_turns(bool has_test, Deepen& deepen) {
    budget_.tick();
    const std::int64_t early = std::min<std::int64_t>(early_lead * expanded_, early_steps_);
    if (has_memo_ && early + earned_ > memo_steps_ && run_memo(early + earned_ - memo_steps_))
      throw SolvedByMemo{};
    const std::int64_t turn = std::clamp(expanded_ / turn_share, first_turn, longest_turn);
    const bool is_full_ready =
        has_test && full_ &&
        (!has_memo_ || full_->depth() <= long_line + memo_steps_ / steps_a_move);
    if (is_full_ready) {
      if (const Bound bound = run_full(turn)) return bound;
    } else {
      expanded_ += turn;
      earned_ += lead_on_deepening * turn;
    }
    return deepen(turn, !is_full_ready);
  }

  Bound run_full(std::int64_t turn) {
    try {
      std::int64_t credit = turn;
      const Bound bound = full_->advance(credit);
      expanded_ += turn - credit;
      overlap_ += (turn - credit) * (full_->take_hit_rate() - usual_hit_rate);
      if (overlap_ > 0) earned_ += std::exchange(overlap_, 0) / hit_rate_a_step;
      // A game that fills the table would fill the memory.
      if (table_.is_full()) overlap_ = -infinity / 2;
      return bound;
    } catch (const BeyondAlphaBeta&) {
      has_met_cycle_ = true;
      end_full_search();
      return std::nullopt;
    }
  }

  /// True if it has solved the start.
  bool run_memo(std::int64_t steps) {
    memo_.question.ration = steps;
    memo_steps_ = saturated_plus(steps, memo_steps_);
    std::exchange(has_memo_begun_, true) ? memo_.resume(start_, budget_)
                                         : memo_.search(start_, budget_);
    return memo_.walk.stack.frames.empty();
  }

  /// Frees memory, by the mildest step that is left. False if none is.
  bool make_room() {
    has_memo_begun_ = false;
    if (std::exchange(has_memo_, false)) {
      memo_.clear();
      if (!full_) last_expansion_ = last_chance * expanded_;
    } else if (!full_) {
      return false;
    } else if (std::exchange(is_frugal_, true)) {
      end_full_search();
    }
    if (full_) full_.emplace(memo_.game, table_, tuner_, budget_);
    if (full_ && is_frugal_) {
      full_->be_frugal();
      table_.allow(budget_.table_bytes() / 2);
    }
    return true;
  }

  Memo<G, Ask>& memo_;
  Transpositions<Identity<G>>& table_;
  OrderTuner& tuner_;
  const State<G>& start_;
  Budget& budget_;
  std::optional<SearchDriver<Aim>> full_;
  bool has_memo_ = true, has_memo_begun_ = false, has_met_cycle_ = false;
  bool is_frugal_ = false;  ///< the full search saves memory
  std::int64_t early_steps_ = std::max<std::int64_t>(small_game - memo_.table.size(), 0);
  std::int64_t expanded_ = 0;  ///< by both kinds of alpha-beta search
  std::int64_t overlap_ = 0;   ///< expansions, times the hit rate beyond the usual
  std::int64_t earned_ = 0, memo_steps_ = 0;
  std::int64_t last_expansion_ = infinity;
};

}  // namespace winline::detail
