#pragma once

// What the expanders that work in batches share.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/key_set.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// The largest identity, as far as the game declares it.
template <class G>
std::uint64_t last_identity(const G& game) {
  return HasResources<G> ? UINT64_MAX : declared_last_key(game);
}

template <class G>
using Visited = KeySet<Identity<G>>;

template <class G>
struct Arrival {
  State<G> state;
  std::uint32_t parent;  ///< counted from the first state of the batch
  std::uint32_t move;    ///< counted among the parent's moves
};

inline constexpr auto every_state = [](const auto& /*state*/) { return true; };

/// The successors of a run of states.
///
/// A batch looks ahead, and a win may come before whatever goes wrong there. So it ends where an
/// exception is thrown, and holds that back until its arrivals have been judged.
template <class G>
class Batch {
 public:
  explicit Batch(Meter& meter) : arrivals(meter) {}

  /// Goes through `states` for as long as `proceed(states done, moves seen)`, and takes the
  /// successors that it should `keep`. Returns how many states it did.
  template <class States, class Proceed, class Keep>
  [[gnu::flatten]] std::size_t list(const G& game, States states, const Budget& budget,
                                    Proceed proceed, Keep keep) {
    arrivals.clear();
    std::uint32_t parent = 0;
    arrivals.append([&](auto add) {
      try {
        for (std::size_t seen = 0; proceed(parent, seen); ++parent) {
          std::uint32_t move = 0;
          budget.list_moves(game, states[parent], [&](const Move<G>&, const State<G>& next) {
            if (keep(next)) add(next, parent, move);
            ++move;
          });
          seen += move;
        }
      } catch (...) {
        fault_ = std::current_exception();
      }
    });
    while (fault_ && !arrivals.empty() && arrivals.back().parent == parent) arrivals.pop();
    return parent;
  }

  /// Calls `use(state)` for each arrival.
  template <class Use>
  void each_state(Use use) {
    const Arrival<G>* arrival = arrivals.begin();
    try {
      for (const Arrival<G>* const end = arrivals.end(); arrival != end; ++arrival)
        use(arrival->state);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (...) {
      fail_at(std::size_t(arrival - arrivals.begin()));
    }
  }

  /// Holds back the current exception, and drops the arrivals from `position` on.
  void fail_at(std::size_t position) {
    fault_ = std::current_exception();
    arrivals.truncate(position);
  }

  bool has_fault() const { return bool(fault_); }
  void raise_fault() const {
    if (fault_) std::rethrow_exception(fault_);
  }

  Array<Arrival<G>> arrivals;

 private:
  std::exception_ptr fault_;
};

}  // namespace winline::detail
