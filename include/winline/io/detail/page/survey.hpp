#pragma once

// Chooses the states for a page or an export, numbers them, and tells what is known of each.

#include <cstddef>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/checked_values.hpp>
#include <winline/io/detail/page/position.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/paths/state_graph.hpp>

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
  using Values = CheckedEvaluator<G, Solved>;
  using Numbering = std::conditional_t<Twins, Unkeyed<G>, G>;

 public:
  using Scale = typename Values::Scale;
  using Evaluation = typename Values::Evaluation;
  using Option = typename Values::Option;

  WINLINE_COLD Survey(const G& game, Solved& solved, const Options& options)
      : game_(game), numbering_(game), budget_(options, meter_), values_(game, solved, budget_) {}
  WINLINE_COLD ~Survey() {}  // NOLINT(*-equals-default): or it would be inlined at each exit

  /// Takes a state to start from, unless it has been taken already.
  WINLINE_COLD void take(const State<G>& start) {
    const Id id = state_graph_.add_start(game_, start, budget_);
    if (id == infos_.size()) note(id, false);
  }

  /// Takes every state that play can reach from those, nearest first.
  WINLINE_COLD void take_what_follows() {
    state_graph_.visit_all(game_, budget_);
    for (Id id = Id(infos_.size()); id < size(); ++id)
      note(id, infos_[state_graph_.parents[id]].doomed);
  }

  /// Takes up to `most` states: the best line, then the nearest from which the player can still
  /// win, and then the others. Each brings its own best line until one no longer fits, so that one
  /// can play on to the end after a mistake.
  WINLINE_COLD void take_around_best_line(const State<G>& start, std::size_t most) {
    bool lines_fit = take_line(start, most, most - most / 2);
    for (const bool takes_futile : {false, true}) {
      for (Id id = 0; id < size() && size() < most; ++id) {
        const bool doomed = infos_[id].doomed;
        for (const Option& option : values_.options_in(state(id))) {
          const State<G>& next = option.step.state;
          if (size() == most || find(next) != no_id) continue;
          if (const auto value = values_.value_of(next, doomed);
              !takes_futile && value && Scale::is_futile(*value))
            continue;
          if (lines_fit && !doomed) {
            lines_fit = take_line(next, most - size(), 1);
          } else {
            note(state_graph_.add(numbering_, next), doomed);
          }
        }
      }
    }
  }

  Budget& budget() { return budget_; }
  Id size() const { return state_graph_.store.size(); }
  const State<G>& state(Id id) const { return state_graph_.states[id]; }
  Evaluation evaluate(Id id) { return values_.evaluate(state(id), infos_[id].doomed); }

  WINLINE_COLD Position position(Id id, const Evaluation& evaluation) const {
    const auto& [value, options, choice] = evaluation;
    return {id, infos_[id].twin, detail::status_of(game_, state(id), options.empty()),
            choice != nullptr ? choice - options.begin() : -1};
  }

  WINLINE_COLD Exit exit_by(const Option& option, Id id) const {
    Exit exit = detail::exit_of<Scale>(game_, state(id), option.step, option.share);
    exit.to = find(option.step.state);
    exit.is_best = option.is_best;
    return exit;
  }

 private:
  struct StateInfo {
    Id twin;  ///< the first state with the same key
    bool doomed;
  };

  [[gnu::noinline]] Id find(const State<G>& state) const {
    return state_graph_.find(numbering_, state);
  }

  void note(Id id, bool after_doomed) {
    Id twin = id;
    if constexpr (Twins) {
      const Identity<G> key = identity_of(game_, state(id));
      const Id known = twins_.find(key);
      twin = twins_[known != no_id ? known : twins_.add(key, hash_of(key), twin)];
    }
    infos_.push(twin, after_doomed || values_.is_doomed(state(id)));
  }

  /// Takes the states of best play, until it ends, closes a loop or meets a state that is taken. If
  /// there are more than `room` of them, it takes only `otherwise`, and returns false.
  WINLINE_COLD bool take_line(const State<G>& start, std::size_t room, std::size_t otherwise) {
    Array<State<G>> line(meter_);
    Store<Identity<G>> seen(meter_);
    line.push(start);
    while (line.size() <= room && !values_.is_doomed(line.back())) {
      const Identity<G> key = identity_of(game_, line.back());
      if (seen.find(key) != no_id) break;
      seen.add(key, hash_of(key));
      const Evaluation evaluation = values_.evaluate(line.back(), false);
      if (evaluation.choice == nullptr) break;
      const State<G>& next = evaluation.choice->step.state;
      const Id met = seen.find(identity_of(game_, next));
      const bool repeats = met != no_id && (!Twins || detail::same_state(game_, line[met], next));
      if (repeats || find(next) != no_id) break;
      line.push(next);
    }
    const bool fits = line.size() <= room;
    if (!fits) line.truncate(otherwise);
    for (const State<G>& taken : line) note(state_graph_.add(numbering_, taken), false);
    return fits;
  }

  const G& game_;
  std::conditional_t<Twins, Unkeyed<G>, const G&> numbering_;
  Meter meter_;
  Budget budget_;
  Values values_;
  StateGraph<Numbering> state_graph_{meter_};
  Array<StateInfo> infos_{meter_};
  IfNeeded<Twins, Store<Identity<G>, Id>> twins_{meter_};
};

}  // namespace winline::detail
