#pragma once

// Chooses the states for a page or an export, numbers them, and tells what is known of each.

#include <cstddef>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/page/position.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/breadth/chart.hpp>
#include <winline/search/detail/values/appraiser.hpp>

namespace winline::detail {

/// A game whose states can be told apart where its key merges them.
template <class G>
concept HasTwins = HasKey<G> && Plain<State<G>>;

/// Stands in for a game where states are numbered without its key.
template <class G>
struct Unkeyed {
  using State = typename G::State;
  using Move = typename G::Move;

  explicit Unkeyed(const G& /*game*/) {}
};

/// With `Twins`, states that share a key stay apart, so that a move never mirrors the board.
template <class G, class Solved, bool Twins = false>
class Survey {
  using Values = Appraiser<G, Solved>;
  using Numbering = std::conditional_t<Twins, Unkeyed<G>, G>;

 public:
  using Scale = typename Values::Scale;
  using Appraisal = typename Values::Appraisal;
  using Option = typename Values::Option;

  WINLINE_COLD Survey(const G& game, Solved& solved, const Options& options)
      : game_(game), numbering_(game), budget_(options, meter_), values_(game, solved, budget_) {}
  WINLINE_COLD ~Survey() {}  // NOLINT(*-equals-default): or it would be inlined at each exit

  /// Takes a state to start from, unless it is taken.
  WINLINE_COLD void take(const State<G>& start) {
    const Id id = chart_.add_start(game_, start, budget_);
    if (id == places_.size()) note(id, false);
  }

  /// Takes every state that play can reach from those, nearest first.
  WINLINE_COLD void take_what_follows() {
    chart_.visit_all(game_, budget_);
    for (Id id = Id(places_.size()); id < size(); ++id)
      note(id, places_[chart_.parents[id]].doomed);
  }

  /// Takes the best line, and then the states nearest to it, up to `most`. Until half of those are
  /// taken each brings its own best line, so that one can play on after a mistake.
  WINLINE_COLD void take_around_best_line(const State<G>& start, std::size_t most) {
    take_line(start, false, most + 1, most - most / 2);
    for (Id id = 0; id < size() && size() < most; ++id) {
      const bool doomed = places_[id].doomed;
      for (const Option& option : values_.options_in(state(id))) {
        if (size() == most || find(option.step.state) != no_id) continue;
        const std::size_t room = doomed || size() >= most / 2 ? 1 : most / 2 - size();
        take_line(option.step.state, doomed, room, room);
      }
    }
  }

  Budget& budget() { return budget_; }
  Id size() const { return chart_.store.size(); }
  const State<G>& state(Id id) const { return chart_.states[id]; }
  Appraisal appraise(Id id) { return values_.appraise(state(id), places_[id].doomed); }

  WINLINE_COLD Position position(Id id, const Appraisal& appraisal) const {
    const auto& [value, options, choice] = appraisal;
    return {id, places_[id].twin, status_of(state(id), options.empty()),
            choice != nullptr ? choice - options.begin() : -1};
  }

  WINLINE_COLD Exit exit_by(const Option& option, Id id, const Appraisal& appraisal) const {
    const auto& [move, to] = option.step;
    return {detail::move_name_of(game_, state(id), move), find(to), option.is_best,
            stake_of(state(id), option.step),
            odds_of_step(state(id), option.step, appraisal.options.size())};
  }

 private:
  struct Place {
    Id twin;
    bool doomed;
  };

  [[gnu::noinline]] Id find(const State<G>& state) const { return chart_.find(numbering_, state); }

  void note(Id id, bool after_doomed) {
    Id twin = id;
    if constexpr (Twins) {
      const Identity<G> key = identity_of(game_, state(id));
      const Id known = twins_.find(key);
      twin = twins_[known != no_id ? known : twins_.add(key, hash_of(key), twin)];
    }
    places_.push(twin, after_doomed || values_.is_doomed(state(id)));
  }

  /// Takes the states of best play, until it ends, closes a loop or meets a state that is taken. If
  /// there are `longest` of them or more, it takes only `otherwise`.
  WINLINE_COLD void take_line(const State<G>& start, bool after_doomed, std::size_t longest,
                              std::size_t otherwise) {
    Array<State<G>> line(meter_);
    Store<Identity<G>> seen(meter_);
    line.push(start);
    while (line.size() < longest && !values_.is_doomed(line.back())) {
      const Identity<G> key = identity_of(game_, line.back());
      if (seen.find(key) != no_id) break;
      seen.add(key, hash_of(key));
      const Appraisal appraisal = values_.appraise(line.back(), false);
      if (appraisal.choice == nullptr) break;
      const State<G>& next = appraisal.choice->step.state;
      const Id met = seen.find(identity_of(game_, next));
      const bool repeats = met != no_id && (!Twins || detail::same_state(game_, line[met], next));
      if (repeats || find(next) != no_id) break;
      line.push(next);
    }
    if (line.size() == longest) line.truncate(otherwise);
    for (const State<G>& taken : line) note(chart_.add(numbering_, taken), after_doomed);
  }

  Status status_of(const State<G>& state, bool has_no_moves) const {
    if (is_won(game_, state)) return Status::won;
    if (is_lost(game_, state)) return Status::lost;
    if (has_no_moves) return Status::stuck;
    const Turn turn = turn_of(game_, state);
    if (turn == Turn::chance) return Status::chance;
    return turn == Turn::player ? Status::player : Status::opponent;
  }

  Datum stake_of([[maybe_unused]] const State<G>& from,
                 [[maybe_unused]] const StepOf<G>& step) const {
    if constexpr (!requires { Scale::stake(game_, from, step.move, step.state); }) {
      return {};
    } else if constexpr (std::is_integral_v<typename Scale::Value>) {
      return total_datum(Scale::stake(game_, from, step.move, step.state));
    } else {
      return detail::number_datum(Scale::stake(game_, from, step.move, step.state));
    }
  }

  Datum odds_of_step([[maybe_unused]] const State<G>& from, [[maybe_unused]] const StepOf<G>& step,
                     [[maybe_unused]] std::size_t outcomes) const {
    if constexpr (HasChance<G>) {
      if (!game_.chance_turn(from)) return {};
      if constexpr (!HasOdds<G>) {
        return detail::datum_of(1 / double(outcomes));
      } else if constexpr (Approximates<
                               std::remove_cvref_t<decltype(game_.odds(from, step.move, from))>>) {
        return detail::datum_of(
            double(static_cast<long double>(game_.odds(from, step.move, step.state))));
      } else {
        return detail::number_datum(game_.odds(from, step.move, step.state));
      }
    }
    return {};
  }

  const G& game_;
  std::conditional_t<Twins, Unkeyed<G>, const G&> numbering_;
  Meter meter_;
  Budget budget_;
  Values values_;
  Chart<Numbering> chart_{meter_};
  Array<Place> places_{meter_};
  IfNeeded<Twins, Store<Identity<G>, Id>> twins_{meter_};
};

}  // namespace winline::detail
