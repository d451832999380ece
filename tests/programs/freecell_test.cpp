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

void check_solution(Table table, const std::string& input) {
  std::istringstream moves(Shell().run(program("freecell"), input).out);
  for (std::string move; moves >> move;) {
    CAPTURE(input, move);
    REQUIRE((move.size() == 2 && move[0] != 'h' && !table[move[0]].empty()));
    REQUIRE(may_go(table[move[0]].back(), move[1], table[move[1]]));
    table[move[1]].push_back(table[move[0]].back());
    table[move[0]].pop_back();
  }
  CHECK(table['h'].size() == 52);
}

TEST_CASE("freecell's solutions are legal, one card at a time") {
  REQUIRE(dealt(1)['1'].front() == 4 * 10 + 1);  // the jack of diamonds
  for (const long long deal : {1LL, 2LL, 617LL, 1941LL, 32'000LL, 2'147'483'647LL})
    check_solution(dealt(deal), std::to_string(deal));
}

TEST_CASE("freecell reads a deal as cards, in columns or in rows") {
  Table table = dealt(7);
  const auto name = [](int card) {
    return std::string{"A23456789TJQK"[card / 4], "CDHS"[card % 4]};
  };
  const auto other_name = [](int card) {
    return (card < 40 ? std::to_string(card / 4 + 1) : std::string{"jqk"[card / 4 - 10]}) +
           "cdhs"[card % 4];
  };
  std::string plain;
  std::string marked = "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n";
  for (const auto& [place, pile] : table) {
    marked += ":";
    for (const int card : pile) plain += name(card) + " ";
    for (const int card : pile) marked += other_name(card) + "\t";
    plain += "\n";
    marked += "\r\n\r\n";
  }
  std::string rows;
  for (int i = 0; i < 52; ++i)
    rows += name(table[char('1' + i % 8)][i / 8]) + (i % 8 < 7 ? " " : "\n");
  const Run run = Shell().run(program("freecell"), plain + marked + "7\n" + rows);
  CHECK(run.status == 0);
  CHECK(run.out == Shell().run(program("freecell"), "7 7 7 7").out);
}

TEST_CASE("freecell reads a game in progress, and keeps each card's place") {
  Table table{{'b', {50}}, {'2', {44, 48}}, {'4', {45, 49, 51}}};
  for (int card = 0; card < 44; ++card) table['h'].push_back(card);
  table['h'].insert(table['h'].end(), {46, 47});
  const std::string head = "Founds: C-J D-J H-Q S-Q\nFC: - KH - -\n";
  check_solution(table, head + "\nQC KC\n\nQD KD KS\n\n\n\n\n");
  check_solution(table, head + ":\n: QC KC\n:\n: QD KD KS\n:\n:\n:\n:\n");
  const Run won = Shell().run(program("freecell"), "Foundations: H-K C-K D-K S-K\nFreecells:\n:\n");
  CHECK(won.out == "\n");
  CHECK(won.status == 0);

  const auto complaint = [&](const std::string& columns) {
    return Shell().run(program("freecell"), head + columns).err;
  };
  CHECK(complaint("QC KC KH") == "line 3: a card must be new to its board, found KH\n");
  CHECK_CONTAINS(complaint("QC KC\nQX"), "line 4: a card must be a rank and a suit");
  CHECK_CONTAINS(complaint("QC KC\nQD KD"), "but lacks KS");
  CHECK_CONTAINS(complaint("FC: QC"), "the free cells must be at most 4");
  CHECK_CONTAINS(complaint("\nQC\n\nKC\n\nQD\n\nKD\n\nKS"), "must have 8 columns");
}

#ifndef WINLINE_SANITIZED
TEST_CASE("freecell proves deal 11982 impossible") {
  CHECK(Shell().run(program("freecell"), "11982").out == "IMPOSSIBLE\n");
}
#endif

}  // namespace freecell_tests
