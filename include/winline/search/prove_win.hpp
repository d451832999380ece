#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/replies.hpp>
#include <winline/search/detail/values/scale_names.hpp>

namespace winline {

/// Can I win, whatever the opponent and chance do? The question of `find_win`, for games that are
/// too large to store. Its table takes at most three quarters of `max_memory`, or 256 MiB if that
/// is not set. Endless play is no win. The line is any that wins.
template <detail::Winnable G>
Result<G> prove_win(const G& game, const typename G::State& start, const Options& options = {}) {
  detail::ProofEngine<G> engine(game);
  detail::Budget budget(options, engine.memo.meter);
  return detail::ask_proof(engine, start, budget, [](detail::Interval /*bounds*/) {});
}

/// `prove_win` for many starts, and for playing the win against any opponent.
template <detail::Winnable G>
class ProofSolver {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = VerdictScale;

  explicit ProofSolver(G game) : core_(std::make_unique<Core>(std::move(game))) {}

  Result<G> solve(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget = budget_for(options);
    return detail::ask_proof(core_->engine, start, budget,
                             [&](detail::Interval bounds) { keep(start, bounds, budget); });
  }

  /// The verdict for a state, if that is known. It is for the start of the last question that was
  /// answered, and for all that can follow from a win while the player takes `best_move`.
  std::optional<Verdict> value(const typename G::State& state) const {
    if (moves_left(state) != infinity) return Verdict::win;
    if (const std::optional<bool> wins = core_->engine.memo.value_of(state))
      return *wins ? Verdict::win : Verdict::no_win;
    if (core_->engine.known(state).high == -infinity ||
        core_->last_failure == detail::identity_of(core_->game, state))
      return Verdict::no_win;
    return std::nullopt;
  }

  /// In a state whose `value` is a win: the player's winning move, or a stubborn one for the
  /// others. Taking these moves wins in the end, whatever the others do. It may search for what the
  /// table lacks, so two threads must not call it at once.
  std::optional<detail::StepOf<G>> best_move(const typename G::State& state) const {
    using namespace detail;
    if (value(state) != Verdict::win || is_won(core_->game, state)) return std::nullopt;
    auto& engine = core_->engine;
    const Options no_limits;
    Budget budget(no_limits, engine.memo.meter);
    engine.table.allow_at_least(budget.table_bytes());
    const auto reply = detail::reply_in(engine, state, moves_left(state), budget);
    if (!reply) return detail::best_step(engine.memo, state);
    core_->promises.make(core_->game, state, moves_left(state), budget);
    core_->promises.make(core_->game, reply->step.state, reply->moves_left, budget);
    return reply->step;
  }

 private:
  friend struct detail::Saved<ProofSolver>;
  friend struct detail::TableAccess;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), engine(game) {}
    G game;
    detail::ProofEngine<G> engine;
    detail::Promises<G> promises;
    std::optional<detail::Identity<G>> last_failure;  ///< the table may drop it
  };

  detail::Budget budget_for(const Options& options) { return {options, core_->engine.memo.meter}; }
  void find_value(const typename G::State& start, detail::Budget& budget) {
    keep(start, core_->engine.prove(start, budget), budget);
  }

  void keep(const typename G::State& start, detail::Interval bounds, detail::Budget& budget) {
    if (bounds.low != -infinity) core_->promises.make(core_->game, start, -bounds.low, budget);
    if (bounds.high == -infinity) core_->last_failure = detail::identity_of(core_->game, start);
  }

  std::int64_t moves_left(const typename G::State& state) const {
    return std::min<std::int64_t>(core_->promises.moves_left(core_->game, state),
                                  -core_->engine.known(state).low);
  }

  std::unique_ptr<Core> core_;
};

}  // namespace winline
