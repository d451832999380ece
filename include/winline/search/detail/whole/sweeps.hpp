#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/whole/index_set.hpp>
#include <winline/search/detail/whole/workshop.hpp>

namespace winline::detail {

/// Finds the next layer with next to no memory, by listing the moves of the open positions again.
/// It passes over a part if the last layer lies outside the range of parts that it waits for.
template <class G>
class Sweeps {
 public:
  Sweeps(Workshop<G>& shop, Outcome goal)
      : shop_(shop),
        goal_(goal),
        awaited_(shop.budget.meter(), parts_for(shop.codes.size()), Range{0, SIZE_MAX}) {}

  void advance(const IndexSet& layer, IndexSet& next) {
    shop_.shifts.share(awaited_.size(), true, [&](Worker& own, std::size_t part) {
      if (!layer.touches(awaited_[part].first, awaited_[part].last)) return;
      Range awaited{SIZE_MAX, 0};
      shop_.each_index_in(part, own, [&](Worker& worker, std::size_t index) {
        if (shop_.codes[index] == EndingCode::open && is_forced(worker, index, awaited))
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
    const State<G> state = shop_.state_at(index);
    const bool resists = shop_.resists(state, goal_);
    bool reaches = false;
    bool escapes = false;
    worker.expand(shop_.game, state, [&](const State<G>& after) {
      if (resists ? escapes : reaches) return;
      const std::size_t key = shop_.key_of(after);
      const std::uint64_t code = shop_.code_after_move(key);
      (EndingCode::means(code, goal_) ? reaches : escapes) = true;
      if (code != EndingCode::open) return;
      awaited = {std::min<std::size_t>(awaited.first, key / part_size),
                 std::max<std::size_t>(awaited.last, key / part_size)};
    });
    return reaches && !(resists && escapes);
  }

  Workshop<G>& shop_;
  Outcome goal_;
  Array<Range> awaited_;  ///< by part
};

}  // namespace winline::detail
