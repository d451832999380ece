#pragma once

/// A number of seeds or moves. Under a sanitizer each takes ten times as long.
constexpr int scaled(int count) {
#ifdef WINLINE_SANITIZED
  return count / 10;
#else
  return count;
#endif
}
