#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/breadth_first.hpp>
#include <winline/search/detail/paths/first_win.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

/// The states within some moves of one end of a game, each with the one that it was reached from.
template <class G, bool Back>
class Side {
 public:
  using Key = Identity<OneWay<G, Back>>;

  Side(const G& game, Budget& budget)
      : game_{&game},
        budget_(budget),
        store_(budget.meter()),
        parents_(budget.meter()),
        expander_(game_, budget, store_, no_watcher_),
        frontier_(Array<State<G>>(budget.meter()), budget.meter()) {}

  Id find(const State<G>& state) const { return store_.find(identity_of(game_, state)); }
  std::size_t layer_size() const { return frontier_.layer.size(); }

  void add_end(const State<G>& state) {
    if (find(state) != no_id) return;
    budget_.count_state();
    expander_.seed(state);
    parents_.push(no_id);
    frontier_.layer.push(state);
  }

  /// Adds a layer, unless `meets(state, parent)` for one of its states. Tells whether that was so.
  template <class Meets>
  bool grow(Meets meets) {
    const auto judge = [&](const State<G>& state, std::uint64_t parent, std::uint32_t /*move*/) {
      if (meets(state, Id(parent))) return Admission::stop;
      parents_.push(Id(parent));
      return Admission::queue;
    };
    return !frontier_.advance(expander_, budget_, judge);
  }

  /// The numbers from a state to its end, both included.
  std::vector<Id> way_from(Id id) const {
    std::vector<Id> way;
    for (; id != no_id; id = parents_[id]) way.push_back(id);
    return way;
  }

 private:
  OneWay<G, Back> game_;
  Budget& budget_;
  Store<Key> store_;
  Array<Id> parents_;
  Nothing no_watcher_;
  NumberingExpander<OneWay<G, Back>> expander_;
  Frontier<State<G>> frontier_;
};

/// For a start that is not won. Empty if there is no win.
///
/// The side with the smaller layer grows. Both hold whole layers and no common state until they
/// meet, so the first meeting is on a shortest win.
template <class G>
Line<G> meet_in_the_middle(const G& game, const State<G>& start, Budget& budget) {
  Side<G, false> ahead(game, budget);
  Side<G, true> behind(game, budget);
  ahead.add_end(start);
  for (const State<G>& goal : detail::goals_of(game)) behind.add_end(goal);
  if (behind.find(start) != no_id) throw RulesError("goal() gave a state that is not won");

  Id last_ahead = no_id;  // one move leads from this state to the next
  Id first_behind = no_id;
  const auto meets_behind = [&](const State<G>& state, Id parent) {
    last_ahead = parent;
    return (first_behind = behind.find(state)) != no_id;
  };
  const auto meets_ahead = [&](const State<G>& state, Id parent) {
    first_behind = parent;
    return (last_ahead = ahead.find(state)) != no_id;
  };
  Line<G> line;
  do {
    if (ahead.layer_size() == 0 || behind.layer_size() == 0) return line;
  } while (ahead.layer_size() <= behind.layer_size() ? !ahead.grow(meets_behind)
                                                     : !behind.grow(meets_ahead));

  const auto follow = [&](const auto& side, const std::vector<Id>& way) {
    for (const Id id : way) {
      budget.check_line(way.size());
      const auto is_next = [&](const State<G>& to) { return side.find(to) == id; };
      line.push_back(detail::first_step(game, detail::end_of(start, line), is_next));
    }
  };
  const std::vector<Id> back_to_start = ahead.way_from(last_ahead);
  follow(ahead, {back_to_start.rbegin() + 1, back_to_start.rend()});
  follow(behind, behind.way_from(first_behind));
  if (!game.won(line.back().state)) throw RulesError("goal() gave a state that is not won");
  return line;
}

}  // namespace winline::detail

namespace winline {

/// The question of `shortest_win`, searched from the start and from the game's `goal` at once, so
/// that each side goes half as deep. The game says by `undo` how it is played backwards.
template <detail::Puzzle G>
  requires detail::Undoable<G>
ShortestResult<G> two_way_win(const G& game, const typename G::State& start,
                              const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  bool won = false;
  budget.run(result, [&] {
    won = game.won(start);
    if (won || cannot_win(game, start)) return budget.count_state();
    result.line = meet_in_the_middle(game, start, budget);
    won = !result.line.empty();
  });
  if (won) detail::check_win(game, result.line);
  if (won) result.cost = std::int64_t(result.line.size());
  return detail::conclude_shortest(result, budget.stats().depth);
}

}  // namespace winline
