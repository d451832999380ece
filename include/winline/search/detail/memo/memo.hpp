#pragma once

#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/memo/walk.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

template <class G, class Ask>
class BoundedSearch;

/// The memoized depth-first engine: a `Question`, a table of its answers, and the walk that fills
/// it.
template <class G, class Ask>
class Memo {
  static_assert(Question<Ask, G>);

 public:
  using Value = typename Ask::Value;
  using Table = WithPassing<G, Ask, MemoTable<G, Ask>>;

  explicit Memo(const G& rules)
      : game(rules),
        question(rules, meter),
        table(rules, meter),
        walk(game, question, table, meter) {}

  /// Solves `start`, unless the budget throws.
  void search(const State<G>& start, Budget& budget) {
    walk.abandon();
    if constexpr (requires { question.reset(); }) question.reset();
    if constexpr (Forgets<Ask, G>) table.begin_search();
    if constexpr (!ListsSuccessors<Ask> && HasOwnEquality<G>) {
      if (table.size() == 0) detail::check_equality(game, start, budget);
    }
    budget.stats().states = table.size();
    budget.tick();
    if constexpr (CanShare<Ask, G> && has_threads)
      SharedMemo<G, Ask>::head_start(*this, start, budget);
    if constexpr (IsBounded<Ask>) {
      if (BoundedSearch<G, Ask>(*this, budget).solve(start)) return;
    }
    walk.run(start, budget);
    end_turn(start, budget);
  }

  /// Goes on with a search whose ration has run out.
  void resume(const State<G>& start, Budget& budget) {
    walk.resume(budget);
    end_turn(start, budget);
  }

  /// Forgets all states.
  void clear() {
    walk.clear(meter);
    table = Table(game, meter);
  }

  Value solve_without_limits(const State<G>& state) {
    const Options no_limits;
    Budget budget(no_limits, meter);
    search(state, budget);
    return table.value(find(state));
  }

  Found find(const State<G>& state) const { return table.find(state, table.address_of(state)); }

  /// Empty unless the state is solved, or is a passing one that can be solved again.
  std::optional<Value> value_of(const State<G>& state) {
    Found found = find(state);
    if constexpr (Forgets<Ask, G>) {
      if (!is_solved(found) && game.passing(state)) found = recall(state);
    }
    if (is_solved(found)) return table.value(found);
    if constexpr (Mirrors<Ask>) return detail::value_by_twin(game, question, table, state);
    return std::nullopt;
  }

  const G& game;
  Meter meter;
  Ask question;
  Table table;
  MemoWalk<G, Ask, Table, CyclesOf<G, Ask>> walk;

 private:
  void end_turn([[maybe_unused]] const State<G>& start, Budget& budget) {
    if constexpr (requires { question.must_start_again(); }) {
      if (question.must_start_again()) {
        clear();
        walk.run(start, budget);
      }
    }
    budget.stats().states = table.size();
  }

  /// It fails if that takes a new lasting state, or more memory than there is.
  Found recall(const State<G>& state) {
    const Options no_limits;
    Budget budget(no_limits, meter);
    walk.abandon();
    table.begin_recall();
    const auto search = [&] { walk.run(state, budget); };
    detail::limit_reached_by(search);
    return find(state);
  }
};

}  // namespace winline::detail
