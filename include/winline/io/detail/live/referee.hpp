#pragma once

// Plays the rules for a live page, and tells it of positions as page/live.js describes.

#include <charconv>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <winline/detail/tables/store.hpp>
#include <winline/io/detail/live/advice.hpp>
#include <winline/io/detail/page/page_json.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail::live {

inline std::string picture_json(std::string_view text) { return joined({in_json(text)}); }

inline std::string picture_json(const Grid& grid) {
  std::string json = "[";
  for (const std::vector<Tile>& row : grid) {
    add_item(json, {"["});
    for (const Tile& tile : row) add_item(json, {page_json(tile)});
    json += ']';
  }
  return json + ']';
}

template <class G>
class Referee {
  static_assert(!HasView<G> || DrawsForSide<G>,
                "winline: the page of a game with a view() must not show the whole state: add "
                "`picture(const State&, winline::SeenBy) const`");
  static_assert(HasView<G> || Draws<G> || !DrawsForSide<G>,
                "winline: this page would show all that picture() hides from a side: add `auto "
                "view(const State&) const`");

 public:
  Referee(const G& game, const State<G>& start) : game_(game) { line_.push_back(enter(start, 0)); }

  /// Plays the moves of `path`. It keeps the last line, since the next one is mostly the same.
  const Situation<G>& follow(std::string_view path) {
    std::size_t depth = 0;
    for (; !path.empty(); ++depth) {
      std::size_t choice = 0;
      const auto [end, fault] = std::from_chars(path.data(), path.data() + path.size(), choice);
      if (fault != std::errc{} || choice >= line_[depth].steps.size())
        throw std::invalid_argument("winline: the page asked for a move that the rules lack");
      path.remove_prefix(std::size_t(end - path.data()));
      if (!path.empty()) path.remove_prefix(1);
      if (depth < choices_.size() && choices_[depth] == choice) continue;
      while (choices_.size() > depth) take_back();
      play(choice);
    }
    return line_[depth];
  }

  std::string describe(const Situation<G>& now) {
    const Identity<G> key = identity_of(game_, now.state);
    const Id known = twins_.find(key);
    const Status status = detail::status_of(game_, now.state, now.steps.empty());
    std::string json =
        joined({R"({"twin":)", known != no_id ? known : twins_.add(key, hash_of(key)),
                R"(,"status":)", int(status), R"(,"endingText":)",
                in_json(detail::ending_text_of(game_, now.state, status)), R"(,"pictures":[)",
                pictures_of(now.state), R"(],"labels":[)"});
    std::vector<double> shares(now.steps.size());
    if constexpr (HasChance<G> && !HasOdds<G>) shares = detail::chances_in(game_, now.state);
    for (std::size_t i = 0; i < now.steps.size(); ++i)
      add_item(json,
               {page_json(detail::exit_of<Stakes>(game_, now.state, now.steps[i], shares.at(i)))});
    json += R"(],"heard":[)";
    if constexpr (HasView<G> && NamesMovesForSide<G>) {
      for (const StepOf<G>& step : now.steps) {
        const auto name = [&](SeenBy side) {
          return std::string(game_.move_name(now.state, step.move, side));
        };
        add_item(json,
                 {"[", in_json(name(SeenBy::player)), ",", in_json(name(SeenBy::opponent)), "]"});
      }
    }
    return json + "]}";
  }

 private:
  using Stakes =
      std::conditional_t<HasGain<G>, ExpectedGainScale<double>,
                         std::conditional_t<HasCost<G>, CostScale, PlainScale<std::int64_t>>>;

  Situation<G> enter(const State<G>& state, double gained) const {
    return {state, detail::options_in(game_, state), gained};
  }

  void play(std::size_t choice) {
    const Situation<G>& now = line_.back();
    const auto& [move, next] = now.steps[choice];
    double gained = now.gained;
    if constexpr (HasGain<G>) gained += Stakes::stake(game_, now.state, move, next);
    line_.push_back(enter(next, gained));
    choices_.push_back(choice);
  }

  void take_back() {
    line_.pop_back();
    choices_.pop_back();
  }

  std::string pictures_of(const State<G>& state) const {
    if constexpr (DrawsForSide<G>) {
      return picture_json(game_.picture(state, SeenBy::player)) + ',' +
             picture_json(game_.picture(state, SeenBy::opponent));
    } else if constexpr (DrawsGrid<G>) {
      return picture_json(Grid(game_.picture(state)));
    } else {
      return picture_json(winline::picture_text(game_, state));
    }
  }

  const G& game_;
  std::vector<Situation<G>> line_;  ///< from the start
  std::vector<std::size_t> choices_;
  Meter meter_;
  Store<Identity<G>> twins_{meter_};
};

}  // namespace winline::detail::live
