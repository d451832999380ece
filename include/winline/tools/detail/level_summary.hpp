#pragma once

// A level report in words, and as exports.

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

/// The figures, with the moves and the hardest start as the game names and draws them.
struct LevelSummary : LevelFigures {
  std::vector<std::string> solution{}, losing_moves{};
  Datum hardest{};

  std::vector<Fact> facts() const {
    const bool can_win = length != infinity;
    std::vector<Fact> list;
    if (can_win) {
      list.push_back({"Best solution", counted(length, "move"), rivals()});
      list.push_back({"Forced moves", fmt::format("{} of {}", forced, length),
                      fmt::format("{} with no equally quick alternative", only_best)});
    } else {
      list.push_back({"Best solution", "none"});
    }
    list.push_back({"Losing first moves", fmt::format("{} of {}", losing_moves.size(), first_moves),
                    fmt::format("{}", fmt::join(losing_moves, "; "))});
    list.push_back({"Dead ends", percent(dead_end_share()),
                    fmt::format("{} of {}", dead_ends, counted(states, "state"))});
    list.push_back({"Random play wins", percent(random_chance),
                    can_win ? percent(random_best_chance) + " in the fewest moves" : ""});
    list.push_back(
        {"Hardest start", hardest_length != infinity ? counted(hardest_length, "move") : "none"});
    return list;
  }

  std::string text() const {
    std::string lines;
    for (const auto& [label, figure, remark] : facts()) {
      lines += fmt::format("{}{:<20}{}", lines.empty() ? "" : "\n", label, figure);
      if (!remark.empty()) lines += " (" + remark + ")";
    }
    return hardest.type == Datum::Type::none ? lines : lines + "\n" + hardest.text;
  }

  std::string csv() const {
    std::string head(csv_start);
    std::string row;
    for (const auto& [name, datum] : columns()) {
      head += name + ',';
      row += datum.csv() + ',';
    }
    const auto joined = [](const std::vector<std::string>& names) {
      return csv_string(fmt::format("{}", fmt::join(names, "; ")));
    };
    return fmt::format("{}solution,losing_moves\r\n{}{},{}\r\n", head, row, joined(solution),
                       joined(losing_moves));
  }

  std::string json() const {
    std::string members = R"({"format":1)";
    for (const auto& [name, datum] : columns())
      members += fmt::format(R"(,"{}":{})", name, datum.json());
    const auto listed = [](const std::vector<std::string>& names) {
      std::string list = "[";
      for (const std::string& name : names) add_item(list, json_string(name));
      return list + ']';
    };
    return fmt::format(R"({},"solution":{},"losing_moves":{}}})"
                       "\n",
                       members, listed(solution), listed(losing_moves));
  }

 private:
  std::string rivals() const {
    if (solutions.amount != Amount::finite) return "one of too many to count";
    return unique() ? "unique" : fmt::format("one of {}", solutions.count);
  }

  std::vector<std::pair<std::string, Datum>> columns() const {
    const bool is_counted = solutions.amount == Amount::finite;
    return {{"length", total_datum(length)},
            {"solutions", is_counted ? datum_of(solutions.count) : text_datum("too many")},
            {"forced", datum_of(forced)},
            {"only_best", datum_of(only_best)},
            {"first_moves", datum_of(first_moves)},
            {"states", datum_of(states)},
            {"dead_ends", datum_of(dead_ends)},
            {"dead_end_share", datum_of(dead_end_share())},
            {"random_chance", datum_of(random_chance)},
            {"random_best_chance", datum_of(random_best_chance)},
            {"hardest_length", total_datum(hardest_length)},
            {"hardest", hardest}};
  }
};

}  // namespace winline::detail
