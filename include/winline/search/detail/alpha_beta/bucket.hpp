#pragma once

// How a table keeps entries: in five bytes each, beside their keys.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <winline/detail/platform/simd.hpp>
#include <winline/search/detail/alpha_beta/interval.hpp>

namespace winline::detail {

/// An entry without its work: twelve bits for each bound, and eight for the best move. Bounds
/// that do not fit are kept elsewhere.
struct PackedEntry {
  static constexpr std::int64_t largest = 2046;

  static bool fits(Interval bounds) { return fits(bounds.low) && fits(bounds.high); }

  static PackedEntry of(const TableEntry& entry) {
    const Interval bounds = fits(entry.bounds) ? entry.bounds : Interval{infinity, -infinity};
    return {code_of(bounds.low) << 20 | code_of(bounds.high) << 8 | entry.best_move};
  }

  bool has_bounds() const { return bits >> 8 != top << 12; }
  Interval bounds() const { return {score_of(bits >> 20), score_of(bits >> 8 & 0xFFF)}; }
  std::uint8_t best_move() const { return std::uint8_t(bits); }
  void forget_best_move() { bits &= ~0xFFU; }

  std::uint32_t bits = top << 8;

 private:
  static constexpr std::int64_t zero = largest + 1;
  static constexpr std::uint32_t top = 2 * zero;

  static bool fits(std::int64_t score) {
    return (score >= -largest && score <= largest) || !is_finite(score);
  }
  static std::uint32_t code_of(std::int64_t score) {
    return std::uint32_t(std::clamp(score, -zero, zero) + zero);
  }
  static std::int64_t score_of(std::uint32_t code) {
    return code == 0 ? -infinity : code == top ? infinity : std::int64_t{code} - zero;
  }
};

/// As many slots as fit into a cache line, or into the lines that two need. They fill from the
/// first. An empty one has no bounds, so it does no harm if its key matches.
template <class Key>
struct alignas(cache_line) EntryBucket {
  static constexpr std::size_t slot_bytes = sizeof(Key) + sizeof(PackedEntry) + 1;
  static constexpr std::size_t ways =
      ((2 * slot_bytes / cache_line + 1) * cache_line - 1) / slot_bytes;
  static constexpr int ages = 8;
  static constexpr int most_work = 30;

  bool is_empty(std::size_t way) const { return stamps[way] == 0; }
  std::uint8_t work(std::size_t way) const {
    return std::uint8_t(std::max<int>(stamps[way] / ages - 1, 0));
  }
  void stamp(std::size_t way, int work_done, int age) {
    stamps[way] = std::uint8_t((std::min<int>(work_done, most_work) + 1) * ages + age);
  }

  /// An age counts as much as sixteen times the work.
  int worth(std::size_t way, int age) const {
    return is_empty(way) ? -4 * ages : stamps[way] / ages - 4 * ((age - stamps[way]) & (ages - 1));
  }

  /// The key's own slot, or else the one of least worth.
  std::size_t way_for(const Key& key, int age) const {
    std::size_t least = 0;
    for (std::size_t way = 0; way < ways; ++way) {
      if (keys[way] == key) return way;
      least = worth(way, age) < worth(least, age) ? way : least;
    }
    return least;
  }

  std::array<Key, ways> keys{};
  std::array<PackedEntry, ways> packed{};
  std::array<std::uint8_t, ways> stamps{};  ///< work and age
  std::uint8_t latch = 0;
};

}  // namespace winline::detail
