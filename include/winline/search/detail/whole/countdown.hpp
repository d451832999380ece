#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/detail/keys/hash.hpp>
#include <winline/search/detail/graph/kept_moves.hpp>
#include <winline/search/detail/whole/escapes.hpp>
#include <winline/search/detail/whole/index_set.hpp>
#include <winline/search/detail/whole/workshop.hpp>

namespace winline::detail {

/// Keeps one of each key. In a short list, a filter of 1,024 bits spares most keys the search.
template <class Key>
void drop_repeats(Array<Key>& keys) {
  constexpr std::size_t short_list = 256;
  Key* end = keys.begin();
  if (keys.size() > short_list) {
    std::sort(keys.begin(), keys.end());
    end = std::unique(keys.begin(), keys.end());
  } else {
    std::array<std::uint64_t, 16> filter{};
    for (const Key key : keys) {
      const auto spot = std::size_t(hash_step(key) >> 54);
      const std::uint64_t bit = std::uint64_t{1} << spot % 64;
      if ((filter[spot / 64] & bit) == 0 || std::find(keys.begin(), end, key) == end) *end++ = key;
      filter[spot / 64] |= bit;
    }
  }
  keys.truncate(std::size_t(end - keys.begin()));
}

/// Finds the next layer by going back from the last one: by the game's own moves back, or else by
/// moves that it keeps. Whoever wants the goal needs one settled successor, and whoever resists is
/// settled when his count of escapes runs out.
///
/// Both directions count distinct keys, not moves. Under a symmetry two moves out of a position may
/// answer to one move back into it, but one key is a successor of another exactly if the other is
/// among its predecessors.
template <class G>
class Countdown {
 public:
  explicit Countdown(Workshop<G>& shop) : shop_(shop) {}

  /// Counts the escapes of the open positions. The first call also keeps their moves, if it must.
  void aim_at(Outcome goal) {
    const bool keeps = !CanGoBack<G> && !kept_;
    for (std::size_t most = 0;;) {
      try {
        escapes_.emplace(shop_.budget.meter(), shop_.codes.size(), most);
        if (keeps) kept_.emplace(shop_.budget.meter(), shop_.shifts.size());
        shop_.each_index([&](Worker& worker, std::size_t index) {
          if (shop_.codes[index] == EndingCode::open) count(worker, index, goal, keeps);
        });
        break;
      } catch (const Escapes<std::size_t>::TooMany& too_many) {
        if (too_many.count > UINT32_MAX) throw OutOfIds{};
        most = too_many.count;
      }
    }
    if (keeps) sort_moves();
  }

  void advance(const IndexSet& layer, IndexSet& next) {
    shop_.shifts.share(layer.parts().size(), layer.is_thick(), [&](Worker& worker, std::size_t i) {
      layer.for_each_in(layer.parts()[i], [&](std::size_t index) {
        worker.tick();
        list_before(worker, index);
        for (const std::size_t before : worker.keys) {
          if (escapes_->close_one(before, shop_.shifts.is_shared())) next.insert(before);
        }
      });
    });
  }

 private:
  void count(Worker& worker, std::size_t index, Outcome goal, bool keeps) {
    worker.tick();
    const State<G> state = shop_.state_at(index);
    const bool resists = shop_.resists(state, goal);
    if (resists || keeps) list_after(worker, state);
    escapes_->set(index, resists ? worker.keys.size() : 1);
    if constexpr (!CanGoBack<G>) {
      if (!keeps) return;
      for (const std::size_t after : worker.keys) kept_->add(worker.number, index, after);
    }
  }

  void sort_moves() {
    if constexpr (!CanGoBack<G>) {
      kept_->close(shop_.codes.size());
      shop_.shifts.share(parts_for(shop_.codes.size()), true,
                         [&](Worker& worker, std::size_t part) {
                           worker.tick();
                           kept_->sort(part);
                         });
    }
  }

  /// Leaves the distinct successors in the worker's keys.
  void list_after(Worker& worker, const State<G>& state) const {
    worker.keys.clear();
    worker.expand(shop_.game, state, [&](const State<G>& after) {
      const std::size_t key = shop_.key_of(after);
      prefetch(shop_.codes.address(key));
      worker.keys.push(key);
    });
    drop_repeats(worker.keys);
    for (const std::size_t key : worker.keys) shop_.code_after_move(key);
  }

  /// The same for predecessors, of which it may leave out those that have no escapes to count.
  void list_before(Worker& worker, std::size_t index) const {
    Array<std::size_t>& keys = worker.keys;
    keys.clear();
    const auto note = [&](std::size_t key) {
      escapes_->prefetch_for(key);
      keys.push(key);
    };
    if constexpr (CanGoBack<G>) {
      worker.expand(Reversed<G>{&shop_.game}, shop_.state_at(index),
                    [&](const State<G>& before) { note(shop_.key_of(before)); });
      std::size_t waiting = 0;
      for (const std::size_t key : keys) {
        keys[waiting] = key;
        waiting += std::size_t{escapes_->remain(key)};  // no branch, as it could not be predicted
      }
      keys.truncate(waiting);
      if (waiting > 1) drop_repeats(keys);
    } else {
      kept_->each_before(index, note);
    }
  }

  Workshop<G>& shop_;
  std::optional<Escapes<std::size_t>> escapes_;
  std::optional<KeptMoves<std::size_t>> kept_;
};

}  // namespace winline::detail
