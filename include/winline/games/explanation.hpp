#pragma once

#include <string>

#include <winline/result.hpp>

namespace winline {

/// What a game's `explain` returns. After a limit, the text tells only what was proved by then.
struct Explanation {
  Limit limit = Limit::none;
  std::string text;

  bool finished() const { return limit == Limit::none; }
};

}  // namespace winline
