#pragma once

#include <cstdio>

#if defined(_WIN32)
#include <io.h>
#elif __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace winline::detail {

inline bool is_terminal([[maybe_unused]] std::FILE* file) {
#if defined(_WIN32)
  return _isatty(_fileno(file)) != 0;
#elif __has_include(<unistd.h>)
  return isatty(fileno(file)) != 0;
#else
  return false;
#endif
}

}  // namespace winline::detail
