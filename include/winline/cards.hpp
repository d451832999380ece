#pragma once

// Piles of cards and rolls of dice, for writing rules. Order does not matter in either, so both are
// counts of kinds, and each distinct outcome comes once, with the number of ways that lead to it.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace winline {

namespace detail {

template <class Kind>
concept CardKind = std::is_enum_v<Kind> || std::integral<Kind>;

inline std::int64_t product_of_ways(std::int64_t a, std::int64_t b) {
  // Most products are small, and a division is slow.
  if ((a | b) > INT32_MAX && a > INT64_MAX / b)
    throw std::overflow_error("winline: the ways of a hand or a roll do not fit in 64 bits");
  return a * b;
}

/// Calls `use(part, ways)` for each way to fill in the counts from `Place` on, so that they add up
/// to `left`. Kind by kind, the cards are chosen among `choices(place, left)` different ones.
template <std::size_t Place, class Part, class Choices, class Use>
void each_part(Part& part, int left, std::int64_t ways, const Choices& choices, Use& use) {
  if constexpr (Place == Part::kinds) {
    if (left == 0) use(static_cast<const Part&>(part), ways);
  } else {
    const int among = choices(Place, left);
    std::int64_t binomial = 1;
    for (int count = 0; count <= among && count <= left; ++count) {
      if (count > 0) binomial = product_of_ways(binomial, among - count + 1) / count;
      part.counts[Place] = std::uint8_t(count);
      detail::each_part<Place + 1>(part, left - count, product_of_ways(ways, binomial), choices,
                                   use);
    }
  }
}

}  // namespace detail

/// How many cards there are of each kind, up to 255. The kinds are an enum's values or integers,
/// and number from `First` on. It takes a byte for each kind, and prints as its cards.
template <detail::CardKind Kind, std::size_t Kinds, int First = 0>
struct Pile {
  using IsAPile = void;
  static constexpr std::size_t kinds = Kinds;
  std::array<std::uint8_t, Kinds> counts{};

  bool operator==(const Pile&) const = default;

  int count(Kind kind) const { return counts[place_of(kind)]; }
  int size() const {
    int size = 0;
    for (const int count : counts) size += count;
    return size;
  }
  bool empty() const { return size() == 0; }

  void add(Kind kind, int count = 1) { change(place_of(kind), count); }
  void remove(Kind kind, int count = 1) { change(place_of(kind), -count); }
  void add(const Pile& cards) {
    for (std::size_t place = 0; place < Kinds; ++place) change(place, cards.counts[place]);
  }
  void remove(const Pile& cards) {
    for (std::size_t place = 0; place < Kinds; ++place) change(place, -cards.counts[place]);
  }

  /// Calls `use(kind, count)` for each kind that is there. That is also a draw of one card, with
  /// its weight.
  template <std::invocable<Kind, int> Use>
  void each_kind(Use use) const {
    for (std::size_t place = 0; place < Kinds; ++place) {
      if (counts[place] > 0) use(Kind(int(place) + First), int{counts[place]});
    }
  }

  /// Calls `use(hand, ways)` for each distinct hand of so many cards.
  template <std::invocable<const Pile&, std::int64_t> Use>
  void each_hand(int cards, Use use) const {
    Pile hand;
    const auto choices = [this](std::size_t place, int /*left*/) { return int{counts[place]}; };
    detail::each_part<0>(hand, cards, 1, choices, use);
  }

  /// From the lowest kind to the highest.
  std::vector<Kind> cards() const {
    std::vector<Kind> cards;
    each_kind([&](Kind kind, int count) { cards.insert(cards.end(), std::size_t(count), kind); });
    return cards;
  }

 private:
  static std::size_t place_of(Kind kind) {
    const auto place = std::size_t(std::int64_t(kind) - First);
    if (place < Kinds) return place;
    throw std::out_of_range("winline: the kinds of this pile run from " + std::to_string(First) +
                            " to " + std::to_string(First + int(Kinds) - 1));
  }

  void change(std::size_t place, int by) {
    const int count = counts[place] + by;
    if (count < 0 || count > UINT8_MAX)
      throw std::out_of_range("winline: a pile has 0 to 255 cards of a kind");
    counts[place] = std::uint8_t(count);
  }
};

/// The three piles of a player who shuffles the discards when the draw pile runs out.
template <detail::CardKind Kind, std::size_t Kinds>
struct Deck {
  Pile<Kind, Kinds> draw_pile{}, hand{}, discards{};

  bool operator==(const Deck&) const = default;

  void discard(Kind kind) {
    hand.remove(kind);
    discards.add(kind);
  }
  void discard_hand() {
    discards.add(hand);
    hand = {};
  }

  /// Calls `use(deck after, ways)` for each distinct way to draw so many more cards, or as many as
  /// there are.
  template <std::invocable<const Deck&, std::int64_t> Use>
  void each_draw(int cards, Use use) const {
    Deck before = *this;
    if (draw_pile.size() < cards) {
      cards -= draw_pile.size();
      before = {discards, hand};
      before.hand.add(draw_pile);
      if (cards > discards.size()) cards = discards.size();
    }
    before.draw_pile.each_hand(cards, [&](const Pile<Kind, Kinds>& drawn, std::int64_t ways) {
      Deck after = before;
      after.draw_pile.remove(drawn);
      after.hand.add(drawn);
      use(static_cast<const Deck&>(after), ways);
    });
  }
};

/// Dice on the table, with faces from 1 to `Sides`.
template <std::size_t Sides = 6>
using Dice = Pile<int, Sides, 1>;

/// Calls `use(dice, ways)` for each distinct roll of so many dice.
template <std::size_t Sides = 6, std::invocable<const Dice<Sides>&, std::int64_t> Use>
void each_roll(int dice, Use use) {
  if (dice < 0 || dice > UINT8_MAX) throw std::out_of_range("winline: a roll has 0 to 255 dice");
  Dice<Sides> roll;
  const auto choices = [](std::size_t /*face*/, int left) { return left; };
  detail::each_part<0>(roll, dice, 1, choices, use);
}

}  // namespace winline
