#pragma once

namespace winline::detail {

/// How a kind of table is written to a file and read back. The tables befriend it, and
/// io/detail/saved defines it for each.
template <class Table>
struct Saved;

/// The type by which a table is saved: its own, or a base's.
template <class Table>
struct SavedAs {
  using type = Table;
};

}  // namespace winline::detail
