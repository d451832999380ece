#include <sstream>

#include <winline/io/reader.hpp>

#include "support/catch.hpp"

using namespace winline;

namespace {

std::vector<int> three_cards(const std::string& text) {
  std::istringstream input(text);
  Reader reader(input);
  std::vector<int> cards{reader.integer("card", 1, 7), reader.integer("card", 1, 7),
                         reader.integer("card", 1, 7)};
  reader.expect_end();
  return cards;
}

std::string complaint(const std::string& text) {
  return message_of<InputError>([&] { three_cards(text); });
}

}  // namespace

TEST_CASE("any white space separates numbers") {
  for (const char* text :
       {"1 2 3", "1\r\n2\r\n3\r\n", "\n\n 1\t2\v\f3\n\n", "1\r2\r3", "\uFEFF1 2 3",
        "1\u00A02\u30003\u00A0", "1\u20032\u202F \u200B3", "+1 02 3"}) {
    CAPTURE(text);
    CHECK(three_cards(text) == std::vector{1, 2, 3});
  }
}

TEST_CASE("a complaint gives the line, the field, what is allowed and what was found") {
  CHECK(complaint("1\n\n2\n9") == "line 4: card must be 1 to 7, found 9");
  CHECK(complaint("1\r\n\r\n2\r\n9\r\n") == "line 4: card must be 1 to 7, found 9");
  CHECK(complaint("1\n2\n") == "line 2: card must be 1 to 7, found the end of the input");
  CHECK(complaint("") == "line 1: card must be 1 to 7, found the end of the input");
  CHECK(complaint("1 2x 3") == "line 1: card must be 1 to 7, found 2x");
  CHECK(complaint("1 2.0 3") == "line 1: card must be 1 to 7, found 2.0");
  CHECK(complaint("1 -2 3") == "line 1: card must be 1 to 7, found -2");
  CHECK(complaint("1 4294967298 3") == "line 1: card must be 1 to 7, found 4294967298");
  CHECK(complaint("1 2 3\n4") ==
        "line 2: what follows the last case must be the end of the input, found 4");
}

TEST_CASE("a complaint stays short and printable") {
  CHECK(complaint("\x1B[2J") == "line 1: card must be 1 to 7, found \\x1B[2J");
  CHECK(complaint(std::string(100'000, '1')).size() < 120);
  CHECK_CONTAINS(complaint(std::string("\xFF\xFE\x31\0", 4)), "must be UTF-8");
}

TEST_CASE("a number is as wide as its limits") {
  std::istringstream input("5000000000");
  CHECK(Reader(input).integer("n", 1, 10'000'000'000) == 5'000'000'000);
}

TEST_CASE("a word keeps to its alphabet and length") {
  std::istringstream input("#.# #x# #.");
  Reader reader(input);
  const auto row = [&] { return reader.word("a row", "#.", 3, 3); };
  CHECK(row() == "#.#");
  CHECK(message_of<InputError>(row) == "line 1: a row must be 3 characters from #., found #x#");
  CHECK_THROWS_AS(row(), InputError);
}

TEST_CASE("limits may differ in sign") {
  std::istringstream input("-1 -2 18446744073709551615 -1 18446744073709551615");
  Reader reader(input);
  const auto target = [&] { return reader.integer("target", -1, std::uint64_t{5}); };
  CHECK(target() < 0);
  CHECK(message_of<InputError>(target) == "line 1: target must be -1 to 5, found -2");
  CHECK(reader.integer("seed", 0U, UINT64_MAX) == UINT64_MAX);
  CHECK(reader.integer("n", -1, 5U) < 0);
  CHECK_CONTAINS(message_of<std::invalid_argument>([&] { reader.integer("seed", 0, UINT64_MAX); }),
                 "make both limits unsigned");
}
