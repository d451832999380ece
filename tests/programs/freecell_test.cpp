#include <algorithm>
#include <map>
#include <sstream>
#include <vector>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace freecell_tests {

using Table = std::map<char, std::vector<int>>;  // a card is 4 * rank + suit, with suits CDHS

Table dealt(long long seed) {
  std::vector<int> deck;
  while (deck.size() < 52) deck.push_back(int(deck.size()));
  Table table;
  for (; !deck.empty(); deck.pop_back()) {
    seed = (214013 * seed + 2531011) % (1LL << 31);
    std::swap(deck[(seed >> 16) % deck.size()], deck.back());
    table[char('1' + (52 - deck.size()) % 8)].push_back(deck.back());
  }
  return table;
}

bool may_go(int card, char place, const std::vector<int>& pile) {
  const auto is_red = [](int any) { return any % 4 == 1 || any % 4 == 2; };
  if (place == 'h') return card < 4 || std::ranges::count(pile, card - 4) == 1;
  if (!contains("12345678abcd", {place})) return false;
  if (pile.empty()) return true;
  return place <= '8' && pile.back() / 4 == card / 4 + 1 && is_red(pile.back()) != is_red(card);
}

TEST_CASE("freecell's solutions are legal, one card at a time") {
  REQUIRE(dealt(1)['1'].front() == 4 * 10 + 1);  // the jack of diamonds
  for (const long long deal : {1LL, 2LL, 617LL, 1941LL, 32'000LL, 2'147'483'647LL}) {
    Table table = dealt(deal);
    std::istringstream moves(Shell().run(program("freecell"), std::to_string(deal)).out);
    for (std::string move; moves >> move;) {
      CAPTURE(deal, move);
      REQUIRE((move.size() == 2 && move[0] != 'h' && !table[move[0]].empty()));
      REQUIRE(may_go(table[move[0]].back(), move[1], table[move[1]]));
      table[move[1]].push_back(table[move[0]].back());
      table[move[0]].pop_back();
    }
    CHECK(table['h'].size() == 52);
  }
}

#ifndef WINLINE_SANITIZED
TEST_CASE("freecell proves deal 11982 impossible") {
  CHECK(Shell().run(program("freecell"), "11982").out == "IMPOSSIBLE\n");
}
#endif

}  // namespace freecell_tests
