#pragma once

// Mixed strategies for a person, a spreadsheet or a program. docs/hidden.md gives the formats.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/describe.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/fields_json.hpp>
#include <winline/io/detail/text.hpp>
#include <winline/io/picture.hpp>
#include <winline/search/detail/hidden/view_values.hpp>
#include <winline/search/equilibrium.hpp>

namespace winline {
namespace detail::hidden {

template <class T>
std::string json_of(const T& value) {
  std::string json;
  detail::append_fields(json, value);
  return json;
}
template <class T>
std::string csv_of(const T& value) {
  return joined({detail::datum_of(value).csv()});
}

inline std::string on_one_line(std::string text) {
  std::replace_if(text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return text;
}

/// Lists a result's views. The player's come first, and each side's are sorted by name.
template <class G>
class Listing {
 public:
  struct Row {
    std::size_t side = 0;
    std::string name;
    const typename Views<G>::View* view = nullptr;
    double reach = 0, value = 0;

    const char* side_name() const { return side == 0 ? "player" : "opponent"; }
  };

  explicit Listing(const MixedResult<G>& result) : solution_(SolutionAccess::of(result).get()) {
    if (solution_ == nullptr || !solution_->is_read) throw LimitError(result.limit);
    values_.emplace(*solution_);
    for (const std::size_t side : {0U, 1U}) {
      const auto& table = solution_->views.sides[side];
      for (Id id = 0; id < table.size(); ++id) {
        if (solution_->views.find(solution_->game, table[id].state) == &table[id])
          rows.push_back({side, winline::describe(seen(table[id])), &table[id],
                          values_->reach(table[id]), values_->value(table[id])});
      }
    }
    std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
      return std::tie(a.side, a.name, a.view) < std::tie(b.side, b.name, b.view);
    });
  }

  ViewOf<G> seen(const typename Views<G>::View& view) const {
    return solution_->game.view(view.state);
  }

  /// Calls `take(move, name, odds, value)`.
  template <class Take>
  void each_move(const Row& row, Take take) const {
    for (Id at = row.view->answer; at < row.view->answer + row.view->moves; ++at) {
      const Move<G>& move = solution_->views.moves[at];
      take(move, detail::move_name_of(solution_->game, row.view->state, move),
           solution_->views.answers[at], values_->value(*row.view, at - row.view->answer));
    }
  }

  std::vector<Row> rows;

 private:
  const Solution<G>* solution_;
  std::optional<ViewValues<G>> values_;
};

}  // namespace detail::hidden

/// A line for each view: how often play comes there, its value to the side that moves, and the odds
/// and value of each move. Like the two exports, it throws `LimitError` if a limit came before all
/// views were known.
template <Game G>
std::string strategy_table(const MixedResult<G>& result) {
  using namespace detail::hidden;
  constexpr double least_shown = 0.0005;
  const auto shown = [](double value) { return std::abs(value) < least_shown ? 0 : value; };
  const Listing<G> listing(result);
  std::size_t width = std::string("The opponent sees").size();
  for (const auto& row : listing.rows)
    width = std::max<std::size_t>(width, detail::character_count(row.name) + 2);
  std::string table;
  for (std::size_t i = 0; i < listing.rows.size(); ++i) {
    const auto& row = listing.rows[i];
    if (i == 0 || row.side != listing.rows[i - 1].side)
      table += fmt::format("{:{}}  reached    value  plays\n",
                           fmt::format("The {} sees", row.side_name()), width);
    std::string played, others;
    listing.each_move(
        row, [&](const auto& /*move*/, const std::string& name, double odds, double value) {
          const bool is_played = odds >= least_shown || odds * row.view->moves >= 0.5;
          std::string& list = is_played ? played : others;
          list += (list.empty() ? "" : ", ") + on_one_line(name);
          if (is_played && odds < 1 - least_shown) list += fmt::format(" {:.1f}%", 100 * odds);
          if (!is_played || shown(value - row.value) != 0)
            list += fmt::format(" ({:.3f})", shown(value));
        });
    const std::string padding(width - 2 - detail::character_count(row.name), ' ');
    table += fmt::format("  {}{} {:7.1f}% {:8.3f}  {}{}{}\n", on_one_line(row.name), padding,
                         100 * row.reach, shown(row.value), played, others.empty() ? "" : "; not ",
                         others);
  }
  return table;
}

/// Writes a row for each move of each view, with its odds and value.
template <Game G>
void write_csv(const Destination& destination, const MixedResult<G>& result) {
  using namespace detail::hidden;
  const Listing<G> listing(result);
  destination.write([&](std::ostream& out) {
    out << detail::csv_start << "side,view,move,odds,value,view_value,reached\r\n";
    for (const auto& row : listing.rows) {
      listing.each_move(
          row, [&](const auto& /*move*/, const std::string& name, double odds, double value) {
            out << fmt::format("{},{},{},{},{},{},{}\r\n", row.side_name(),
                               detail::hidden::csv_of(listing.seen(*row.view)), csv_of(name), odds,
                               value, row.value, row.reach);
          });
    }
  });
}

/// The same as JSON, with the bounds and with the fields of views and moves.
template <Game G>
void write_json(const Destination& destination, const MixedResult<G>& result) {
  using namespace detail::hidden;
  const Listing<G> listing(result);
  destination.write([&](std::ostream& out) {
    out << fmt::format(R"({{"format":1,"gain":{},"lower":{},"upper":{},"views":[)",
                       json_of(result.gain), json_of(result.lower), json_of(result.upper));
    for (const auto& row : listing.rows) {
      out << fmt::format(R"({}{{"side":"{}","view":{},"name":{},"reached":{},"value":{},"moves":[)",
                         &row == listing.rows.data() ? "\n" : ",\n", row.side_name(),
                         detail::hidden::json_of(listing.seen(*row.view)), json_of(row.name),
                         json_of(row.reach), json_of(row.value));
      const char* lead = "";
      listing.each_move(
          row, [&](const auto& move, const std::string& name, double odds, double value) {
            out << fmt::format(R"({}{{"move":{},"name":{},"odds":{},"value":{}}})",
                               std::exchange(lead, ","), detail::hidden::json_of(move),
                               json_of(name), odds, json_of(value));
          });
      out << "]}";
    }
    out << "\n]}\n";
  });
}

}  // namespace winline
