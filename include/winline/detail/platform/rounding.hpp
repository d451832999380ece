#pragma once

#include <winline/detail/edition.hpp>

namespace winline::detail {

/// Makes the compiler round a result where it is written, whatever its flags. Otherwise it may fuse
/// it with the next operation or regroup the two, and answers would depend on the compiler.
template <class Number>
Number rounded(Number number) {  // NOLINT(*-value-param): it is moved on
  return number;
}

inline double rounded(double number) {
#ifdef WINLINE_PORTABLE
  const volatile double stored = number;
  return stored;
#elif defined(__GNUC__) && defined(__SSE2_MATH__)
  __asm__("" : "+x"(number));
  return number;
#elif defined(__GNUC__) && defined(__aarch64__)
  __asm__("" : "+w"(number));
  return number;
#else
  const volatile double stored = number;
  return stored;
#endif
}

}  // namespace winline::detail
