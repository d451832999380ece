#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/game.hpp>
#include <winline/undo.hpp>

namespace winline {

namespace detail {
template <class G>
struct AsThreadSafeAs {};
template <IsThreadSafe G>
struct AsThreadSafeAs<G> {
  static constexpr auto thread_safe = G::thread_safe;
};

struct EveryMove {
  bool operator()(const auto&... /*step*/) const { return true; }
};
}  // namespace detail

/// A game in which only `project(state)` matters, for `distance_table_from_goal`. States with one
/// projection must have moves back of the same cost to the same projections. A move is free unless
/// `counts(from, move, to)`, so tables that count different moves can be added. It is
/// `ThreadSafe` if the game is, and then so must be these two functions.
template <
    detail::Undoable G, std::invocable<const typename G::State&> Project,
    std::predicate<const typename G::State&, const typename G::Move&, const typename G::State&>
        Counts = detail::EveryMove>
class Projection : public detail::AsThreadSafeAs<G> {
 public:
  using State = typename G::State;
  using Move = typename G::Move;
  static constexpr Undo undo = G::undo;

  Projection(G game, Project project, Counts counts = {})
      : game_(std::move(game)), project_(std::move(project)), counts_(std::move(counts)) {}

  void moves(const State& state, auto&& play) const { game_.moves(state, play); }
  void moves_back(const State& state, auto&& play) const { game_.moves_back(state, play); }
  auto goal() const { return game_.goal(); }
  auto key(const State& state) const { return project_(state); }
  std::int64_t cost(const State& from, const Move& move, const State& to) const {
    return counts_(from, move, to) ? detail::cost_of(game_, from, move, to) : 0;
  }

 private:
  G game_;
  Project project_;
  Counts counts_;
};

}  // namespace winline
