#pragma once

// States and their values, for a spreadsheet or a game engine. docs/explorer.md gives the formats.

#include <concepts>
#include <span>
#include <type_traits>

#include <winline/all_states.hpp>
#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/export_writers.hpp>
#include <winline/io/detail/fields_json.hpp>
#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/page/survey.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/values/known_states.hpp>

namespace winline {
namespace detail {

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
  // All that a solver knows is not to grow while it is written.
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
    const auto known = survey.appraise(id);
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
    const auto known = survey.appraise(id);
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
