#pragma once

// States and their values, for a spreadsheet or a game engine. docs/explorer.md gives the formats.

#include <type_traits>

#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/export_writers.hpp>
#include <winline/io/detail/fields_json.hpp>
#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/page/survey.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>

namespace winline {
namespace detail {

template <class G>
WINLINE_COLD Datum picture_datum([[maybe_unused]] const G& game,
                                 [[maybe_unused]] const State<G>& state) {
  if constexpr (Draws<G>) return {Datum::Type::text, winline::picture_text(game, state)};
  return {};
}

}  // namespace detail

/// Writes a row for each state that play can reach, with its value and its best move. `solved` is
/// as for `write_html`. Throws `LimitError` if that or this call has reached a limit.
template <Game G, detail::HasValues<G> Solved>
WINLINE_COLD void write_csv(const Destination& destination, const G& game,
                            const typename G::State& start, Solved&& solved,
                            const Options& options = {}) {
  using namespace detail;
  Survey<G, std::remove_reference_t<Solved>> survey(game, solved, options);
  using Scale = typename decltype(survey)::Scale;
  detail::within_limits([&] {
    survey.take_all(start);
    CsvWriter csv(destination);
    for (Id id = 0; id < survey.size(); ++id) {
      const auto known = survey.appraise(id);
      csv.add(survey.position(id, known), detail::datum_of(survey.state(id)),
              detail::picture_datum(game, survey.state(id)), figure_of<Scale>(known.value),
              known.choice != nullptr ? survey.exit_by(*known.choice, id, known) : Exit{});
    }
    csv.finish();
  });
}

/// The same as JSON, with the states' fields and with every move.
template <Game G, detail::HasValues<G> Solved>
WINLINE_COLD void write_json(const Destination& destination, const G& game,
                             const typename G::State& start, Solved&& solved,
                             const Options& options = {}) {
  using namespace detail;
  Survey<G, std::remove_reference_t<Solved>> survey(game, solved, options);
  using Scale = typename decltype(survey)::Scale;
  detail::within_limits([&] {
    survey.take_all(start);
    JsonWriter json(destination, Wording<Scale>::legend);
    for (Id id = 0; id < survey.size(); ++id) {
      const auto known = survey.appraise(id);
      const Position position = survey.position(id, known);
      detail::append_fields(json.open(position), survey.state(id));
      json.close(position, detail::picture_datum(game, survey.state(id)),
                 figure_of<Scale>(known.value));
      for (const auto& option : known.options) {
        detail::append_fields(json.open_move(), option.step.move);
        json.close(survey.exit_by(option, id, known), figure_of<Scale>(option.value));
      }
    }
    json.finish();
  });
}

}  // namespace winline
