#pragma once

// Writes positions as CSV and as JSON. docs/explorer.md gives the formats.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <winline/io/destination.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/page/position.hpp>
#include <winline/io/detail/page/ratings.hpp>

namespace winline::detail {

/// A value, for a program to read.
struct Figure {
  Datum value{};
  std::int64_t distance = -1;  ///< of a win or a loss
};

template <class Scale>
WINLINE_COLD Figure figure_of(const std::optional<typename Scale::Value>& value) {
  if (!value) return {};
  if constexpr (std::same_as<typename Scale::Value, Ending>) {
    return {Wording<Scale>::datum(*value), value->outcome != Outcome::draw ? value->distance : -1};
  } else {
    return {Wording<Scale>::datum(*value)};
  }
}

inline const char* status_name(Status status) {
  static constexpr std::array names{"player", "opponent", "chance", "won", "lost", "stuck"};
  return names[std::size_t(status)];
}

/// Chance makes no best move, although the best line goes on.
inline bool has_best_move(const Position& position) {
  return position.choice >= 0 && position.status != Status::chance;
}

class CsvWriter {
 public:
  WINLINE_COLD explicit CsvWriter(const Destination& destination) : out_(destination) {
    out_.put({csv_start, "id,state,picture,turn,value,distance,best_move,next\r\n"});
  }

  /// `best` is read only if the position has a best move.
  WINLINE_COLD void add(const Position& position, const Datum& state, const Datum& picture,
                        const Figure& figure, const Exit& best) {
    const bool moves = has_best_move(position);
    out_.put({position.id, ",", state.csv(), ",", picture.csv(), ",", status_name(position.status),
              ",", figure.value.csv(), ",", figure.distance >= 0 ? Piece(figure.distance) : "", ",",
              moves ? in_csv(best.name) : "", ",", moves && best.to != no_id ? Piece(best.to) : "",
              "\r\n"});
  }
  void finish() { out_.finish(); }

 private:
  Output out_;
};

class JsonWriter {
 public:
  WINLINE_COLD JsonWriter(const Destination& destination, const Legend& legend)
      : out_(destination), legend_(legend) {
    out_.put({R"({"format":1,"measure":")", legend.measure, R"(","states":[)"});
  }

  /// Starts a position or a move, whose fields the caller appends. Its `close` follows.
  WINLINE_COLD std::string& open(const Position& position) {
    append(json_, {std::exchange(is_empty_, false) ? "\n" : "]},\n", R"({"id":)", position.id,
                   R"(,"state":)"});
    return json_;
  }
  WINLINE_COLD std::string& open_move() {
    add_item(json_, {R"({"move":)"});
    return json_;
  }

  WINLINE_COLD void close(const Position& position, const Datum& picture, const Figure& figure) {
    add_member("picture", picture);
    append(json_, {R"(,"turn":")", status_name(position.status), "\""});
    add_members(figure);
    out_.put(
        {json_, R"(,"best_move":)", has_best_move(position) ? Piece(position.choice) : "null"});
    json_.clear();
    append(json_, {R"(,"moves":[)"});
  }

  WINLINE_COLD void close(const Exit& exit, const Figure& figure) {
    append(json_, {R"(,"name":)", in_json(exit.name), R"(,"to":)",
                   exit.to != no_id ? Piece(exit.to) : "null"});
    add_members(figure);
    append(json_, {R"(,"best":)", exit.is_best ? "true" : "false"});
    add_member(legend_.stake, exit.stake);
    add_member("odds", exit.odds);
    append(json_, {"}"});
  }

  WINLINE_COLD void finish() {
    out_.put({json_, is_empty_ ? "" : "]}", "\n]}\n"});
    out_.finish();
  }

 private:
  WINLINE_COLD void add_member(const char* name, const Datum& datum) {
    if (datum.type != Datum::Type::none) append(json_, {",\"", name, "\":", datum.json()});
  }
  WINLINE_COLD void add_members(const Figure& figure) {
    append(json_, {R"(,"value":)", figure.value.json()});
    if (figure.distance >= 0) append(json_, {R"(,"distance":)", figure.distance});
  }

  Output out_;
  const Legend& legend_;
  std::string json_;  ///< not yet written
  bool is_empty_ = true;
};

}  // namespace winline::detail
