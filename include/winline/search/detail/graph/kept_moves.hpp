#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/narrow_array.hpp>

namespace winline::detail {

/// An index is cut into parts, which threads claim one at a time.
inline constexpr std::size_t part_size = 4096;

constexpr std::size_t parts_for(std::size_t size) { return (size + part_size - 1) / part_size; }

/// The end of a part, in an index of this size.
constexpr std::size_t end_of_part(std::size_t part, std::size_t size) {
  return size - part * part_size < part_size ? size : (part + 1) * part_size;
}

/// Takes in moves between numbered states, and then tells those into any state, at two or three
/// bytes a move.
///
/// A move is first added to a pile for the part that it leads into. Each part is then sorted by
/// itself, within the cache. Both forms hold a state as its difference from the one before, seven
/// bits a byte, which is short because states with near numbers mostly have near successors.
template <class Node>
class KeptMoves {
 public:
  /// `writers` is how many threads add moves.
  KeptMoves(Meter& meter, std::size_t writers) : meter_(&meter), piles_(meter), parts_(meter) {
    while (piles_.size() < writers) piles_.push(Array<Pile>(meter));
  }

  /// A writer's `from` must never fall.
  void add(std::size_t writer, Node from, Node to) {
    Array<Pile>& piles = piles_[writer];
    while (piles.size() <= to / part_size) piles.push(Pile(*meter_));
    Pile& pile = piles[to / part_size];
    const std::uint64_t step = from - std::exchange(pile.last, from);
    pile.bytes.append([&](auto push) { encode(step * part_size + to % part_size, push); });
  }

  /// Call this after the last move, with the number of states, and then `sort` for every part.
  void close(std::size_t size) {
    size_ = size;
    while (parts_.size() < parts_for(size)) parts_.push(Part(*meter_));
  }

  /// Threads may sort different parts at once.
  [[gnu::noinline]] void sort(std::size_t part) {
    const std::size_t first = part * part_size;
    const std::size_t count = end_of_part(part, size_) - first;
    Array<std::size_t> ends(*meter_, count, 0);
    const auto encode_all = [&](auto put) {
      Array<std::size_t> last(*meter_, count, first);
      each_piled(part, [&](std::size_t from, std::size_t to) {
        encode(fold_sign(std::uint64_t{from} - std::exchange(last[to], from)),
               [&](std::uint8_t byte) { put(ends[to]++, byte); });
      });
    };
    encode_all([](std::size_t /*at*/, std::uint8_t /*byte*/) {});
    std::size_t total = 0;
    for (std::size_t& end : ends) total += std::exchange(end, total);
    if (total == 0) return;

    auto& [starts, bytes] = parts_[part];
    bytes.extend(total, 0);
    encode_all([at = bytes.begin()](std::size_t i, std::uint8_t byte) { at[i] = byte; });
    starts = NarrowArray(*meter_, count + 1, total);
    for (std::size_t to = 0; to < count; ++to) starts.set(to + 1, ends[to]);
    for (Array<Pile>& piles : piles_) {
      if (part < piles.size()) piles[part] = Pile(*meter_);
    }
  }

  /// Calls `use(from)` for each move into a state; those of one writer in the order of their
  /// adding.
  template <class Use>
  void each_before(Node to, Use use) const {
    const auto& [starts, bytes] = parts_[to / part_size];
    if (bytes.empty()) return;
    std::size_t from = to - to % part_size;
    const std::uint8_t* const end = bytes.begin() + starts[to % part_size + 1];
    for (const std::uint8_t* at = bytes.begin() + starts[to % part_size]; at != end;)
      use(Node(from += std::size_t(unfold_sign(decode(at)))));
  }

 private:
  struct Pile {
    explicit Pile(Meter& meter) : bytes(meter) {}
    Array<std::uint8_t> bytes;
    std::size_t last = 0;
  };

  struct Part {
    explicit Part(Meter& meter) : starts(meter), bytes(meter) {}
    NarrowArray starts;
    Array<std::uint8_t> bytes;
  };

  static void encode(std::uint64_t number, const auto& put) {
    for (; number >= 128; number >>= 7) put(std::uint8_t(number | 128));
    put(std::uint8_t(number));
  }
  static std::uint64_t decode(const std::uint8_t*& at) {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      number |= std::uint64_t{*at & 127U} << shift;
      if (*at++ < 128) return number;
    }
  }

  /// 0, -1, 1, -2, ... as 0, 1, 2, 3, ...
  static std::uint64_t fold_sign(std::uint64_t step) { return step << 1 ^ (0 - (step >> 63)); }
  static std::uint64_t unfold_sign(std::uint64_t code) { return code >> 1 ^ (0 - (code & 1)); }

  /// Calls `use(from, to)`, where `to` counts from the start of the part.
  template <class Use>
  void each_piled(std::size_t part, Use use) const {
    for (const Array<Pile>& piles : piles_) {
      if (part >= piles.size()) continue;
      std::size_t from = 0;
      const std::uint8_t* const end = piles[part].bytes.end();
      for (const std::uint8_t* at = piles[part].bytes.begin(); at != end;) {
        const std::uint64_t code = decode(at);
        use(from += std::size_t(code / part_size), std::size_t(code % part_size));
      }
    }
  }

  Meter* meter_;
  Array<Array<Pile>> piles_;  ///< by writer and part
  Array<Part> parts_;
  std::size_t size_ = 0;
};

}  // namespace winline::detail
