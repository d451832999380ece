#pragma once

// The breadth-first engine behind shortest_win and explore.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/key_set.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Integer identities with a known largest value get tighter storage.
template <class G>
inline constexpr bool has_bounded_identity =
    std::is_same_v<Identity<G>, std::uint64_t> && !HasResources<G> &&
    (DeclaresRange<G> || packed_bytes<KeyOrState<G>> <= 4);

template <class G>
std::uint64_t last_identity(const G& game) {
  if (!has_bounded_identity<G>) return UINT64_MAX;
  return DeclaresRange<G> ? declared_last_key(game) : UINT32_MAX;
}

template <class G>
using Visited = KeySet<Identity<G>, has_bounded_identity<G>>;

template <class G>
struct Arrival {
  State<G> state;
  std::uint32_t parent;  ///< counted from the first state of the batch
  std::uint32_t move;    ///< counted among the parent's moves
};

inline constexpr auto every_state = [](const auto& /*state*/) { return true; };

/// Goes through `states` for as long as `proceed(states done, moves seen)`, and appends the
/// successors that it should `keep`. Returns how many states it did.
template <class G, class Proceed, class Keep>
[[gnu::flatten]] std::size_t list_arrivals(const G& game, const State<G>* states,
                                           Array<Arrival<G>>& out, Proceed proceed, Keep keep) {
  std::uint32_t parent = 0;
  out.append([&](auto add) {
    for (std::size_t seen = 0; proceed(parent, seen); ++parent) {
      std::uint32_t move = 0;
      const auto play = [&](const Move<G>& /*move*/, const State<G>& next) {
        if (keep(next)) add(next, parent, move);
        ++move;
      };
      game.moves(states[parent], play);
      seen += move;
    }
  });
  return parent;
}

/// Finds the new successors of a layer on the calling thread. It gathers them in batches, so that
/// the set can wait for many cache misses at once.
template <class G>
class SerialExpander {
 public:
  SerialExpander(const G& game, const State<G>& start, Budget& budget)
      : game_(&game),
        budget_(&budget),
        visited_(budget.meter(), last_identity(game)),
        arrivals_(budget.meter()),
        keys_(budget.meter()),
        fresh_(budget.meter()) {
    if (budget.options().threads > 1) {
      throw std::invalid_argument("winline: to use threads, include <winline/search/threads.hpp>");
    }
    if constexpr (starts_tiny) {
      visited_.insert(identity_of(game, start));
    } else {
      arrivals_.push(start, 0U, 0U);
      sift();
    }
  }

  /// Calls `admit(state, parent, move)` for each new successor, in the order of parents and then of
  /// moves, until that returns false. Returns whether it got through the layer.
  template <class Admit>
  bool expand(const Array<State<G>>& layer, Admit admit) {
    for (std::size_t first = 0, end = 0; first < layer.size(); first = end) {
      arrivals_.clear();
      const std::size_t most = std::min<std::size_t>(layer.size() - first, batch_size);
      const auto proceed = [&](std::size_t parents, std::size_t seen) {
        if (parents == most || seen >= batch_size) return false;
        budget_->count_expansion();
        return true;
      };
      const auto pass_on = [&](const Arrival<G>& arrival) {
        return admit(arrival.state, first + arrival.parent, arrival.move);
      };
      if constexpr (starts_tiny) {
        if (visited_.is_tiny()) {
          const auto is_new = [&](const State<G>& state) {
            return visited_.insert(identity_of(*game_, state));
          };
          end += list_arrivals(*game_, &layer[first], arrivals_, proceed, is_new);
          for (const Arrival<G>& arrival : arrivals_) {
            if (!pass_on(arrival)) return false;
          }
          continue;
        }
      }
      end += list_arrivals(*game_, &layer[first], arrivals_, proceed, every_state);
      const std::size_t count = sift();
      const std::uint32_t* fresh = fresh_.as<std::uint32_t>();
      for (std::size_t i = 0; i < count; ++i) {
        if (!pass_on(arrivals_[fresh[i]])) return false;
      }
    }
    return true;
  }

 private:
  static constexpr bool starts_tiny = std::is_same_v<Identity<G>, std::uint64_t>;
  static constexpr std::size_t batch_size = sizeof(State<G>) <= 16 ? 512 : 192;

  std::size_t sift() {
    keys_.clear();
    keys_.append([&](auto add) {
      for (const Arrival<G>& arrival : arrivals_) add(identity_of(*game_, arrival.state));
    });
    return visited_.insert(keys_.begin(), keys_.size(),
                           fresh_.room_for<std::uint32_t>(keys_.size()));
  }

  const G* game_;
  Budget* budget_;
  Visited<G> visited_;
  Array<Arrival<G>> arrivals_;
  Array<Identity<G>> keys_;
  Block fresh_;  ///< the positions of the new arrivals
};

// threads.hpp adds a better overload, which is looked up where a search is called. The choice is a
// template argument of the search, so files with and without that header can share a program.
template <class G>
struct ExpanderTag {};
template <class G>
SerialExpander<G> choose_expander(ExpanderTag<G> tag, long fallback);

template <class G>
using Expander = decltype(choose_expander(ExpanderTag<G>{}, 0));

enum class Admission { queue, drop, stop };

/// Offers every reachable state but the start to `judge(state, parent, move)`, nearest first.
/// Queued states are numbered in order from the start's 0, and `parent` is such a number. The depth
/// of the state on offer is in the budget's statistics. Returns false if `judge` stopped it.
template <class Expander, class G, class Judge>
bool breadth_first(const G& game, const State<G>& start, Budget& budget, Judge judge) {
  Expander expander(game, start, budget);
  Array<State<G>> layer(budget.meter());
  Array<State<G>> next(budget.meter());
  layer.push(start);
  for (std::uint64_t first = 0; !layer.empty(); layer.swap(next)) {
    ++budget.stats().depth;
    next.clear();
    const auto admit = [&](const State<G>& state, std::size_t parent, std::uint32_t move) {
      budget.count_state();
      const Admission admission = judge(state, first + parent, move);
      if (admission == Admission::queue) next.push(state);
      return admission != Admission::stop;
    };
    if (!expander.expand(layer, admit)) return false;
    first += layer.size();
  }
  --budget.stats().depth;  // the last layer had no new successor
  return true;
}

}  // namespace winline::detail
