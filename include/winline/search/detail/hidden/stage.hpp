#pragma once

// A stage is the play from one state of common knowledge to the next ones, or to the end. It is
// kept in sequence form (Koller, Megiddo and von Stengel 1994): if a side forgets nothing, then its
// last view and move, a sequence, stand for all that it has done, and the expected payoff is
// bilinear in the chances with which the two sides play their sequences.

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/search/detail/chance/field.hpp>

namespace winline::detail::hidden {

/// Sides are numbered: 0 is the player, and 1 the opponent.
template <class T>
using Sides = std::array<T, 2>;

template <class T>
Sides<T> for_each_side(Meter& meter) {
  return {T(meter), T(meter)};
}

/// A sum of gains, which is at most `doubt` from the truth.
struct Sum {
  double middle = 0;
  double doubt = 0;

  Sum operator+(Sum other) const {
    const TwoDoubles sum = TwoDoubles::sum(middle, other.middle);
    return {sum.high, rounded(rounded(doubt + other.doubt) + std::abs(sum.low))};
  }
};

/// How play has come to a state, since its stage began.
struct Reach {
  Sides<Id> sequence{};  ///< 0 before a side's first move
  double chance = 1;
  Sum gain{};
  double roundings = 0;  ///< that `chance` and `gain.doubt` have been through
};

/// Stands for no bound. A compiler may be told that there are no infinities.
inline constexpr double unbounded = 1e300;
/// A gain or a gap this small may be nothing but the allowance for underflow.
inline constexpr double negligible = 1e-250;

/// Bounds on the value of a stage.
struct StageValue {
  double lower = 0;
  double upper = 0;
  Id height = 0;     ///< the most stages that may follow; `no_id` while it is being read
  double scale = 0;  ///< the largest payoff in it or after it

  Sum as_sum() const {
    const double middle = rounded(lower + upper) / 2;
    return {middle, std::max<double>(rounded(upper - middle), rounded(middle - lower))};
  }
};

/// A view. Its sequences follow those of the one before it in the list.
struct Decision {
  Id parent;  ///< the sequence that leads here
  Id moves;
  Id answer;  ///< where its odds go, among those of all views
};

/// An end of a stage: what it pays the player, times chance's share in getting there.
struct Leaf {
  Sides<Id> sequence;
  double payoff;
};

struct Stage {
  Id id = 0;
  Sides<std::size_t> first_decision{};
  std::size_t first_leaf = 0, first_doubt = 0;
  Sides<Id> sequences{1, 1};
  Id height = 0;
  std::uint64_t ends = 0;
  double roundings = 0;    ///< the most of any leaf
  double largest = 0;      ///< payoff, in size
  double later_scale = 0;  ///< the largest of the later stages
  double inherited = 0;    ///< the widest gap between the bounds of a later stage
};

/// The stages that are being read. One that is met within another is solved first, so the lists
/// are stacks, and what lies above a stage's marks is its own.
struct OpenStages {
  /// Leaves room for the sums of an iteration.
  static constexpr double most_payoff = 1e280;
  /// A doubt of this many roundings of its payoff needs no entry of its own.
  static constexpr double slight = 4;

  explicit OpenStages(Meter& meter)
      : stages(meter),
        decisions(for_each_side<Array<Decision>>(meter)),
        leaves(meter),
        doubts(meter) {}

  Stage& top() const { return stages.back(); }

  void open(Id id) {
    stages.push(id, Sides<std::size_t>{decisions[0].size(), decisions[1].size()}, leaves.size(),
                doubts.size());
  }
  void close() {
    for (const std::size_t side : {0U, 1U}) decisions[side].truncate(top().first_decision[side]);
    leaves.truncate(top().first_leaf);
    doubts.truncate(top().first_doubt);
    stages.pop();
  }

  /// Returns its first sequence.
  Id add_decision(std::size_t side, const Decision& decision) {
    decisions[side].push(decision);
    top().sequences[side] += decision.moves;
    return top().sequences[side] - decision.moves;
  }

  void add_end(const Reach& reach, Sum rest) {
    const Sum total = reach.gain + rest;
    const double size = std::abs(total.middle) + total.doubt;
    if (!(size <= most_payoff)) {
      throw std::overflow_error("winline: a total of gains is beyond 1e280");
    }
    Stage& stage = top();
    ++stage.ends;
    if (size == 0) return;
    stage.largest = std::max<double>(stage.largest, size);
    stage.roundings = std::max<double>(stage.roundings, reach.roundings + slight);
    leaves.push(reach.sequence, rounded(reach.chance * total.middle));
    if (total.doubt > std::abs(total.middle) * (slight * DBL_EPSILON / 2))
      doubts.push(reach.sequence, rounded(reach.chance * total.doubt));
  }

  void add_later_stage(const Reach& reach, const StageValue& value) {
    top().height = std::max<Id>(top().height, value.height + 1);
    top().later_scale = std::max<double>(top().later_scale, value.scale);
    top().inherited = std::max<double>(top().inherited, rounded(value.upper - value.lower));
    add_end(reach, value.as_sum());
  }

  Array<Stage> stages;
  Sides<Array<Decision>> decisions;
  Array<Leaf> leaves;
  Array<Leaf> doubts;  ///< how far some of the leaves may be wrong
};

}  // namespace winline::detail::hidden
