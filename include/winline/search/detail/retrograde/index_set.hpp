#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <winline/detail/memory/block.hpp>
#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/search/detail/graph/parts.hpp>

namespace winline::detail {

/// A set of indices, a bit each, which is listed or cleared in time proportional to what it
/// holds. So a million thin layers take no longer than one thick one. Each part has a summary, with
/// a bit for each of its words that is in use, and the parts in use are listed.
template <class Index>  // so that only a program with a table compiles this
class IndexSetOf {
  static_assert(part_size == std::size_t{64} * 64);

 public:
  IndexSetOf(Meter& meter, Index size) : words_(meter), summaries_(meter), parts_(meter) {
    words_.grow_with_zeros((size / 64 + 1) * 8);
    summaries_.grow_with_zeros(parts_for(size) * 8);
    parts_.grow(parts_for(size) * sizeof(Index));
  }

  /// Threads may call this at once.
  void insert(Index index) {
    const std::size_t part = index / part_size;
    if (!set_first(word(index / 64), index % 64) || !set_first(summary(part), index / 64 % 64))
      return;
    parts_.as<Index>()[atomically(count_).fetch_add(1, std::memory_order_relaxed)] = part;
  }

  bool empty() const { return count_ == 0; }
  std::span<Index> parts() const { return {parts_.as<Index>(), count_}; }

  /// Puts the parts in order, as memory is best read that way.
  void sort() { std::sort(parts().begin(), parts().end()); }

  /// Whether a sorted set has a part from `first` to `last`.
  bool touches(std::size_t first, std::size_t last) const {
    const auto next = std::lower_bound(parts().begin(), parts().end(), first);
    return next != parts().end() && *next <= last;
  }

  /// Whether it holds enough to be worth waking other threads for.
  bool is_thick() const {
    constexpr int least_words = 16;
    int words = 0;
    for (std::size_t i = 0; i < count_ && words < least_words; ++i)
      words += std::popcount(summary(parts()[i]));
    return words >= least_words;
  }

  template <class Use>
  void for_each_in(std::size_t part, Use use) const {
    each_bit(summary(part), part, [&](std::size_t at) { each_bit(word(at), at, use); });
  }

  void clear() {
    for (const std::size_t part : parts()) {
      each_bit(summary(part), part, [&](std::size_t at) { word(at) = 0; });
      summary(part) = 0;
    }
    count_ = 0;
  }

 private:
  std::uint64_t& word(std::size_t at) const { return words_.as<std::uint64_t>()[at]; }
  std::uint64_t& summary(std::size_t part) const { return summaries_.as<std::uint64_t>()[part]; }

  /// Sets a bit, and tells whether it is the first of its word.
  static bool set_first(std::uint64_t& bits, std::size_t bit) {
    return atomically(bits).fetch_or(std::uint64_t{1} << bit, std::memory_order_relaxed) == 0;
  }

  /// Calls `use` with the number of each bit of the word that has the number `at`.
  static void each_bit(std::uint64_t bits, std::size_t at, const auto& use) {
    for (; bits != 0; bits &= bits - 1) use(64 * at + std::size_t(std::countr_zero(bits)));
  }

  Block words_;
  Block summaries_;
  Block parts_;
  Index count_ = 0;
};

using IndexSet = IndexSetOf<std::size_t>;

}  // namespace winline::detail
