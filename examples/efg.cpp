// equilibrium, for any game that is given as a tree or a table. The reader is in support/efg/.

#include <iterator>
#include <string>

#include "support/efg/parser.hpp"
#include "support/hidden/places.hpp"
#include "support/judge.hpp"

namespace {

constexpr auto help = R"(
The first player's value, to six places, in a game for two whose payoffs have a constant sum and in
which nobody forgets.

Input: one game in a format of Gambit's: a tree (.efg, version 2), or a table of payoffs or outcomes
(.nfg, version 1). Information sets and outcomes need no names. --explain shows both sides'
strategies, by the numbers of their information sets.)";

void answer(examples::Judge& judge) {
  const std::string text(std::istreambuf_iterator<char>(judge.input()), {});
  const efg::Tree tree = efg::Parser(text).parse();
  try {
    examples::print_value(judge, tree, efg::Tree::start, 6);
  } catch (const winline::ViewError<efg::Tree>& error) {
    efg::refuse_forgetting(tree, error);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "efg", .text = help, .explain = true, .threads = true},
                       answer);
}
