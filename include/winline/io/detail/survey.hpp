#pragma once

// Chooses the states for a page or an export, numbers them, and tells what is known of each.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/appraiser.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Who moves, or else how play has ended. The page's script knows these by their order.
enum class Status { player, opponent, chance, won, lost, stuck };

/// A state without its type, so that the writers are compiled once for all games.
struct Position {
  struct Exit {
    std::string name;
    Id to = no_id;  ///< `no_id` if that state was left out
    Rating rating{};
    bool is_best = false;
    Datum stake{};
    Datum odds{};  ///< of chance's move
  };

  Id id = 0;
  Id twin = 0;  ///< the first state with the same key
  Status status = Status::stuck;
  Rating rating{};
  std::optional<std::size_t> choice{};  ///< the exit that the best line takes
  std::vector<Exit> exits{};
};

/// Calls `work`, and throws a `LimitError` if that reaches a limit.
template <class Work>
void finish_or_throw(Work work) {
  const Limit limit = detail::limit_reached_by(work);
  if (limit != Limit::none) throw LimitError(limit);
}

/// A game whose states can be told apart where its key merges them.
template <class G>
concept HasTwins = HasKey<G> && Plain<State<G>>;

/// With `Twins`, states that share a key stay apart, so that a move never mirrors the board.
template <class G, class Solved, bool Twins = false>
class Survey {
  using Values = Appraiser<G, Solved>;
  using Scale = typename Values::Scale;

 public:
  static constexpr Legend legend = Scale::legend;

  Survey(const G& game, Solved& solved, const Options& options)
      : game_(game), budget_(options, meter_), appraiser_(game, solved, budget_) {}

  /// Takes every state that play can reach, nearest first.
  void take_all(const State<G>& start) {
    add(start, false);
    for (Id id = 0; id < size(); ++id) {
      budget_.count_state();
      const bool doomed = places_[id].doomed;
      for (const auto& option : appraiser_.options_in(places_[id].state)) {
        if (find(option.step.state) == no_id) add(option.step.state, doomed);
      }
    }
  }

  /// Takes the best line, and then the states nearest to it, up to `most`. Until half of those are
  /// taken each brings its own best line, so that one can play on after a mistake.
  void take_around_best_line(const State<G>& start, std::size_t most) {
    std::vector<State<G>> line = new_line_from(start, most + 1);
    if (line.size() > most) line.erase(line.begin() + std::ptrdiff_t(most - most / 2), line.end());
    for (const State<G>& state : line) add(state, false);
    for (Id id = 0; id < size() && size() < most; ++id) {
      const bool doomed = places_[id].doomed;
      for (const auto& option : appraiser_.options_in(places_[id].state)) {
        if (size() == most || find(option.step.state) != no_id) continue;
        const std::size_t room = doomed || size() >= most / 2 ? 1 : most / 2 - size();
        for (const State<G>& state : new_line_from(option.step.state, room)) add(state, doomed);
      }
    }
  }

  /// Calls `visit(position, state, options)` for each state in turn.
  template <class Visit>
  void each(Visit visit) {
    for (Id id = 0; id < size(); ++id) {
      const auto& [state, twin, doomed] = places_[id];
      const auto [value, options, choice] = appraiser_.appraise(state, doomed);
      Position position{id, twin, status_of(state, options.empty()), rating_of(value), choice};
      for (const auto& [step, worth, is_best] : options) {
        position.exits.push_back({detail::move_name_of(game_, state, step.move), find(step.state),
                                  rating_of(worth), is_best, Scale::stake(game_, state, step)});
        if (position.status == Status::chance)
          position.exits.back().odds = odds_of_step(state, step, options.size());
      }
      visit(position, state, options);
    }
  }

 private:
  struct Place {
    State<G> state;
    Id twin;
    bool doomed;
  };

  static auto name_of([[maybe_unused]] const G& game, const State<G>& state) {
    if constexpr (Twins) {
      return detail::pack(state);
    } else {
      return identity_of(game, state);
    }
  }
  using Name = decltype(name_of(std::declval<const G&>(), std::declval<const State<G>&>()));

  Id size() const { return Id(places_.size()); }
  Id find(const State<G>& state) const { return names_.find(name_of(game_, state)); }

  void add(const State<G>& state, bool after_doomed) {
    Id twin = size();
    if constexpr (Twins) {
      const Identity<G> key = identity_of(game_, state);
      const Id known = twins_.find(key);
      twin = twins_[known != no_id ? known : twins_.add(key, hash_of(key), twin)];
    }
    const Name name = name_of(game_, state);
    names_.add(name, hash_of(name));
    places_.push(state, twin, after_doomed || appraiser_.is_doomed(state));
  }

  /// Up to `most` states of best play, until it ends, closes a loop or meets a state that is taken.
  std::vector<State<G>> new_line_from(const State<G>& start, std::size_t most) {
    std::vector<State<G>> line(1, start);
    Store<Identity<G>> seen(meter_);
    while (line.size() < most && !appraiser_.is_doomed(line.back())) {
      const Identity<G> key = identity_of(game_, line.back());
      if (seen.find(key) != no_id) break;
      seen.add(key, hash_of(key));
      const auto appraisal = appraiser_.appraise(line.back(), false);
      if (!appraisal.choice) break;
      const State<G>& next = appraisal.options[*appraisal.choice].step.state;
      const Id met = seen.find(identity_of(game_, next));
      const bool repeats = met != no_id && name_of(game_, line[met]) == name_of(game_, next);
      if (repeats || find(next) != no_id) break;
      line.push_back(next);
    }
    return line;
  }

  Status status_of(const State<G>& state, bool has_no_moves) const {
    if (is_won(game_, state)) return Status::won;
    if (is_lost(game_, state)) return Status::lost;
    if (has_no_moves) return Status::stuck;
    const Turn turn = turn_of(game_, state);
    if (turn == Turn::chance) return Status::chance;
    return turn == Turn::player ? Status::player : Status::opponent;
  }

  static Rating rating_of(const std::optional<typename Scale::Value>& value) {
    return value ? Scale::rate(*value) : Rating{};
  }

  Datum odds_of_step([[maybe_unused]] const State<G>& from, [[maybe_unused]] const StepOf<G>& step,
                     [[maybe_unused]] std::size_t outcomes) const {
    if constexpr (HasOdds<G>) {
      const auto odds = game_.odds(from, step.move, step.state);
      if constexpr (Approximates<decltype(odds)>) {
        return detail::datum_of(double(static_cast<long double>(odds)));
      } else {
        return detail::number_datum(odds);
      }
    } else {
      return detail::datum_of(1 / double(outcomes));
    }
  }

  const G& game_;
  Meter meter_;
  Budget budget_;
  Values appraiser_;
  Array<Place> places_{meter_};
  Store<Name> names_{meter_};
  IfNeeded<Twins, Store<Identity<G>, Id>> twins_{meter_};
};

}  // namespace winline::detail
