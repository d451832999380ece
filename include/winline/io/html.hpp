#pragma once

#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <winline/game.hpp>
#include <winline/io/destination.hpp>
#include <winline/io/detail/page/page_writer.hpp>
#include <winline/io/detail/page/survey.hpp>
#include <winline/io/page_options.hpp>
#include <winline/io/picture.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline {

/// Writes one page, for use offline, on which to walk through the game from `start`. `solved` is a
/// table or solver with a value for each state. A solver that is not const solves what it lacks.
///
/// Throws `LimitError` if `solved` or this call has reached a limit, and `std::invalid_argument` if
/// `solved` is of another level. After any exception a file is as it was.
template <Game G, detail::HasValues<G> Solved>
WINLINE_COLD void write_html(const Destination& destination, const G& game,
                             const typename G::State& start, Solved&& solved,
                             const PageOptions& options = {}) {
  using namespace detail;
  if (options.max_states < 1) throw std::invalid_argument("winline: max_states must be at least 1");
  PageWriter page;
  const auto picture = [&](const State<G>& state) {
    if constexpr (DrawsGrid<G>) {
      return Grid(game.picture(state));
    } else {
      return winline::picture_text(game, state);
    }
  };
  Survey<G, std::remove_reference_t<Solved>, HasTwins<G>> survey(game, solved, options.limits);
  using Scale = typename decltype(survey)::Scale;
  detail::within_limits([&] {
    survey.take_around_best_line(start, options.max_states < no_id - 1
                                            ? std::size_t(options.max_states)
                                            : std::size_t{no_id - 1});
    for (Id id = 0; id < survey.size(); ++id) {
      const auto known = survey.evaluate(id);
      auto shown = picture(survey.state(id));
      for (const auto& option : known.options) {
        const Exit exit = survey.exit_by(option, id);
        if (Draws<G> && exit.to == no_id) page.compare(shown, picture(option.step.state));
        page.add(exit, rating_of<Scale, HasOpponent<G>>(option.value));
      }
      page.draw(std::move(shown));
      const Position position = survey.position(id, known);
      page.add(position, rating_of<Scale, HasOpponent<G>>(known.value),
               detail::ending_text_of(game, survey.state(id), position.status));
    }
  });
  if constexpr (requires { winline_report(solved); }) {
    page.show_report(winline_report(solved));
    if (solved.hardest) {
      page.draw(picture(*solved.hardest));
      page.show_hardest();
    }
  }
  page.write(destination, info_json(options, Wording<Scale>::legend, participants_of<G>));
}

}  // namespace winline
