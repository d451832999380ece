#pragma once

// Reads the body of Gambit's .nfg format: the strategies, and then payoffs or outcomes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tokens.hpp"

namespace efg {

using Payoffs = std::array<Number, 2>;

inline Payoffs read_payoffs(Tokens& tokens) {
  return {tokens.number("the first payoff"), tokens.number("the second payoff")};
}

struct Table {
  struct Cell {
    std::int64_t line;
    Payoffs payoffs;
  };

  /// From what follows the players.
  explicit Table(Tokens& tokens) {
    tokens.expect("{", "what opens the strategies");
    const std::size_t rows = read_strategies(tokens, strategies[0]);
    const std::size_t columns = read_strategies(tokens, strategies[1]);
    tokens.expect("}", "what follows the strategies of two players");
    tokens.skip_text();  // the comment
    const bool has_outcomes = tokens.take("{");
    const std::vector<Payoffs> outcomes =
        has_outcomes ? read_outcomes(tokens) : std::vector<Payoffs>{};
    const std::string size = fmt::format("{} by {} table", rows, columns);
    while (cells.size() / rows < columns) {
      const std::int64_t line = tokens.line();
      if (tokens.at_end())
        refuse(line, fmt::format("the {} ends after {} of its cells", size, cells.size()));
      cells.push_back(
          {line,
           has_outcomes
               ? outcomes[std::size_t(tokens.whole("the outcome", 0, int(outcomes.size()) - 1))]
               : read_payoffs(tokens)});
    }
    if (!tokens.at_end()) tokens.reject("what follows the " + size, "the end of the input");
    // Only now are the counts known to be no larger than the file.
    strategies[0].resize(rows);
    strategies[1].resize(columns);
  }

  const Cell& at(std::size_t row, std::size_t column) const {
    return cells[row + column * strategies[0].size()];
  }

  std::array<std::vector<std::string>, 2> strategies;  ///< each player's names, which may be empty
  std::vector<Cell> cells;

 private:
  /// A count, or a list of names. Returns the count.
  static std::size_t read_strategies(Tokens& tokens, std::vector<std::string>& names) {
    if (!tokens.take("{")) return std::size_t(tokens.whole("the number of strategies", 1));
    do {
      names.push_back(tokens.text("a strategy's name"));
    } while (!tokens.take("}"));
    return names.size();
  }

  /// By number. Outcome 0 is not listed, and pays nothing.
  static std::vector<Payoffs> read_outcomes(Tokens& tokens) {
    std::vector<Payoffs> outcomes(1);
    while (!tokens.take("}")) {
      tokens.expect("{", "what opens an outcome");
      tokens.skip_text();
      outcomes.push_back(read_payoffs(tokens));
      tokens.expect("}", "what follows two payoffs");
    }
    return outcomes;
  }
};

}  // namespace efg
