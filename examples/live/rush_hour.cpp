// A live page. Its input is a board, as for rush_hour.

#include "../support/rush_hour.hpp"

#include <winline/io/live.hpp>

#include "../support/live.hpp"

int main() {
  return examples::with_input([](winline::Reader& in) {
    const auto [game, start] = examples::read_board(in);
    winline::live_page(examples::WalledRushHour{game}, start, examples::WalledRushHour::page());
  });
}
