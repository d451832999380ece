#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/detail/tables/trail.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// A trail whose records stay with the member that made them.
template <Cluster Processes>
class SharedTrail {
 public:
  SharedTrail(Team<Processes>& team, Meter& meter)
      : team_(team),
        pieces_(team.threads, [&](std::size_t /*thread*/) { return Piece{ByteTrail(meter)}; }),
        runs_(meter) {}

  ByteTrail& piece(std::size_t thread) { return pieces_[thread].trail; }

  /// The thread's last `count` records are of the states from number `first` on.
  void commit(std::size_t thread, std::uint64_t first, std::uint64_t count) {
    if (count == 0) return;
    if (!runs_.empty()) {
      // Short runs are joined, or a narrow search would need more room for them than for records.
      const Run last = runs_.back();
      if (last.thread == thread && last.end == first && first - last.first < 64) {
        runs_.back() = {last.first, first + count, thread, piece(thread).mark()};
        return;
      }
    }
    runs_.push(first, first + count, thread, piece(thread).mark());
  }

  /// The moves from the start to state `last`, last move first.
  std::vector<std::uint32_t> moves_back_from(std::uint64_t last) {
    std::vector<std::uint32_t> moves;
    while (last != 0) {
      std::optional<ByteTrail::Link> link = find(last);
      team_.trade_with_others([&, own = link](std::size_t /*rank*/, auto& out) { out.put(own); },
                              [&](std::size_t /*rank*/, auto& in) {
                                std::optional<ByteTrail::Link> theirs;
                                in.get(theirs);
                                if (theirs) link = theirs;
                              });
      const auto [parent, move] = link.value_or(ByteTrail::Link{});
      moves.push_back(move);
      last = parent;
    }
    return moves;
  }

 private:
  struct alignas(cache_line) Piece {
    ByteTrail trail;
  };
  struct Run {
    std::uint64_t first, end;
    std::size_t thread;
    ByteTrail::Mark mark;
  };

  /// Empty if another rank has the record.
  std::optional<ByteTrail::Link> find(std::uint64_t state) {
    const Run* run = std::partition_point(runs_.begin(), runs_.end(),
                                          [&](const Run& each) { return each.end <= state; });
    if (run == runs_.end() || state < run->first) return std::nullopt;
    ByteTrail::Mark mark = run->mark;
    for (std::uint64_t later = run->end - 1; later > state; --later)
      piece(run->thread).step_back(mark);
    return piece(run->thread).step_back(mark);
  }

  Team<Processes>& team_;
  FixedArray<Piece> pieces_;
  Array<Run> runs_;
};

}  // namespace winline::detail
