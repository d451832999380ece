// equilibrium, for a game with hidden dice. The rules are in support/hidden/liars_dice.hpp.

#include "support/hidden/liars_dice.hpp"

#include "support/hidden/places.hpp"
#include "support/judge.hpp"

namespace {

constexpr auto help = R"(
The first player's value in Liar's dice, to four places. Each side rolls one die in secret. A bid
is a count, 1 or 2, and a face; bids rise by count, then by face. Each side in turn bids higher or
calls the last bid, whose maker then wins if at least that many dice show that face.

Input: FACES WILD a line. FACES is 1 to 9, and each face more takes five times the memory: 8 take
220 MiB. A die that shows WILD counts as any face, and 0 means that none does.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const int faces = judge.reader().integer("the number of faces", 1, 9);
    const int wild = judge.reader().integer("the wild face", 0, faces);
    examples::print_value(judge, examples::LiarsDice{faces, wild}, {}, 4);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv, {.name = "liars_dice", .text = help, .explain = true, .threads = true}, answer);
}
