#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/hidden/stage.hpp>

namespace winline::detail::hidden {

/// Gives an array a new size and contents, in the memory that it has.
template <class T>
void refill(Array<T>& array, std::size_t size, const T& value) {
  array.clear();
  array.extend(size, value);
}

/// The views of a stage in which one side has a choice: a tree, in a list with parents first.
///
/// The list falls into parts. The first is the trunk. The others hang from its sequences, no two
/// from the same, so threads can work on them apart. They are the same for any number of threads.
class Choices {
 public:
  static constexpr Id branches = 64;

  struct View {
    Id parent, first, end;  ///< sequences
  };

  explicit Choices(Meter& meter)
      : views(meter), answers(meter), place(meter), weight_(meter), part_(meter) {}

  void lay_out(const Decision* begin, const Decision* end, Id given_sequences) {
    weigh(begin, end, given_sequences);
    const std::array<Size, branches + 1> sizes = divide(begin, end);
    std::array<Id, branches + 1> next_view{}, next_sequence{};
    sequences = 1;
    for (std::size_t part = 0; part <= branches; ++part) {
      next_view[part] = parts[part];
      parts[part + 1] = parts[part] + sizes[part].views;
      next_sequence[part] = sequences;
      sequences += sizes[part].moves;
    }
    refill(views, parts.back(), {});
    refill(answers, parts.back(), {});
    refill(place, given_sequences, {});
    Id given = 1;
    for (const Decision* view = begin; view != end; given += (view++)->moves) {
      place[given] = place[view->parent];  // a forced move changes no odds
      if (view->moves == 1) continue;
      const std::size_t part = part_[view->parent];
      const Id first = next_sequence[part];
      next_sequence[part] += view->moves;
      answers[next_view[part]] = view->answer;
      views[next_view[part]++] = {place[view->parent], first, next_sequence[part]};
      for (Id move = 0; move < view->moves; ++move) place[given + move] = first + move;
    }
    weight_.clear_and_shrink();
    part_.clear_and_shrink();
  }

  Array<View> views;
  Array<Id> answers;  ///< of each view, as in its `Decision`
  Array<Id> place;    ///< the number here of each of the stage's sequences
  Id sequences = 1;
  std::array<Id, branches + 2> parts{};  ///< where each begins in `views`

 private:
  struct Size {
    Id views, moves;
  };

  /// Counts the sequences below each.
  void weigh(const Decision* begin, const Decision* end, Id given) {
    refill(weight_, given, {});
    for (const Decision* view = end; view != begin;) {
      --view;
      for (Id move = 0; move < view->moves; ++move) weight_[view->parent] += weight_[--given] + 1;
    }
  }

  /// Chooses the part for the views after each sequence, and counts each part's views and moves.
  std::array<Size, branches + 1> divide(const Decision* begin, const Decision* end) {
    std::array<Size, branches + 1> sizes{};
    const Id grain = weight_[0] / branches + 1;
    refill(part_, weight_.size(), {});
    Id dealt = 0;
    Id given = 1;
    for (const Decision* view = begin; view != end; ++view) {
      const std::uint8_t part = part_[view->parent];
      for (Id move = 0; move < view->moves; ++move, ++given) {
        part_[given] = part;
        if (part != 0 || view->moves == 1 || weight_[given] > grain) continue;
        part_[given] = std::uint8_t(1 + dealt / grain);
        dealt += weight_[given];
      }
      if (view->moves == 1) continue;
      ++sizes[part].views;
      sizes[part].moves += view->moves;
    }
    return sizes;
  }

  Array<Id> weight_;
  Array<std::uint8_t> part_;
};

}  // namespace winline::detail::hidden
