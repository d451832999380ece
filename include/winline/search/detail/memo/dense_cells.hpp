#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <winline/detail/memory/block.hpp>
#include <winline/detail/numbers.hpp>

namespace winline::detail {

/// The memo as a plain array, for a game with a perfect index. A state's number is its key.
template <class Value>
class DenseCells {
 public:
  static constexpr std::uint64_t most_keys = (std::uint64_t{1} << 31) - 4;

  explicit DenseCells(Meter& meter) : cells_(meter), high_halves_(meter) {}

  static constexpr std::uint64_t bytes_for(std::uint64_t keys) { return keys * sizeof(Cell); }
  void open(std::uint64_t keys) { cells_.grow_with_zeros(bytes_for(keys)); }

  void prefetch_cell(Id id) const { prefetch(&cell(id)); }
  bool has_met(Id id) const { return cell(id).link != 0; }
  bool is_solved(Id id) const { return cell(id).link >= solved; }
  Id rank(Id id) const { return cell(id).link - 2; }
  Id choice(Id id) const { return cell(id).link == no_id ? no_id : cell(id).link - solved; }

  Value value(Id id) const {
    if constexpr (splits) {
      if (high_halves_.size() != 0) [[unlikely]] {
        return Value((std::uint64_t{high_halves_.as<Id>()[id]} << 32) +
                     std::uint64_t(cell(id).value));
      }
    }
    return cell(id).value;
  }

  void set_rank(Id id, Id rank) { cell(id).link = rank + 2; }

  void solve(Id id, const Value& value, Id choice) {
    cell(id).value = Stored(value);
    if constexpr (splits) {
      if (Stored(value) != value) [[unlikely]] {
        high_halves_.grow_with_zeros(cells_.size() / 2);
        high_halves_.as<Id>()[id] = Id((std::uint64_t(value) - std::uint64_t(Stored(value))) >> 32);
      }
    }
    cell(id).link = choice | solved;
  }

 private:
  template <class, class>
  friend class SharedTable;

  static constexpr Id solved = Id{1} << 31;

  /// Most scores fit in 32 bits, so the rest gets an array only once one does not.
  static constexpr bool splits = std::same_as<Value, std::int64_t>;
  using Stored = std::conditional_t<splits, std::int32_t, Value>;

  struct Cell {
    [[no_unique_address]] Stored value;
    Id link;  ///< 0 if never met, 2 more than the rank, or the choice with the bit `solved`
  };

  Cell& cell(Id id) const { return cells_.as<Cell>()[id]; }

  Block cells_;
  Block high_halves_;
};

}  // namespace winline::detail
