#pragma once

// A level report in words, and as exports.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/text.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

/// One finding of a report.
struct Fact {
  const char* label;
  std::string figure{};
  std::string remark{};
};
using Facts = std::array<Fact, 6>;  ///< a fact without a figure does not apply to the level

/// The names of some moves.
struct MoveNames {
  WINLINE_COLD void add(std::string_view name) {
    append(text, {count > 0 ? "; " : "", name});
    append(json, {count++ > 0 ? "," : "", in_json(name)});
  }

  std::int64_t count = 0;
  std::string text{}, json{};
};

/// The figures, with the moves and the hardest start as the game names and draws them.
struct LevelSummary : LevelFigures {
  MoveNames solution{}, losing_moves{};
  Datum hardest{};

  WINLINE_COLD Facts facts() const {
    Facts list{{{"Best solution"},
                {"Forced moves"},
                {"Losing first moves"},
                {"Dead ends"},
                {"Random play wins"},
                {"Hardest start"}}};
    auto& [best, choices, losing, dead, random, farthest] = list;
    add_moves(best.figure, length);
    if (length != infinity) {
      const bool is_counted = solutions.amount == Amount::finite;
      append(best.remark, {unique() ? "unique" : "one of ", unique()     ? ""
                                                            : is_counted ? Piece(solutions.count)
                                                                         : "too many to count"});
      append(choices.figure, {forced, " of ", length});
      append(choices.remark, {only_best, " with no equally quick alternative"});
      append(random.remark, {percent(random_best_chance), " in the fewest moves"});
    }
    append(losing.figure, {losing_moves.count, " of ", first_moves});
    append(losing.remark, {losing_moves.text});
    append(dead.figure, {percent(dead_end_share())});
    append(dead.remark, {dead_ends, " of ", counted(states, "state")});
    if (is_rough()) append(random.figure, {percent(random_chance_lower), " to "});
    append(random.figure, {percent(is_rough() ? random_chance_upper : random_chance)});
    add_moves(farthest.figure, hardest_length);
    return list;
  }

  WINLINE_COLD std::string text() const {
    constexpr std::string_view margin = "                    ";
    std::string lines;
    for (const auto& [label, figure, remark] : facts()) {
      if (figure.empty()) continue;
      const std::string_view gap(margin.data(), margin.size() - std::string_view(label).size());
      append(lines, {lines.empty() ? "" : "\n", label, gap, figure});
      if (!remark.empty()) append(lines, {" (", remark, ")"});
    }
    if (hardest.type != Datum::Type::none) append(lines, {"\n", hardest.text});
    return lines;
  }

  std::string csv() const {
    std::string head, row;
    each_column(false, [&](const char* name, Piece value) {
      append(head, {head.empty() ? csv_start : ",", name});
      append(row, {row.empty() ? "" : ",", value});
    });
    return joined({head, "\r\n", row, "\r\n"});
  }

  std::string json() const {
    std::string members;
    each_column(
        true, [&](const char* name, Piece value) { append(members, {",\"", name, "\":", value}); });
    return joined({R"({"format":1)", members, "}\n"});
  }

 private:
  bool is_rough() const { return detail::is_rough(random_chance_lower, random_chance_upper); }

  WINLINE_COLD static void add_moves(std::string& text, std::int64_t moves) {
    append(text, {moves == infinity ? Piece("none") : counted(moves, "move")});
  }

  template <class Use>
  WINLINE_COLD void each_column(bool as_json, Use use) const {
    const auto add = [&](const char* name, const Datum& datum) {
      use(name, as_json ? datum.json() : datum.csv());
    };
    const auto add_names = [&](const char* name, const MoveNames& names) {
      use(name, as_json ? Piece(joined({"[", names.json, "]"})) : in_csv(names.text));
    };
    add("length", total_datum(length));
    add("solutions",
        solutions.amount == Amount::finite ? datum_of(solutions.count) : text_datum("too many"));
    add("forced", datum_of(forced));
    add("only_best", datum_of(only_best));
    add("first_moves", datum_of(first_moves));
    add("states", datum_of(states));
    add("dead_ends", datum_of(dead_ends));
    add("dead_end_share", datum_of(dead_end_share()));
    add("random_chance", datum_of(random_chance));
    add("random_best_chance", datum_of(random_best_chance));
    add("hardest_length", total_datum(hardest_length));
    add("hardest", hardest);
    add_names("solution", solution);
    add_names("losing_moves", losing_moves);
    if (!is_rough()) return;
    add("random_chance_lower", datum_of(random_chance_lower));
    add("random_chance_upper", datum_of(random_chance_upper));
  }
};

}  // namespace winline::detail
