#pragma once

// States and their values, for a spreadsheet or a game engine. docs/explorer.md gives the formats.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include <winline/all_states.hpp>
#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/fields_json.hpp>
#include <winline/io/detail/page/position.hpp>
#include <winline/io/detail/page/ratings.hpp>
#include <winline/io/detail/page/survey.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/values/known_states.hpp>

namespace winline {
namespace detail {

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

/// A chance node has no best move, although the best line goes on through one of its outcomes.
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

  /// These two start a position or a move. The caller appends its fields, and then calls `close`.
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
    append(json_, {R"(,"best":)", json_flag(exit.is_best)});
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

template <class G>
WINLINE_COLD Datum picture_datum([[maybe_unused]] const G& game,
                                 [[maybe_unused]] const State<G>& state) {
  if constexpr (Draws<G>) return {Datum::Type::text, winline::picture_text(game, state)};
  return {};
}

template <class Starts, class G>
concept ManyStates =
    std::same_as<std::remove_cvref_t<Starts>, AllStates> || StatesOf<Starts, State<G>>;

/// Calls `write(survey)` with the states that `starts` stands for.
template <class G, class Starts, class Solved, class Write>
WINLINE_COLD void export_states(const G& game, [[maybe_unused]] Starts&& starts, Solved& solved,
                                const Options& options, Write write) {
  constexpr bool takes_all = std::same_as<std::remove_cvref_t<Starts>, AllStates>;
  // With `all_states` the solver is const, so that it gains no states while they are written.
  Survey<G, std::conditional_t<takes_all, const Solved, Solved>> survey(game, solved, options);
  detail::within_limits([&] {
    if constexpr (takes_all) {
      detail::each_known_state(game, solved, survey.budget(),
                               [&](const State<G>& state) { survey.take(state); });
    } else {
      for (const State<G>& start : starts) survey.take(start);
      survey.take_what_follows();
    }
    write(survey);
  });
}

template <class G, class Surveyed>
WINLINE_COLD void write_csv_of(const Destination& destination, const G& game, Surveyed& survey) {
  using Scale = typename Surveyed::Scale;
  CsvWriter csv(destination);
  for (Id id = 0; id < survey.size(); ++id) {
    const auto known = survey.evaluate(id);
    csv.add(survey.position(id, known), detail::datum_of(survey.state(id)),
            detail::picture_datum(game, survey.state(id)), figure_of<Scale>(known.value),
            known.choice != nullptr ? survey.exit_by(*known.choice, id) : Exit{});
  }
  csv.finish();
}

template <class G, class Surveyed>
WINLINE_COLD void write_json_of(const Destination& destination, const G& game, Surveyed& survey) {
  using Scale = typename Surveyed::Scale;
  JsonWriter json(destination, Wording<Scale>::legend);
  for (Id id = 0; id < survey.size(); ++id) {
    const auto known = survey.evaluate(id);
    const Position position = survey.position(id, known);
    detail::append_fields(json.open(position), survey.state(id));
    json.close(position, detail::picture_datum(game, survey.state(id)),
               figure_of<Scale>(known.value));
    for (const auto& option : known.options) {
      detail::append_fields(json.open_move(), option.step.move);
      json.close(survey.exit_by(option, id), figure_of<Scale>(option.value));
    }
  }
  json.finish();
}

}  // namespace detail

/// Writes a row for each state that play can reach, with its value and its best move. `solved` is
/// as for `write_html`. Throws `LimitError` if that or this call has reached a limit.
template <Game G, detail::HasValues<G> Solved>
WINLINE_COLD void write_csv(const Destination& destination, const G& game,
                            const typename G::State& start, Solved&& solved,
                            const Options& options = {}) {
  detail::export_states(game, std::span(&start, 1), solved, options,
                        [&](auto& survey) { detail::write_csv_of(destination, game, survey); });
}

/// The same from a range of starts or, with `all_states`, for just the states that `solved` knows.
template <Game G, detail::ManyStates<G> Starts, detail::HasValues<G> Solved>
WINLINE_COLD void write_csv(const Destination& destination, const G& game, Starts&& starts,
                            Solved&& solved, const Options& options = {}) {
  detail::export_states(game, starts, solved, options,
                        [&](auto& survey) { detail::write_csv_of(destination, game, survey); });
}

/// The same two as JSON, with the states' fields and with every move.
template <Game G, detail::HasValues<G> Solved>
WINLINE_COLD void write_json(const Destination& destination, const G& game,
                             const typename G::State& start, Solved&& solved,
                             const Options& options = {}) {
  detail::export_states(game, std::span(&start, 1), solved, options,
                        [&](auto& survey) { detail::write_json_of(destination, game, survey); });
}

template <Game G, detail::ManyStates<G> Starts, detail::HasValues<G> Solved>
WINLINE_COLD void write_json(const Destination& destination, const G& game, Starts&& starts,
                             Solved&& solved, const Options& options = {}) {
  detail::export_states(game, starts, solved, options,
                        [&](auto& survey) { detail::write_json_of(destination, game, survey); });
}

}  // namespace winline
