#pragma once

// Sets and lists of cells, in two sizes. The searches are compiled once for each.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "level.hpp"

namespace sokoban {

/// Most levels fit this size, at which nothing is allocated.
struct Small {
  static constexpr int capacity = 256;
  using Number = std::uint8_t;
  using Words = std::array<std::uint64_t, capacity / 64>;
  static Words zeros(int /*cells*/) { return {}; }

  /// Room for an entry a cell, to be written before it is read.
  template <class T>
  struct List : std::array<T, capacity> {
    explicit List(int /*cells*/) {}  // NOLINT(*-member-init)
  };
};

struct Large {
  using Number = std::uint16_t;
  using Words = std::vector<std::uint64_t>;
  static Words zeros(int cells) { return Words((cells + 63) / 64); }

  template <class T>
  using List = std::vector<T>;
};

template <class Size, class T = typename Size::Number>
using List = typename Size::template List<T>;

template <class Size>
struct CellSet {
  typename Size::Words words{};

  static CellSet none(const Level& level) { return {Size::zeros(level.size())}; }
  static CellSet of(const Level& level, const std::vector<Cell>& cells) {
    CellSet set = none(level);
    for (const Cell cell : cells) set.flip(cell);
    return set;
  }

  bool has(Cell cell) const { return (words[cell / 64U] >> cell % 64U & 1) != 0; }
  void flip(Cell cell) { words[cell / 64U] ^= std::uint64_t{1} << cell % 64U; }
  void add_all(const CellSet& others) {
    for (std::size_t word = 0; word < words.size(); ++word) words[word] |= others.words[word];
  }
  void each(auto&& use) const {
    for (int word = 0; word < std::ssize(words); ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
        use(64 * word + std::countr_zero(bits));
    }
  }
  bool operator==(const CellSet&) const = default;
};

/// A list of different cells.
template <class Size>
class Queue {
 public:
  explicit Queue(const Level& level) : members(CellSet<Size>::none(level)), cells_(level.size()) {}

  void add(Cell cell) {
    if (cell == wall || members.has(cell)) return;
    members.flip(cell);
    cells_[size_++] = typename Size::Number(cell);
  }
  bool has_next() const { return taken_ < size_; }
  Cell next() { return cells_[taken_++]; }

  CellSet<Size> members;

 private:
  List<Size> cells_;
  int size_ = 0, taken_ = 0;
};

/// Calls `visit` for each cell that one can walk to.
template <class Size>
void walk(const Level& level, const auto& boxes, Cell start, auto&& visit) {
  List<Size> stack(level.size());
  List<Size, std::uint8_t> closed(level.size());
  std::ranges::fill(closed, std::uint8_t{0});
  boxes.each([&](Cell box) { closed[box] = 1; });
  closed[wall] = closed[start] = 1;
  stack[0] = typename Size::Number(start);
  for (int size = 1; size > 0;) {
    const Cell cell = stack[--size];
    visit(cell);
    for (const Cell next : level.next[cell]) {  // without a branch, as this is the inner loop
      stack[size] = typename Size::Number(next);
      size += 1 - std::exchange(closed[next], 1);
    }
  }
}

/// Where one can walk to.
template <class Size>
CellSet<Size> room_around(const Level& level, const auto& boxes, Cell start) {
  auto room = CellSet<Size>::none(level);
  walk<Size>(level, boxes, start, [&](Cell cell) { room.flip(cell); });
  return room;
}

/// The lowest cell of that room, which stands for all of them. Cells are numbered by their distance
/// from cell 1, so walking downhill often gets there without a look at the rest.
template <class Size>
Cell first_of_room(const Level& level, const auto& boxes, Cell start) {
  Cell first = start;
  for (Cell before = wall; std::exchange(before, first) != first;) {
    for (const Cell next : level.next[before]) {
      if (next < first && next != wall && !boxes.has(next)) first = next;
    }
  }
  if (first > 1) walk<Size>(level, boxes, start, [&](Cell cell) { first = std::min(first, cell); });
  return first;
}

/// Returns `use(size)`, for the smallest size that the level fits.
auto with_size_of(const Level& level, auto&& use) {
  return level.size() <= Small::capacity ? use(Small{}) : use(Large{});
}

}  // namespace sokoban
