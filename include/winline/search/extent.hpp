#pragma once

#include <stdexcept>

namespace winline {

/// Whether an expected gain is a number. It has no value if play may both gain and lose for ever,
/// or go on with a total that never settles.
enum class Extent { finite, infinite, minus_infinite, no_value };

/// The answer is no number, and the type that was asked for has nothing to stand for it.
class ExtentError : public std::overflow_error {
 public:
  [[gnu::cold]] explicit ExtentError(Extent found)
      : std::overflow_error(
            "winline: the answer is not finite, which this number type cannot say: catch "
            "ExtentError"),
        extent(found) {}

  Extent extent;
};

}  // namespace winline
