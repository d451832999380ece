#pragma once

// What the memo's stack is made of.

#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

/// The bound of a question that `Foresees`, and the move's place, which breaks ties.
struct Outlook {
  double least = 0;
  Id place = 0;

  auto operator<=>(const Outlook&) const = default;
};

template <class G, class Ask>
struct Successor {
  State<G> state;
  typename MemoTable<G, Ask>::Address address;
  [[no_unique_address]] typename Ask::Weight weight;
  Id id = no_id;
  bool awaited = false;  ///< it was open when its turn came
  [[no_unique_address]] std::conditional_t<Foresees<Ask, G>, Outlook, Unneeded> outlook{};
};

/// An open state.
template <class Tally>
struct MemoFrame {
  Tally tally;
  Id self = 0, first = 0;  ///< positions among the successors
  Id rank = 0;
  Id next = first;
  Id oldest = rank;  ///< the lowest rank that it reaches
  Id taken = 0;      ///< how many successors went into the tally as they were listed
  Id passing_before = 0;
  bool waits = false;      ///< for an open successor
  bool decided = false;    ///< whatever the remaining or open successors are worth
  bool is_beaten = false;  ///< see giving_up.hpp
};

/// The open states, and one after the other the successors of each.
template <class G, class Ask>
struct MemoStack {
  explicit MemoStack(Meter& meter) : successors(meter), frames(meter) {}

  auto& self(const auto& frame) const { return successors[frame.self]; }

  Array<Successor<G, Ask>> successors;
  Array<MemoFrame<typename Ask::Tally>> frames;
  Id listed = 0;  ///< the end of the deepest frame's successors
};

/// Calls `use(taken, next, weight)` for each successor of a frame, with or without room on the
/// stack.
template <class Memo, class Use>
void list_again(const Memo& memo, const typename Memo::Frame& frame, const Budget& budget,
                Use use) {
  const auto state = memo.stack.self(frame).state;  // a copy, as the array may move
  auto unused = frame.tally;
  Id seen = 0;
  detail::each_successor(
      memo.game, memo.question, state, unused, budget,
      [&](const auto& next, const auto& weight) { use(seen++ < frame.taken, next, weight); });
}

}  // namespace winline::detail
