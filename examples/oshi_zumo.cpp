// equilibrium, for simultaneous moves between states of common knowledge. The rules are in
// support/hidden/oshi_zumo.hpp.

#include "support/hidden/oshi_zumo.hpp"

#include <cstdint>

#include "support/hidden/places.hpp"
#include "support/judge.hpp"

namespace {

constexpr auto help = R"(
The value of Oshi-Zumo, to six places. Both sides bid at once: at least 1 coin, or 0 if they have
none. Both bids are spent, and the higher moves a wrestler one cell, mine up and theirs down. When
he leaves the field, or no coins are left, the game is worth the sign of his position.

Input: MINE THEIRS HALF POSITION a line: each side's coins, 0 to 200, and the wrestler's cell on a
field from -HALF to HALF, with HALF at most 100. --explain shows views as {mine, theirs, cell}.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const auto number = [&](const char* field, int least, int most) {
      return std::int16_t(judge.reader().integer(field, least, most));
    };
    const std::int16_t mine = number("my coins", 0, 200);
    const std::int16_t theirs = number("their coins", 0, 200);
    const int half = number("half the field", 0, 100);
    const std::int16_t position = number("the position", -half, half);
    examples::print_value(judge, examples::OshiZumo{half}, {mine, theirs, position}, 6);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "oshi_zumo", .text = help, .explain = true}, answer);
}
