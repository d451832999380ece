#pragma once

/// A number of seeds or moves. Under a sanitizer each takes ten times as long, so there are a
/// tenth.
constexpr int scaled(int count) {
#ifdef WINLINE_SANITIZED
  return count / 10;
#else
  return count;
#endif
}
