#pragma once

#include <bit>
#include <cstddef>
#include <vector>

#include <winline/search/detail/hidden/faults.hpp>
#include <winline/search/detail/hidden/stage.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail::hidden {

/// The line that a `Reading` is on, and traces of earlier ones, from which an error shows them.
/// The start's trace is `no_id`.
template <class G>
class Path {
 public:
  struct Frame {
    State<G> state;
    Reach reach;  ///< in the stage before, if this opens one
    bool opens = false;
    std::size_t begin = 0, next = 0;  ///< its first move, and the one to try next
    Turn turn = Turn::player;
    Id first_sequence = 0;
    Id trace = no_id;
    double total_odds = 0;
  };

  Path(const G& game, Meter& meter) : frames(meter), game_(game), traces_(meter) {}

  /// A walk into a cycle never comes back, so only long lines need a look. Each state is compared
  /// with the last whose depth is a power of two (Brent 1980).
  void look_for_cycle() {
    constexpr std::size_t long_line = 64;
    const std::size_t depth = frames.size() - 1;
    if constexpr (DeclaresRange<G>) identity_of(game_, frames[depth].state);  // checks the range
    if (depth < long_line) return;
    const State<G>& mark = frames[std::bit_floor(depth - 1)].state;
    if (identity_of(game_, mark) == identity_of(game_, frames[depth].state))
      refuse(has_cycle, no_id, trace_of_top());
  }

  /// Only the lines that are asked for take memory.
  Id trace_of_top() {
    std::size_t depth = frames.size() - 1;
    while (depth > 0 && frames[depth].trace == no_id) --depth;
    for (; depth + 1 < frames.size(); ++depth) frames[depth + 1].trace = extend(frames[depth]);
    return frames.back().trace;
  }
  Id trace_of_last_move() {
    trace_of_top();
    return extend(frames.back());
  }

  [[noreturn]] void refuse(const char* problem, Id other, Id line) const {
    hidden::refuse_lines(game_, frames[0].state, problem, line_of(line), line_of(other));
  }

  Array<Frame> frames;

 private:
  /// A line, as the one before it and the position of its last move.
  struct Trace {
    Id before, move;
  };

  Id extend(const Frame& frame) {
    if (traces_.size() == no_id) throw OutOfIds{};
    traces_.push(frame.trace, Id(frame.next - 1 - frame.begin));
    return Id(traces_.size() - 1);
  }

  Line<G> line_of(Id trace) const {
    std::vector<Id> moves;
    for (; trace != no_id; trace = traces_[trace].before) moves.push_back(traces_[trace].move);
    Line<G> line;
    for (; !moves.empty(); moves.pop_back())
      line.push_back(detail::step_at(game_, detail::end_of(frames[0].state, line), moves.back()));
    return line;
  }

  const G& game_;
  Array<Trace> traces_;
};

}  // namespace winline::detail::hidden
