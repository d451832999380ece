#pragma once

// Ranks a state's moves by what the rules alone reveal.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/keys/pack.hpp>

namespace winline::detail {

/// Which signs of a good move count, the weightiest first. The table's best move comes before all.
struct MoveOrder {
  /// Rules mostly list moves from one edge of a board to the other, so `central` is history with a
  /// liking for the middle of the list. That also counts where all moves leave as many replies.
  enum class Tiebreak : std::uint8_t { history, listed, reversed, central };

  bool operator==(const MoveOrder&) const = default;

  bool learns() const { return tiebreak == Tiebreak::history || tiebreak == Tiebreak::central; }

  bool moves_again = false;
  bool gains_most = false;
  bool leaves_few_replies = false;
  Tiebreak tiebreak = Tiebreak::listed;
};

/// Which moves have caused cuts: Schaeffer's history heuristic, as a moving average.
///
/// A move counts as another one each time that it comes up again on a line. That tells apart the
/// cells of a column in Connect Four, and changes nothing where a move names its cell.
class History {
 public:
  static constexpr int most_merit = 1 << 14;

  /// Stands for a move, or for its position in the list if it cannot be read quickly.
  template <class Move>
  static std::uint16_t name_of([[maybe_unused]] const Move& move, std::size_t position) {
    std::uint64_t word = position;
    if constexpr (shape_of<Move>().fault == Fault::none && !shape_of<Move>().varies) {
      if constexpr (kind_of<Move> == Kind::scalar) {
        word = std::uint64_t(move);  // NOLINT(*-char-misuse): any number will do
      } else {
        word = hash_of(detail::pack(move)) >> 32;
      }
    }
    return std::uint16_t(word * 0x9E3779B97F4A7C15U >> (64 - name_bits));
  }

  void play(std::uint16_t name) { ++times_[name]; }
  void take_back(std::uint16_t name) { --times_[name]; }

  /// Both take the mean of their merits. Threads that order moves alike meet the same states.
  void share_with(History& other) {
    for (std::size_t i = 0; i < merits_.size(); ++i)
      other.merits_[i] = merits_[i] = std::int16_t((merits_[i] + other.merits_[i]) / 2);
  }

  int merit(std::uint16_t name, bool side) const { return merits_[slot_of(name, side)]; }

  /// Moves a merit towards `goal` by `weight` 1024ths of the way.
  void pull(std::uint16_t name, bool side, int goal, int weight) {
    std::int16_t& merit = merits_[slot_of(name, side)];
    merit = std::int16_t(merit + (goal - merit) * weight / 1024);
  }

 private:
  static constexpr int name_bits = 10;
  static constexpr std::size_t names = 1 << name_bits;

  /// Any odd stride would do.
  std::size_t slot_of(std::uint16_t name, bool side) const {
    return (name + times_[name] * std::size_t{45}) % names * 2 + (side ? 1 : 0);
  }

  std::array<std::int16_t, 2 * names> merits_{};
  std::array<std::uint8_t, names> times_{};  ///< on the current line
};

/// A move's claim to be tried next, with its place among those that are open. The highest goes
/// first. From the top, its bits say: not put off, the table's move, moves again, gain, merit,
/// place.
class Rank {
 public:
  static constexpr std::size_t most_places = 1 << 24;

  Rank(std::size_t place, bool is_reversed)
      : bits_(fresh | (is_reversed ? place << 1 | 1 : (most_places - 1 - place) << 1)) {}

  std::size_t place() const {
    const auto field = std::size_t(bits_ >> 1 & (most_places - 1));
    return (bits_ & 1) != 0 ? field : most_places - 1 - field;
  }

  void add_table_move(bool is_table_move) { bits_ |= std::uint64_t{is_table_move} << 62; }
  void add_moving_again(bool moves_again) { bits_ |= std::uint64_t{moves_again} << 61; }

  /// The top of a float orders gains of any size in sixteen bits.
  void add_gain(std::int64_t gain) {
    const std::uint64_t size = std::bit_cast<std::uint32_t>(float(gain)) >> 16 & 0x7FFF;
    bits_ |= (gain < 0 ? 0x8000 - size : 0x8000 + size) << gain_shift;
  }

  /// The best history makes up for three replies.
  void add_merit(int history, std::int64_t replies) {
    constexpr std::int64_t most_replies = 4000;
    const int past = 3 * reply * (history + History::most_merit) / History::most_merit;
    const std::int64_t fewness = most_replies - std::min<std::int64_t>(replies, most_replies);
    bits_ |= std::uint64_t(fewness * reply + past) << merit_shift;
  }

  /// A move in the middle of the list gains on one at either end what three replies are worth.
  void add_centrality(std::uint32_t position, std::uint32_t count) {
    const std::uint32_t place = (reply * position + reply / 2) / count;
    bits_ += std::uint64_t{6} * std::min<std::uint32_t>(place, reply - place) << merit_shift;
  }

  /// For a move that has just refuted another of the same state, when the other side made it.
  void add_refutation() { bits_ += std::uint64_t{2} * reply << merit_shift; }

  /// Sends it behind all that are not put off.
  void put_off() { bits_ &= ~fresh; }
  bool is_put_off() const { return (bits_ & fresh) == 0; }

  /// Keeps the higher of the two, and leaves the lower to `other`.
  void take_higher(Rank& other) {
    const std::uint64_t higher = bits_ > other.bits_ ? bits_ : other.bits_;
    other.bits_ ^= bits_ ^ higher;
    bits_ = higher;
  }

 private:
  static constexpr std::uint64_t fresh = std::uint64_t{1} << 63;
  static constexpr int gain_shift = 45, merit_shift = 25;
  static constexpr int reply = 256;  ///< in units of merit
  std::uint64_t bits_;
};

}  // namespace winline::detail
