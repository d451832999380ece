#pragma once

#include <cstdlib>
#include <ranges>
#include <string>

/// A number of seeds or moves. Under a sanitizer each takes ten times as long.
constexpr int scaled(int count) {
#ifdef WINLINE_SANITIZED
  return count / 10;
#else
  return count;
#endif
}

/// The seeds of a differential test: the first `count`, unless tests/long/run asks for others.
inline auto seeds(int count) {
  const char* const first = std::getenv("WINLINE_FIRST_SEED");
  const char* const games = std::getenv("WINLINE_GAMES");
  const int begin = first != nullptr ? std::stoi(first) : 0;
  return std::views::iota(begin, begin + (games != nullptr ? std::stoi(games) : scaled(count)));
}
