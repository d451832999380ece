#pragma once

// What the memo's stack is made of.

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <winline/search/detail/memo/passing.hpp>

namespace winline::detail {

/// States with one key may list their moves in different orders, and with threads it is luck which
/// of them is searched. In the order of the keys, the rounding comes out the same for all.
template <class Ask, class G>
concept GoesByKeys = CanShare<Ask, G> && HasKey<G> && !Commutes<Ask>;

/// A small state is packed again faster than its key is stored and read.
template <class G>
inline constexpr bool keeps_address =
    HasKey<G> || !std::is_trivially_copyable_v<Identity<G>> || sizeof(State<G>) > 32;

template <class G, class Ask>
struct Successor {
  State<G> state;
  [[no_unique_address]] IfNeeded<keeps_address<G>, Hashed<Identity<G>>> address;
  [[no_unique_address]] typename Ask::Weight weight;

  decltype(auto) address_in([[maybe_unused]] const auto& table) const {
    if constexpr (keeps_address<G>) {
      return (address);
    } else {
      return table.address_of(state);
    }
  }
};

/// An open state.
template <class G, class Ask>
struct MemoFrame {
  Id id = 0;
  Id rank = 0;
  Id self = 0, first = 0;  ///< positions among the successors
  Id next = first;
  Id oldest = rank;  ///< the lowest rank that it reaches
  /// A thread solves the successors from here on before the others.
  Id ahead = no_id;
  bool is_listed = false;  ///< and its successors are on the stack
  bool waits = false;      ///< for an open successor
  typename Ask::Tally tally{};
};

/// The open states, and the successors that the deepest of them have still to add.
template <class G, class Ask>
class MemoStack {
  using Frame = MemoFrame<G, Ask>;
  using Next = Successor<G, Ask>;

 public:
  explicit MemoStack(Meter& meter) : frames(meter), successors(meter) {}

  const State<G>& state_of(const Frame& frame) const { return successors[frame.self].state; }

  void push(Id id, Id rank, Id self) {
    frames.push(id, rank, self, Id(successors.size()));
    if (frames.back().first > unlisted_ + window) [[unlikely]]
      drop_successors_if_due();
  }

  /// Makes ready the deepest frame, which has lost its successors, to list them again.
  [[gnu::noinline]] void rewind(Frame& frame, Ask& question) {
    successors.truncate(frame.first = frame.next = frame.self + 1);
    unlisted_ = frame.self;
    if constexpr (requires { question.discard(frame.tally); }) question.discard(frame.tally);
    frame.waits = false;
  }

  /// Call this after the deepest frame's moves are listed.
  template <class Table>
  void end_list([[maybe_unused]] Frame& frame, [[maybe_unused]] Table& table) {
    if (successors.size() >= no_id) throw OutOfIds{};
    if constexpr (GoesByKeys<Ask, G>)
      std::sort(successors.begin() + frame.first, successors.end(), goes_before);
    if constexpr (Table::is_shared)
      frame.ahead =
          frame.first + lasting_part(table).first_to_solve(Id(successors.size() - frame.first));
    if constexpr (is_tuned) {
      for (const Next* next = successors.begin() + frame.first;
           next != successors.end() && !table.is_near(next->state); ++next)
        table.prefetch_entry(next->address_in(table));
    }
  }

  void pop() {
    successors.truncate(frames.back().first);
    frames.pop();
  }

  [[gnu::noinline]] void shrink() { frames.shrink(); }

  void clear() {
    frames.clear();
    successors.clear();
    unlisted_ = 0;
  }

  Array<Frame> frames;
  Array<Next> successors;

 private:
  /// So many successors stay in any case. They fit in the cache.
  static constexpr std::size_t window = (128 << 10) / sizeof(Next) + 256;

  /// Keeps a deep line with many moves a state small: the frames list their moves again when the
  /// walk is back. The first frame's go only with twice as many below it, which pays for that.
  [[gnu::noinline]] void drop_successors_if_due() {
    const std::size_t first_list = frames[unlisted_ + 1].first - frames[unlisted_].first;
    if (successors.size() - unlisted_ - window <= 2 * first_list) return;
    for (; unlisted_ + 1 < frames.size(); ++unlisted_) {
      frames[unlisted_].is_listed = false;
      const Id self = std::exchange(frames[unlisted_ + 1].self, Id(unlisted_ + 1));
      if (self != unlisted_ + 1) std::swap(successors[self], successors[unlisted_ + 1]);
    }
    successors.truncate(frames.back().first = frames.back().next = Id(frames.size()));
  }

  static bool goes_before(const Next& a, const Next& b) {
    if constexpr (requires { a.weight < b.weight; }) {
      if (a.address.key == b.address.key) return a.weight < b.weight;
    }
    return a.address.key < b.address.key;
  }

  /// How many frames have lost their successors, but for the one entered.
  std::size_t unlisted_ = 0;
};

}  // namespace winline::detail
