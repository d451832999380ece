#pragma once

// The rules and the index together, under the names that outcome_table asks for.

#include <cstdint>
#include <optional>
#include <string_view>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

#include "index.hpp"
#include "rules.hpp"

namespace endgame {

struct Endgame : Chess {
  explicit Endgame(std::string_view name) : Chess{Men(name)}, index(men) {}

  static constexpr winline::ThreadSafe thread_safe{};

  std::int64_t key(const State& s) const { return index.of(s); }
  std::int64_t key_count() const { return index.size(); }
  std::optional<State> state_at(std::int64_t number) const {
    const State s = index.layout_at(number);
    return is_legal(s) && key(s) == number ? std::optional(s) : std::nullopt;
  }
  void moves_back(const State& s, auto&& play) const { retractions(s, play); }

  Index index;
};

}  // namespace endgame
