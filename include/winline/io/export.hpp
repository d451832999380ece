#pragma once

// States and their values, for a spreadsheet or a game engine. docs/explorer.md gives the formats.

#include <array>
#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <type_traits>

#include <fmt/format.h>

#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/fields_json.hpp>
#include <winline/io/detail/survey.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>

namespace winline {
namespace detail {

inline const char* status_name(Status status) {
  return std::array{"player", "opponent", "chance", "won", "lost", "stuck"}[std::size_t(status)];
}

inline std::string csv_row(const Position& position, const Datum& state, const Datum& picture) {
  std::string best = ",";
  if (position.choice && position.status != Status::chance) {
    const Position::Exit& exit = position.exits[*position.choice];
    best = fmt::format("{},{}", csv_string(exit.name), exit.to);
  }
  return fmt::format("{},{},{},{},{},{},{}\r\n", position.id, state.csv(), picture.csv(),
                     status_name(position.status), position.rating.value.csv(),
                     position.rating.distance.csv(), best);
}

/// A member of a JSON object after its first, or nothing if it has no value.
inline std::string optional_member(std::string_view name, const Datum& datum) {
  return datum.type == Datum::Type::none ? "" : fmt::format(R"(,"{}":{})", name, datum.json());
}

inline std::string rating_members(const Rating& rating) {
  return R"("value":)" + rating.value.json() + optional_member("distance", rating.distance);
}

inline std::string json_move(const Position::Exit& exit, std::string_view fields,
                             const Legend& legend) {
  return fmt::format(R"({{"move":{},"name":{},"to":{},{},"best":{}{}{}}})", fields,
                     json_string(exit.name), exit.to, rating_members(exit.rating), exit.is_best,
                     optional_member(legend.stake, exit.stake), optional_member("odds", exit.odds));
}

inline std::string json_state(const Position& position, std::string_view fields,
                              const Datum& picture, std::string_view moves) {
  const bool chooses = position.choice && position.status != Status::chance;
  return fmt::format(R"({{"id":{},"state":{}{},"turn":"{}",{},"best_move":{},"moves":{}}})",
                     position.id, fields, optional_member("picture", picture),
                     status_name(position.status), rating_members(position.rating),
                     chooses ? fmt::to_string(*position.choice) : "null", moves);
}

template <class G>
Datum picture_datum(const G& game, const State<G>& state) {
  if constexpr (DrawsText<G> || DrawsGrid<G>) return text_datum(winline::picture_text(game, state));
  return {};
}

}  // namespace detail

/// Writes a row for each state that play can reach, with its value and its best move. `solved` is
/// as for `write_html`. Throws `LimitError` if that or this call has reached a limit.
template <Game G, detail::HasValues<G> Solved>
void write_csv(const Destination& destination, const G& game, const typename G::State& start,
               Solved&& solved, const Options& options = {}) {
  using namespace detail;
  Survey<G, std::remove_reference_t<Solved>> survey(game, solved, options);
  detail::finish_or_throw([&] {
    survey.take_all(start);
    destination.write([&](std::ostream& out) {
      out << csv_start << "id,state,picture,turn,value,distance,best_move,next\r\n";
      survey.each([&](const Position& position, const State<G>& state, const auto& /*moves*/) {
        out << csv_row(position, detail::datum_of(state), detail::picture_datum(game, state));
      });
    });
  });
}

/// The same as JSON, with the states' fields and with every move.
template <Game G, detail::HasValues<G> Solved>
void write_json(const Destination& destination, const G& game, const typename G::State& start,
                Solved&& solved, const Options& options = {}) {
  using namespace detail;
  Survey<G, std::remove_reference_t<Solved>> survey(game, solved, options);
  detail::finish_or_throw([&] {
    survey.take_all(start);
    destination.write([&](std::ostream& out) {
      out << R"({"format":1,"measure":")" << survey.legend.measure << R"(","states":[)";
      survey.each([&](const Position& position, const State<G>& state, const auto& moves) {
        std::string list = "[";
        for (std::size_t i = 0; i < moves.size(); ++i) {
          const std::string fields = detail::fields_json(moves[i].step.move);
          add_item(list, json_move(position.exits[i], fields, survey.legend));
        }
        out << (position.id == 0 ? "\n" : ",\n")
            << json_state(position, detail::fields_json(state), detail::picture_datum(game, state),
                          list + ']');
      });
      out << "\n]}\n";
    });
  });
}

}  // namespace winline
