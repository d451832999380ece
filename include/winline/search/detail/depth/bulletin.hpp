#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>

#include <winline/search/detail/depth/transpositions.hpp>

namespace winline::detail {

/// What the threads of an alpha-beta search tell each other: where they are, and what they found.
template <class Key>
class Bulletin {
 public:
  Bulletin(Meter& meter, std::size_t threads, std::int64_t max_bytes) {
    for (std::size_t i = 0; i < 4 * threads; ++i)
      sections_.emplace_back(meter).table.renew(max_bytes / std::int64_t(4 * threads));
  }

  /// It goes by the hash alone, as it only decides the order of work.
  bool is_busy(std::uint64_t hash) { return visitors(hash).load(std::memory_order_relaxed) > 0; }
  void arrive(std::uint64_t hash) { ++visitors(hash); }
  /// True if another thread is still there.
  bool depart(std::uint64_t hash) { return --visitors(hash) > 0; }

  Interval bounds(const Key& key, std::uint64_t hash) {
    Section& section = section_of(hash);
    const std::scoped_lock lock(section.mutex);
    return section.table.find(key, hash).bounds;
  }

  void publish(const Key& key, std::uint64_t hash, Finding finding) {
    Section& section = section_of(hash);
    const std::scoped_lock lock(section.mutex);
    const Interval known = section.table.find(key, hash).bounds;
    finding.bounds = {std::max<std::int64_t>(known.low, finding.bounds.low),
                      std::min<std::int64_t>(known.high, finding.bounds.high)};
    section.table.store(key, hash, finding);
  }

  /// Goes up whenever a thread's work may have been done by another.
  std::atomic<std::uint64_t> news = 0;

 private:
  struct alignas(cache_line) Section {
    explicit Section(Meter& meter) : table(meter) {}
    std::mutex mutex;
    Transpositions<Key> table;
  };

  Section& section_of(std::uint64_t hash) {
    return sections_[std::size_t(hash >> 16 & 0xFFFF) * sections_.size() >> 16];
  }
  std::atomic<std::uint16_t>& visitors(std::uint64_t hash) {
    return visitors_[std::size_t(hash >> 50)];
  }

  std::deque<Section> sections_;
  std::array<std::atomic<std::uint16_t>, 1 << 14> visitors_{};
};

}  // namespace winline::detail
