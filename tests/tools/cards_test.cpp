// The figures of dice and poker hands are those of Albert Liu's icepool.

#include <algorithm>
#include <cmath>
#include <map>

#include <winline/cards.hpp>
#include <winline/io/format.hpp>
#include <winline/search/win_chance.hpp>
#include <winline/tools/compare.hpp>

#include "support/catch.hpp"

namespace cards_tests {

using namespace winline;

enum class Suit { clubs, hearts, spades };

TEST_CASE("the hands of a pile are its subsets, by kinds") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Deck<Suit, 3> deck;
    for (int card = random.between(0, 10); card > 0; --card)
      (card % 3 == 0 ? deck.draw_pile : deck.discards).add(Suit(random.between(0, 2)));
    const int wanted = random.between(0, 7);

    // All of a short draw pile is taken, and the rest comes from the discards.
    const bool shuffles = deck.draw_pile.size() < wanted;
    const std::vector<Suit> cards = (shuffles ? deck.discards : deck.draw_pile).cards();
    const int size = std::min(wanted, deck.draw_pile.size() + int(shuffles ? cards.size() : 0));
    std::map<std::vector<Suit>, std::int64_t> subsets, draws;
    for (unsigned subset = 0; subset < 1U << cards.size(); ++subset) {
      auto hand = shuffles ? deck.draw_pile : Pile<Suit, 3>{};
      for (std::size_t i = 0; i < cards.size(); ++i) hand.add(cards[i], int(subset >> i & 1));
      if (hand.size() == size) ++subsets[hand.cards()];
    }
    deck.each_draw(wanted, [&](const Deck<Suit, 3>& after, std::int64_t ways) {
      REQUIRE(draws.emplace(after.hand.cards(), ways).second);
      REQUIRE(after.draw_pile.size() + after.discards.size() + size ==
              deck.draw_pile.size() + deck.discards.size());
    });
    REQUIRE(draws == subsets);
  }
}

TEST_CASE("poker hands and the best three of four dice have their known odds") {
  Pile<int, 13> ranks;
  ranks.counts.fill(4);
  std::array<std::int64_t, 5> by_most_alike{};
  ranks.each_hand(5, [&](const auto& hand, std::int64_t ways) {
    by_most_alike.at(std::ranges::max(hand.counts)) += ways;
  });
  CHECK(by_most_alike == std::array<std::int64_t, 5>{0, 1'317'888, 1'221'792, 58'656, 624});

  std::int64_t sum = 0;
  each_roll(4, [&](const Dice<>& dice, std::int64_t ways) {
    const std::vector<int> faces = dice.cards();
    sum += ways * (faces[1] + faces[2] + faces[3]);
  });
  CHECK(sum == 15'869);
}

struct Risk {
  using State = std::pair<int, int>;  ///< attackers and defenders
  using Move = int;                   ///< how many defenders fall
  static void moves(State s, auto&& play) {
    each_roll(std::min(s.first, 3), [&](const Dice<>& attack, std::int64_t ways) {
      each_roll(std::min(s.second, 2), [&](const Dice<>& defence, std::int64_t more_ways) {
        const std::vector<int> a = attack.cards(), d = defence.cards();
        const std::size_t pairs = std::min(a.size(), d.size());
        int fallen = 0;
        for (std::size_t i = 1; i <= pairs; ++i) fallen += int{a[a.size() - i] > d[d.size() - i]};
        play(fallen, State{s.first - int(pairs) + fallen, s.second - fallen}, ways * more_ways);
      });
    });
  }
  static bool chance_turn(State /*s*/) { return true; }
  static bool won(State s) { return s.second == 0; }
  static bool lost(State s) { return s.first == 0; }
};

TEST_CASE("ten attackers beat ten defenders in Risk with the known odds") {
  CHECK(std::abs(win_chance(Risk{}, {10, 10}).chance - 0.567592872) < 1e-9);
}

TEST_CASE("a pile prints as its cards, and refuses what it cannot hold") {
  Pile<Suit, 3> pile{2, 0, 1};
  CHECK(fmt::format("{}", pile) == "[clubs, clubs, spades]");
  CHECK_THROWS_AS(Dice<>{}.count(0), std::out_of_range);
  CHECK_THROWS_AS(pile.remove(Suit::hearts), std::out_of_range);
  CHECK_THROWS_AS(pile.add(Suit::clubs, 254), std::out_of_range);
  CHECK_THROWS_AS(each_roll(40, [](const auto& /*dice*/, std::int64_t /*ways*/) {}),
                  std::overflow_error);
}

}  // namespace cards_tests
