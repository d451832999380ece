#pragma once

// What the memo's stack is made of.

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include <winline/search/detail/memo/bounds.hpp>
#include <winline/search/detail/memo/passing.hpp>

namespace winline::detail {

/// States with one key may list their moves in different orders, and with threads it is luck which
/// of them is searched. In the order of the keys, the rounding comes out the same for all.
template <class Ask, class G>
concept GoesByKeys = CanShare<Ask, G> && HasKey<G> && !Commutes<Ask>;

/// Takes a state's successors in another order than that of its moves.
template <class Ask, class G>
concept LinesUp = GoesByKeys<Ask, G> || HasLowerBound<Ask, G>;

template <class G, class Ask>
struct Successor {
  State<G> state;
  Hashed<Identity<G>> address;
  [[no_unique_address]] typename Ask::Weight weight;
  [[no_unique_address]] std::conditional_t<HasLowerBound<Ask, G>, Outlook, Unneeded> outlook{};
};

/// An open state.
template <class G, class Ask>
struct MemoFrame {
  State<G> state;
  typename Ask::Tally tally;
  Id id = 0;
  Id rank = 0;
  Id oldest = rank;        ///< the lowest rank that it reaches
  Id first = 0, next = 0;  ///< positions among the successors
  /// A thread solves the successors from here on before the others.
  [[no_unique_address]] IfNeeded<CanShare<Ask, G>, Id> ahead{no_id};
  bool is_listed = false;
  bool waits = false;  ///< for an open successor
};

/// The open states, and the successors that the deepest of them have still to add.
template <class G, class Ask>
class MemoStack {
  using Frame = MemoFrame<G, Ask>;
  using Next = Successor<G, Ask>;

 public:
  explicit MemoStack(Meter& meter) : frames(meter), successors(meter) {}

  /// Call this before the deepest frame's moves are listed.
  void begin_list(Frame& frame, Ask& question) {
    if (frames.size() <= unlisted_) [[unlikely]] {
      unlisted_ = frames.size() - 1;
      if constexpr (requires { question.discard(frame.tally); }) question.discard(frame.tally);
      frame.tally = question.begin(frame.state);
      frame.waits = false;
    }
    frame.first = frame.next = Id(successors.size());
    frame.is_listed = true;
    // A state that has been given up would be entered again by a second listing.
    if (!HasLowerBound<Ask, G> && successors.size() > window) [[unlikely]]
      drop_successors_if_due();
  }

  /// And this after.
  template <class Table>
  void end_list(Frame& frame, [[maybe_unused]] const Ask& question, Table& table) {
    if (successors.size() >= no_id) throw OutOfIds{};
    Next* const first = successors.begin() + frame.first;
    if constexpr (HasLowerBound<Ask, G>) {
      detail::sort_by_outlook(question, first, successors.end());
    } else if constexpr (GoesByKeys<Ask, G>) {
      std::sort(first, successors.end(), goes_before);
    }
    if constexpr (Table::is_shared)
      frame.ahead = frame.first + lasting_part(table).first_to_solve(Id(successors.end() - first));
    if constexpr (is_tuned) {
      for (const Next* next = first; next != successors.end() && !table.is_near(next->state);
           ++next)
        table.prefetch_entry(next->address);
    }
  }

  void pop() {
    successors.truncate(frames.back().first);
    frames.pop();
  }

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
    if (successors.size() - window <= std::size_t{2} * frames[unlisted_ + 1].first) return;
    for (; unlisted_ + 1 < frames.size(); ++unlisted_) frames[unlisted_].is_listed = false;
    successors.clear();
    frames.back().first = frames.back().next = 0;
  }

  static bool goes_before(const Next& a, const Next& b) {
    if constexpr (requires { a.weight < b.weight; }) {
      if (a.address.key == b.address.key) return a.weight < b.weight;
    }
    return a.address.key < b.address.key;
  }

  std::size_t unlisted_ = 0;  ///< how many frames have lost their successors
};

}  // namespace winline::detail
