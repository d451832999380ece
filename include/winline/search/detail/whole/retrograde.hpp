#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>

#include <winline/search/detail/whole/countdown.hpp>
#include <winline/search/detail/whole/index_set.hpp>
#include <winline/search/detail/whole/sweeps.hpp>
#include <winline/search/detail/whole/workshop.hpp>

namespace winline::detail {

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
      : shop_(game, codes, budget),
        layer_(budget.meter(), codes.size()),
        next_(budget.meter(), codes.size()),
        countdown_(std::in_place, shop_) {}

  /// Tells whether any position is won.
  bool run() {
    find_positions();
    const bool has_win = attract(Outcome::win);
    attract(Outcome::loss);
    return has_win;
  }

 private:
  void find_positions() {
    shop_.each_index([&](Worker& worker, std::size_t index) {
      worker.tick();
      const std::optional<State<G>> state = detail::position_at(shop_.game, index);
      if (!state) return;
      ++worker.states;
      shop_.codes.set(index, is_won(shop_.game, *state)    ? EndingCode::of(Outcome::win, 0)
                             : is_lost(shop_.game, *state) ? EndingCode::of(Outcome::loss, 0)
                                                           : EndingCode::open);
    });
  }

  /// Settles all positions of this outcome, and tells whether there are any.
  bool attract(Outcome goal) {
    shop_.each_index([&](Worker& /*worker*/, std::size_t index) {
      if (shop_.codes[index] == EndingCode::of(goal, 0)) layer_.insert(index);
    });
    if (layer_.empty()) return false;
    layer_.sort();
    std::optional<Sweeps<G>> sweeps;
    while_memory_lasts([&] { countdown_->aim_at(goal); });
    for (std::int64_t distance = 1; !layer_.empty(); ++distance) {
      if (!while_memory_lasts([&] { countdown_->advance(layer_, next_); })) {
        if (!sweeps) sweeps.emplace(shop_, goal);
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
    if (!while_memory_lasts([&] { shop_.codes.fit(code); })) shop_.codes.fit(code);
    shop_.shifts.share(
        layer_.parts().size(), layer_.is_thick(), [&](Worker& worker, std::size_t i) {
          worker.tick();
          layer_.for_each_in(layer_.parts()[i],
                             [&](std::size_t index) { shop_.codes.set(index, code); });
        });
    shop_.budget.reach_depth(distance);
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

  Workshop<G> shop_;
  IndexSet layer_;
  IndexSet next_;
  std::optional<Countdown<G>> countdown_;
};

}  // namespace winline::detail
