#pragma once

struct Calculator {
  int target;

  using State = int;  // the display
  enum class Move { minus_one, times_three };

  void moves(int shown, auto&& play) const {
    if (shown > 1) play(Move::minus_one, shown - 1);
    if (shown < target) play(Move::times_three, shown * 3);
  }
  bool won(int shown) const { return shown == target; }
  int cost(int /*from*/, Move move, int /*to*/) const { return move == Move::minus_one ? 1 : 2; }
};
