#pragma once

#include <stdexcept>
#include <string>

namespace winline {

/// A search found that the rules break a law of one of their hooks.
class RulesError : public std::logic_error {
 public:
  [[gnu::cold, gnu::noinline]] explicit RulesError(const std::string& problem)
      : std::logic_error("winline: " + problem) {}
};

}  // namespace winline
