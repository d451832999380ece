#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/narrow_array.hpp>
#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/search/detail/graph/kept_moves.hpp>
#include <winline/search/detail/retrograde/table_builder.hpp>

namespace winline::detail {

/// For each index, how many more of its successors must be settled before it is. It is 0 for one
/// that is settled already, or never can be.
template <class Index>  // so that only a program with a table compiles this
class Escapes {
 public:
  /// What `set` throws for a count that needs a wider array.
  struct TooMany {
    std::size_t count;
  };

  /// Each count is a word that the processor can change atomically, so never one of three bytes.
  Escapes(Meter& meter, Index size, std::size_t most)
      : most_(most <= UINT8_MAX    ? UINT8_MAX
              : most <= UINT16_MAX ? UINT16_MAX
                                   : UINT32_MAX),
        counts_(meter, size, most_) {}

  void set(Index index, std::size_t count) {
    if (count > most_) throw TooMany{count};
    counts_.set(index, count);
  }

  void prefetch_for(Index index) const { prefetch(counts_.address(index)); }

  bool remain(Index index) const {
    return with_count(index, [](auto count) { return count.load(relaxed) != 0; });
  }

  /// Takes one away, and tells whether it was the last. With `is_shared`, other threads may too.
  bool close_one(Index index, bool is_shared) {
    return with_count(index, [&](auto count) {
      for (auto old = count.load(relaxed); old != 0;) {
        const auto fewer = decltype(old)(old - 1);
        if (!is_shared) count.store(fewer, relaxed);
        if (!is_shared || count.compare_exchange_weak(old, fewer, relaxed)) return fewer == 0;
      }
      return false;
    });
  }

 private:
  static constexpr std::memory_order relaxed = std::memory_order_relaxed;

  template <class Use>
  bool with_count(Index index, Use use) const {
    void* const at = counts_.address(index);
    if (most_ == UINT8_MAX) return use(atomically(*static_cast<std::uint8_t*>(at)));
    if (most_ == UINT16_MAX) return use(atomically(*static_cast<std::uint16_t*>(at)));
    return use(atomically(*static_cast<std::uint32_t*>(at)));
  }

  std::uint32_t most_;
  NarrowArray counts_;
};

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
  explicit Countdown(TableInProgress<G>& table) : table_(table) {}

  /// Counts the escapes of the open positions. The first call also keeps their moves, if it must.
  void aim_at(Outcome goal) {
    const bool keeps = !CanGoBack<G> && !kept_;
    for (std::size_t most = 0;;) {
      try {
        escapes_.emplace(table_.budget.meter(), table_.codes.size(), most);
        if (keeps) kept_.emplace(table_.budget.meter(), table_.tasks.size());
        table_.each_index([&](Worker& worker, std::size_t index) {
          if (table_.codes[index] == EndingCode::open) count(worker, index, goal, keeps);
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
    table_.tasks.share(layer.parts().size(), layer.is_thick(), [&](Worker& worker, std::size_t i) {
      layer.for_each_in(layer.parts()[i], [&](std::size_t index) {
        worker.tick();
        list_before(worker, index);
        for (const std::size_t before : worker.keys) {
          if (escapes_->close_one(before, table_.tasks.is_shared())) next.insert(before);
        }
      });
    });
  }

 private:
  void count(Worker& worker, std::size_t index, Outcome goal, bool keeps) {
    worker.tick();
    const State<G> state = table_.state_at(index);
    const bool resists = table_.resists(state, goal);
    if (resists || keeps) list_after(worker, state);
    escapes_->set(index, resists ? worker.keys.size() : 1);
    if constexpr (!CanGoBack<G>) {
      if (!keeps) return;
      for (const std::size_t after : worker.keys) kept_->add(worker.number, index, after);
    }
  }

  void sort_moves() {
    if constexpr (!CanGoBack<G>) {
      kept_->close(table_.codes.size());
      table_.tasks.share(parts_for(table_.codes.size()), true,
                         [&](Worker& worker, std::size_t part) {
                           worker.tick();
                           kept_->sort(part);
                         });
    }
  }

  /// Leaves the distinct successors in the worker's keys.
  void list_after(Worker& worker, const State<G>& state) const {
    worker.keys.clear();
    worker.expand(table_.game, state, [&](const State<G>& after) {
      const std::size_t key = table_.key_of(after);
      prefetch(table_.codes.address(key));
      worker.keys.push(key);
    });
    drop_repeats(worker.keys);
    for (const std::size_t key : worker.keys) table_.code_after_move(key);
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
      worker.expand(Reversed<G>{&table_.game}, table_.state_at(index),
                    [&](const State<G>& before) { note(table_.key_of(before)); });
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

  TableInProgress<G>& table_;
  std::optional<Escapes<std::size_t>> escapes_;
  std::optional<KeptMoves<std::size_t>> kept_;
};

}  // namespace winline::detail
