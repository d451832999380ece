#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/narrow_array.hpp>
#include <winline/detail/platform/atomic_ref.hpp>

namespace winline::detail {

/// For each index, how many more of its successors must be settled before it is. It is 0 for one
/// that is settled already, or never can be.
template <class Index>  // so that only a program with a table compiles this
class Escapes {
 public:
  /// What `set` throws for a count that needs a wider array.
  struct TooMany {
    std::size_t count;
  };

  /// Each count is a word that the processor can change atomically, so never one of three bytes.
  Escapes(Meter& meter, Index size, std::size_t most)
      : most_(most <= UINT8_MAX    ? UINT8_MAX
              : most <= UINT16_MAX ? UINT16_MAX
                                   : UINT32_MAX),
        counts_(meter, size, most_) {}

  void set(Index index, std::size_t count) {
    if (count > most_) throw TooMany{count};
    counts_.set(index, count);
  }

  void prefetch_for(Index index) const { prefetch(counts_.address(index)); }

  bool remain(Index index) const {
    return with_count(index, [](auto count) { return count.load(relaxed) != 0; });
  }

  /// Takes one away, and tells whether it was the last. With `is_shared`, other threads may too.
  bool close_one(Index index, bool is_shared) {
    return with_count(index, [&](auto count) {
      for (auto old = count.load(relaxed); old != 0;) {
        const auto fewer = decltype(old)(old - 1);
        if (!is_shared) count.store(fewer, relaxed);
        if (!is_shared || count.compare_exchange_weak(old, fewer, relaxed)) return fewer == 0;
      }
      return false;
    });
  }

 private:
  static constexpr std::memory_order relaxed = std::memory_order_relaxed;

  template <class Use>
  bool with_count(Index index, Use use) const {
    void* const at = counts_.address(index);
    if (most_ == UINT8_MAX) return use(atomically(*static_cast<std::uint8_t*>(at)));
    if (most_ == UINT16_MAX) return use(atomically(*static_cast<std::uint16_t*>(at)));
    return use(atomically(*static_cast<std::uint32_t*>(at)));
  }

  std::uint32_t most_;
  NarrowArray counts_;
};

}  // namespace winline::detail
