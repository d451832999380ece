#pragma once

// How one entry names the entry that its best move leads to.

#include <cstdint>

#include <winline/detail/numbers.hpp>
#include <winline/io/detail/saved/decoder.hpp>
#include <winline/io/detail/saved/encoder.hpp>

namespace winline::detail {

/// A link names the entry that a best move leads to. It is 0 for none, and else 2 more than the
/// difference as an `integer`. Format 1 also has 1, for a move to a passing state that was not
/// kept.
inline void write_link(Encoder& out, Id from, Id to) {
  if (to == no_id) return out.natural(0);
  out.natural(2 + (to >= from ? 2 * std::uint64_t{to - from} : 2 * std::uint64_t{from - to} - 1));
}

inline Id read_link(Decoder& in, Id from, Id count, bool may_be_forgotten) {
  const std::uint64_t code = in.natural();
  if (code == 0 || (code == 1 && may_be_forgotten)) return no_id;
  const std::uint64_t to = code % 2 == 0 ? from + (code / 2 - 1) : from - code / 2;
  in.require(code != 1 && to < count, "a best move leads nowhere");
  return Id(to);
}

}  // namespace winline::detail
