#pragma once

namespace winline::detail {

/// How a kind of table is written to a file and read back. The tables befriend it, and
/// io/detail/saved defines it for each.
template <class Table>
struct Saved;

/// Reaches into a solver or table for `solve_all` and the exports. They befriend it too.
struct TableAccess;

/// The type by which a table is saved: its own, or a base's.
template <class Table>
struct SavedAs {
  using type = Table;
};

}  // namespace winline::detail
