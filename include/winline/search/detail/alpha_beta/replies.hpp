#pragma once

// Plays out a win that a `ProofEngine` has proved, though its table may have lost parts of it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/alpha_beta/proof_engine.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// A step of a forced win, after which that takes at most `moves_left`.
template <class G>
struct Reply {
  StepOf<G> step;
  std::int64_t moves_left;
};

/// The step from a state that is won within `moves_left`, and not over: a quick one for the player,
/// and a slow one for the others. Each step lowers that number, so play cannot go round in circles.
///
/// Empty if the memo has won the state. Its steps make progress too, and never leave it.
template <class G>
std::optional<Reply<G>> reply_in(ProofEngine<G>& engine, const State<G>& state,
                                 std::int64_t moves_left, Budget& budget) {
  if (engine.memo.value_of(state)) return std::nullopt;
  const bool hurries = turn_of(engine.game, state) == Turn::player;
  Line<G> options;
  std::optional<Reply<G>> best;
  budget.list_moves(engine.game, state, [&](const Move<G>& move, const State<G>& next) {
    options.push_back({move, next});
    const std::int64_t left = -engine.known(next).low;
    if (!best || (hurries ? left < best->moves_left : left > best->moves_left))
      best = Reply<G>{{move, next}, left};
  });
  if (best && (best->moves_left < moves_left || !hurries)) {
    best->moves_left = std::min<std::int64_t>(best->moves_left, moves_left - 1);
    return best;
  }
  SearchDriver<ForWin<G>> search(engine.game, engine.table, engine.tuner_for_short_wins, budget);
  for (std::size_t i = 0; i < options.size();) {
    const std::int64_t left = -search.test(options[i].state, 1 - moves_left);
    if (const std::int64_t own = -engine.known(state).low; own < moves_left) {
      // The search has come back here and found a quicker win, so that move would be a detour.
      moves_left = own;
      i = 0;
    } else if (left < moves_left) {
      return Reply<G>{options[i], left};
    } else {
      ++i;
    }
  }
  refuse_lost_move();
}

template <class G>
Line<G> winning_line(ProofEngine<G>& engine, const State<G>& start, std::int64_t moves_left,
                     Budget& budget) {
  Line<G> line;
  while (!is_won(engine.game, detail::end_of(start, line))) {
    budget.check_line(line.size());
    const State<G>& state = detail::end_of(start, line);
    std::optional<Reply<G>> reply = detail::reply_in(engine, state, moves_left, budget);
    if (!reply) {
      Line<G> rest = detail::line_from(engine.memo, state, budget);
      rest.insert(rest.begin(), line.begin(), line.end());
      return rest;
    }
    moves_left = reply->moves_left;
    line.push_back(std::move(reply->step));
  }
  return line;
}

/// Proves the verdict, calls `keep(bounds)` with what `prove` gave, and finds the line.
template <class G, class Keep>
Result<G> ask_proof(ProofEngine<G>& engine, const State<G>& start, Budget& budget, Keep keep) {
  Result<G> result;
  bool wins = false;
  budget.run(result, [&] {
    const Interval bounds = engine.prove(start, budget);
    wins = bounds.low != -infinity || engine.memo.value_of(start).value_or(false);
    keep(bounds);
    if (wins) result.line = detail::winning_line(engine, start, -bounds.low, budget);
  });
  conclude(result, wins);
  return result;
}

/// The most moves that a solver has said a win will take, for each state that play can have
/// reached. Its table may forget them, and a new proof might be longer. It is outside of
/// `max_memory`.
template <class G>
class Promises {
 public:
  /// `infinity` if there is none.
  std::int64_t moves_left(const G& game, const State<G>& state) const {
    const Id id = store_.find(identity_of(game, state));
    return id == no_id ? infinity : store_[id];
  }

  /// It covers whatever the others do until the player moves again. Their moves cannot go round, so
  /// one number serves for all the states on the way, and each is visited once.
  void make(const G& game, const State<G>& start, std::int64_t moves_left, Budget& budget) {
    const Id before = store_.size();
    Array<State<G>> due(meter_);
    const auto cover = [&](const State<G>& state, std::int64_t moves) {
      if (!is_won(game, state) && lower(game, state, moves) && turn_of(game, state) != Turn::player)
        due.push(state);
    };
    try {
      for (cover(start, moves_left); !due.empty(); budget.tick()) {
        const State<G> state = due.back();
        due.pop();
        budget.list_moves(game, state, [&](const Move<G>& /*move*/, const State<G>& next) {
          cover(next, moves_left - 1);
        });
      }
    } catch (...) {
      while (store_.size() > before) store_.pop();
      throw;
    }
  }

  /// Calls `use(key, moves_left)` for each.
  template <class Use>
  void for_each(Use use) const {
    for (Id id = 0; id < store_.size(); ++id) use(store_.key(id), store_[id]);
  }

 private:
  /// False if there is a promise as good.
  bool lower(const G& game, const State<G>& state, std::int64_t moves_left) {
    const Identity<G> key = identity_of(game, state);
    Id id = store_.find(key);
    if (id == no_id) id = store_.add(key, hash_of(key), infinity);
    return std::exchange(store_[id], std::min<std::int64_t>(store_[id], moves_left)) > moves_left;
  }

  Meter meter_;
  StackStore<Identity<G>, std::int64_t> store_{meter_};
};

}  // namespace winline::detail
