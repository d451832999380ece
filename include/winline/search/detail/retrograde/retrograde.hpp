#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/retrograde/countdown.hpp>
#include <winline/search/detail/retrograde/table_builder.hpp>

namespace winline::detail {

/// Finds the next layer with next to no memory, by listing the moves of the open positions again.
/// It passes over a part if the last layer lies outside the range of parts that it waits for.
template <class G>
class Sweeps {
 public:
  Sweeps(TableInProgress<G>& table, Outcome goal)
      : table_(table),
        goal_(goal),
        awaited_(table.budget.meter(), parts_for(table.codes.size()), Range{0, SIZE_MAX}) {}

  void advance(const IndexSet& layer, IndexSet& next) {
    table_.tasks.share(awaited_.size(), true, [&](Worker& own, std::size_t part) {
      if (!layer.touches(awaited_[part].first, awaited_[part].last)) return;
      Range awaited{SIZE_MAX, 0};
      table_.each_index_in(part, own, [&](Worker& worker, std::size_t index) {
        if (table_.codes[index] == EndingCode::open && is_forced(worker, index, awaited))
          next.insert(index);
      });
      awaited_[part] = awaited;
    });
  }

 private:
  struct Range {
    std::size_t first, last;
  };

  /// Widens `awaited` to the successors that could change the answer.
  bool is_forced(Worker& worker, std::size_t index, Range& awaited) const {
    worker.tick();
    const State<G> state = table_.state_at(index);
    const bool resists = table_.resists(state, goal_);
    bool reaches = false;
    bool escapes = false;
    worker.expand(table_.game, state, [&](const State<G>& after) {
      if (resists ? escapes : reaches) return;
      const std::size_t key = table_.key_of(after);
      const std::uint64_t code = table_.code_after_move(key);
      (EndingCode::means(code, goal_) ? reaches : escapes) = true;
      if (code != EndingCode::open) return;
      awaited = {std::min<std::size_t>(awaited.first, key / part_size),
                 std::max<std::size_t>(awaited.last, key / part_size)};
    });
    return reaches && !(resists && escapes);
  }

  TableInProgress<G>& table_;
  Outcome goal_;
  Array<Range> awaited_;  ///< by part
};

/// Retrograde analysis of a whole index: first the wins, and then among the rest the losses.
///
/// The positions that are d + 1 moves from a goal are the open ones whose mover wants it and has a
/// move to distance d, or resists it and has moves only to distances up to d. That set does not
/// depend on who finds it, so threads, `Countdown` and `Sweeps` all give the same table. A layer is
/// written only once it is proved, so a limit may come at any time.
template <class G>
class Retrograde {
 public:
  /// `codes` has a zero for each index.
  Retrograde(const G& game, NarrowArray& codes, Budget& budget)
      : table_(game, codes, budget),
        layer_(budget.meter(), codes.size()),
        next_(budget.meter(), codes.size()),
        countdown_(std::in_place, table_) {}

  /// Tells whether any position is won.
  bool run() {
    find_positions();
    const bool has_win = attract(Outcome::win);
    attract(Outcome::loss);
    return has_win;
  }

 private:
  void find_positions() {
    table_.each_index([&](Worker& worker, std::size_t index) {
      worker.tick();
      const std::optional<State<G>> state = detail::position_at(table_.game, index);
      if (!state) return;
      ++worker.states;
      table_.codes.set(index, is_won(table_.game, *state)    ? EndingCode::of(Outcome::win, 0)
                              : is_lost(table_.game, *state) ? EndingCode::of(Outcome::loss, 0)
                                                             : EndingCode::open);
    });
  }

  /// Settles all positions of this outcome, and tells whether there are any.
  bool attract(Outcome goal) {
    table_.each_index([&](Worker& /*worker*/, std::size_t index) {
      if (table_.codes[index] == EndingCode::of(goal, 0)) layer_.insert(index);
    });
    if (layer_.empty()) return false;
    layer_.sort();
    std::optional<Sweeps<G>> sweeps;
    while_memory_lasts([&] { countdown_->aim_at(goal); });
    for (std::int64_t distance = 1; !layer_.empty(); ++distance) {
      if (!while_memory_lasts([&] { countdown_->advance(layer_, next_); })) {
        if (!sweeps) sweeps.emplace(table_, goal);
        sweeps->advance(layer_, next_);
      }
      layer_.clear();
      std::swap(layer_, next_);
      layer_.sort();
      if (!layer_.empty()) write_layer(goal, distance);
    }
    return true;
  }

  void write_layer(Outcome goal, std::int64_t distance) {
    const std::uint64_t code = EndingCode::of(goal, std::uint64_t(distance));
    if (!while_memory_lasts([&] { table_.codes.fit(code); })) table_.codes.fit(code);
    table_.tasks.share(
        layer_.parts().size(), layer_.is_thick(), [&](Worker& worker, std::size_t i) {
          worker.tick();
          layer_.for_each_in(layer_.parts()[i],
                             [&](std::size_t index) { table_.codes.set(index, code); });
        });
    table_.budget.reach_depth(distance);
  }

  /// Does `work` beside the countdown, or else tells that this has given its memory back for good.
  template <class Work>
  bool while_memory_lasts(Work work) {
    try {
      if (countdown_) work();
    } catch (const std::bad_alloc&) {
      countdown_.reset();
    }
    return countdown_.has_value();
  }

  TableInProgress<G> table_;
  IndexSet layer_;
  IndexSet next_;
  std::optional<Countdown<G>> countdown_;
};

}  // namespace winline::detail
