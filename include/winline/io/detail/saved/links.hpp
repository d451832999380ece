#pragma once

// How one entry names the entry that its best move leads to.

#include <cstdint>

#include <winline/detail/numbers.hpp>
#include <winline/io/detail/saved/decoder.hpp>
#include <winline/io/detail/saved/encoder.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

/// 0 for no move, 1 for one that was forgotten, and else 2 more than the difference as an
/// `integer`.
inline void write_link(Encoder& out, Id from, Id to) {
  if (to >= forgotten) return out.natural(to == no_id ? 0 : 1);
  out.natural(2 + (to >= from ? 2 * std::uint64_t{to - from} : 2 * std::uint64_t{from - to} - 1));
}

inline Id read_link(Decoder& in, Id from, Id count, bool may_be_forgotten) {
  const std::uint64_t code = in.natural();
  if (code == 0) return no_id;
  if (code == 1 && may_be_forgotten) return forgotten;
  const std::uint64_t to = code % 2 == 0 ? from + (code / 2 - 1) : from - code / 2;
  in.require(code != 1 && to < count, "a best move leads nowhere");
  return Id(to);
}

}  // namespace winline::detail
