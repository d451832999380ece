// A live page. Its input is the goal.

#include "../support/pig.hpp"

#include <winline/io/live.hpp>

#include "../support/live.hpp"

int main() {
  return examples::with_input([](winline::Reader& in) {
    const examples::DrawnPig game{{in.integer("the goal", 1, 1000)}};
    winline::live_page(game, {}, examples::FairPig{{game.target}}, examples::DrawnPig::page());
  });
}
