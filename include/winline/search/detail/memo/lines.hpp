#pragma once

// Works best moves out from the memo's values.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include <winline/detail/callback.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Adds a state's successors to a tally, each at its `value_of(next)` if that gives one, and
/// returns the best. With `only`, it passes over those that have another key.
template <class G, class Ask>
std::optional<StepOf<G>> add_successors(
    Memo<G, Ask>& memo, const State<G>& state, typename Ask::Tally& tally,
    Callback<std::optional<typename Ask::Value>, const State<G>&> value_of,
    const Identity<G>* only = nullptr) {
  Ask& question = memo.question;
  // The moves are listed first, as a value may take a search.
  std::vector<std::pair<StepOf<G>, typename Ask::Weight>> steps;
  const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
    steps.push_back({{move, next}, detail::weight_of<G>(question, state, move, next, odds...)});
  };
  detail::each_move(memo.game, state, play);
  const StepOf<G>* best = nullptr;
  for (const auto& [step, weight] : steps) {
    const Identity<G> key = identity_of(memo.game, step.state);
    if (only != nullptr && key != *only) continue;
    if constexpr (Prunes<Ask, G>) {
      if (only == nullptr && question.skips(tally, weight, step.state)) continue;
    }
    if constexpr (TakesSelfLoops<Ask>) {
      if (only == nullptr && key == identity_of(memo.game, state)) {
        if (question.add_self_loop(tally, weight)) best = &step;
        continue;
      }
    }
    const std::optional<typename Ask::Value> value = value_of(step.state);
    if (value && question.add(tally, weight, *value)) best = &step;
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

/// The move from `state` to one with this key; of several, the best for the mover.
template <class G, class Ask>
StepOf<G> step_to(Memo<G, Ask>& memo, const State<G>& state, const Identity<G>& key) {
  typename Ask::Tally tally = memo.question.begin(state);
  const auto alike = [](const State<G>& /*next*/) { return std::optional(typename Ask::Value{}); };
  std::optional<StepOf<G>> step = detail::add_successors(memo, state, tally, alike, &key);
  if (!step) refuse_lost_move();
  return *std::move(step);
}

/// The best move in a solved state, if there is one.
template <class G, class Ask>
std::optional<StepOf<G>> best_step(Memo<G, Ask>& memo, const State<G>& state) {
  const std::optional<typename Ask::Value> own = memo.value_of(state);
  if (!own || memo.question.leaf(state)) return std::nullopt;
  if constexpr (requires { Ask::has_best_move(*own); }) {
    if (!Ask::has_best_move(*own)) return std::nullopt;
  }
  if constexpr (KeepsChoices<Ask, G>) {
    const Found found = memo.find(state);
    if (const Id choice = is_solved(found) ? memo.table.choice(found.id) : no_id; choice != no_id)
      return detail::step_to(memo, state, memo.table.key(choice));
  }
  if constexpr (Mirrors<Ask>) {
    if (auto step = detail::move_by_twin<G>(memo, state)) return step;
  }
  typename Ask::Tally tally = memo.question.begin(state);
  return detail::add_successors(memo, state, tally, [&](const State<G>& next) {
    std::optional<typename Ask::Value> value = memo.value_of(next);
    if constexpr (Forgets<Ask, G> && IsBounded<Ask>) {
      // A table of format 1 has no choice that leads to a passing state.
      if (!value && memo.game.passing(next)) value = memo.solve_without_limits(next);
    } else if constexpr (Forgets<Ask, G>) {
      if (!value) throw std::bad_alloc();  // nothing else keeps it from being recalled
    }
    return value;
  });
}

/// Ends a line where a state first comes up a second time.
template <class G>
void cut_at_repeat(const G& game, const State<G>& start, Line<G>& line) {
  Meter meter;
  StackStore<Identity<G>> seen(meter);
  const auto is_new = [&](const State<G>& state) {
    const Identity<G> key = identity_of(game, state);
    return seen.push(key, hash_of(key));
  };
  is_new(start);
  std::size_t length = 1;
  while (is_new(line[length - 1].state)) ++length;
  while (line.size() > length) line.pop_back();
}

/// Best play from `start`: along the `path` of an estimate, if there is one, and then by the memo,
/// until play ends or a state comes up a second time. Brent's method tells that without a table.
template <class G, class Ask>
Line<G> line_from(Memo<G, Ask>& memo, const State<G>& start, const Budget& budget,
                  [[maybe_unused]] std::vector<Identity<G>> path = {}) {
  Line<G> line;
  if constexpr (has_options) {
    for (; !path.empty(); path.pop_back()) {
      budget.check_line(line.size() + path.size());
      line.push_back(detail::step_to(memo, detail::end_of(start, line), path.back()));
    }
  }
  Identity<G> mark = identity_of(memo.game, detail::end_of(start, line));
  while (auto step = detail::best_step(memo, detail::end_of(start, line))) {
    line.push_back(*std::move(step));
    budget.check_line(line.size());
    Identity<G> key = identity_of(memo.game, line.back().state);
    if (key == mark) {
      detail::cut_at_repeat(memo.game, start, line);
      break;
    }
    if (std::has_single_bit(line.size())) mark = std::move(key);
  }
  return line;
}

// The best so far, after a limit has stopped the memo.

/// The value of the start if every unsolved state off the walk's path were worth `guess(state)`.
/// Leaves in `path` the keys of the best line as far as that follows the walk, last first.
template <class G, class Ask>
typename Ask::Value estimate(Memo<G, Ask>& memo, const State<G>& start,
                             Callback<typename Ask::Value, const State<G>&> guess,
                             [[maybe_unused]] Budget& budget,
                             [[maybe_unused]] std::vector<Identity<G>>& path) {
  if (const Found found = memo.find(start); is_solved(found)) return memo.table.value(found);
  typename Ask::Value value = guess(start);
  if constexpr (has_options) {
    const auto& frames = memo.walk.stack.frames;
    Id deeper = no_id;
    const auto is_deeper = [&](Found found) { return deeper != no_id && found.id == deeper; };
    std::size_t depth = frames.size();
    if (depth > 0 && !frames.back().is_listed) --depth;  // its moves may never end
    for (depth = std::min<std::size_t>(depth, budget.affordable_depth()); depth-- > 0;) {
      const State<G>& state = memo.walk.stack.state_of(frames[depth]);
      typename Ask::Tally tally = memo.question.begin(state);
      const auto best = detail::add_successors(memo, state, tally, [&](const State<G>& next) {
        const Found found = memo.find(next);
        if (is_solved(found)) return typename Ask::Value(memo.table.value(found));
        return is_deeper(found) ? value : guess(next);
      });
      const Found chosen = best ? memo.find(best->state) : Found{};
      if (!is_deeper(chosen) || is_solved(chosen)) path.clear();
      if (is_deeper(chosen) || is_solved(chosen))
        path.push_back(identity_of(memo.game, best->state));
      const bool is_sound = !detail::needs_resolving(tally);
      value = is_sound ? memo.question.finish(tally, state) : guess(state);
      deeper = frames[depth].id;
    }
  }
  return value;
}

}  // namespace winline::detail
