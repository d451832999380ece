#pragma once

#include <stdexcept>
#include <string>

namespace winline::mpi {

/// Thrown on the other ranks when a search throws on one. It has that exception's message.
class RankError : public std::runtime_error {
 public:
  RankError(int failed, const std::string& message) : std::runtime_error(message), rank(failed) {}

  int rank;
};

}  // namespace winline::mpi
