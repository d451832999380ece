#pragma once

// Tells one game from another of the same type. A file keeps a tree of states that grows from the
// start, with a digest of what the rules say of each. Loading plays through that tree, so the rules
// only ever see states that they have made themselves.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/saved/entries.hpp>
#include <winline/io/detail/saved/numbers.hpp>
#include <winline/search/game_sum.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

/// How a sample finds a state's neighbours. A table that goes `by_index` takes its own sample.
enum class Walk { forwards, backwards, into_parts, by_index };

/// What a table knows of the state after a move. A sample prefers the best, and skips the unknown.
enum class SuccessorRank { unknown, known, best };

/// The rules as a sample sees them.
template <class G, Walk How>
class RulesProbe {
 public:
  RulesProbe(const G& game, Budget& budget) : game_(game), budget_(budget) {}

  /// Calls `use(next)` for each neighbour.
  template <class Use>
  void each_next(const State<G>& state, Use use) const {
    each_move(state, [&](const Move<G>& /*move*/, Parts parts) {
      for (const State<G>& part : parts) use(part);
    });
  }

  /// The first neighbour with this key.
  std::optional<State<G>> follow(const State<G>& state, const Identity<G>& key) const {
    std::optional<State<G>> found;
    each_next(state, [&](const State<G>& next) {
      if (!found && identity_of(game_, next) == key) found = next;
    });
    return found;
  }

  /// Digests what the rules say of a state. It is a sum, so the order of the moves does not matter.
  std::uint64_t digest(const State<G>& state) {
    facts_.natural(ending_of(state));
    const Turn turn = ending_of(state) == 0 ? turn_of(game_, state) : Turn::player;
    facts_.natural(turn == Turn::player ? 0 : turn == Turn::opponent ? 1 : 2);
    facts_.flag(is_passing(state));
    std::uint64_t sum = facts_.finish().checksum;
    each_move(state, [&]([[maybe_unused]] const Move<G>& move, Parts parts,
                         [[maybe_unused]] const auto&... weight) {
      for (const State<G>& part : parts) {
        KeyRun<G>::write_alone(facts_, identity_of(game_, part));
        facts_.natural(ending_of(part));
      }
      if constexpr (How == Walk::backwards) {
        facts_.integer(Backwards<G>{&game_}.cost(state, move, parts[0]));
      } else if constexpr (How == Walk::forwards) {
        note_weights(state, turn, move, parts[0]);
        (note(weight), ...);
      }
      sum += facts_.finish().checksum;
    });
    return sum;
  }

 private:
  using Parts = std::span<const State<G>>;

  unsigned ending_of(const State<G>& state) const {
    return is_won(game_, state) ? 1 : is_lost(game_, state) ? 2 : cannot_win(game_, state) ? 3 : 0;
  }

  bool is_passing([[maybe_unused]] const State<G>& state) const {
    if constexpr (HasPassing<G>) return game_.passing(state);
    return false;
  }

  template <class Use>
  void each_move(const State<G>& state, Use use) const {
    const auto whole = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
      budget_.tick();
      detail::pass_on(use, move, Parts(&next, 1), weight...);
    };
    if constexpr (How == Walk::into_parts) {
      detail::list_parts(game_, state, use);
    } else if constexpr (How == Walk::backwards) {
      budget_.list_moves(Backwards<G>{&game_}, state, whole);
    } else if (ending_of(state) == 0) {
      budget_.list_moves(game_, state, whole);
    }
  }

  void note_weights([[maybe_unused]] const State<G>& from, [[maybe_unused]] Turn turn,
                    [[maybe_unused]] const Move<G>& move, [[maybe_unused]] const State<G>& to) {
    if constexpr (HasCost<G>) note(game_.cost(from, move, to));
    if constexpr (HasGain<G>) note(game_.gain(from, move, to));
    if constexpr (HasOdds<G>) {
      if (turn == Turn::chance) note(game_.odds(from, move, to));
    }
  }

  template <class Number>
  void note([[maybe_unused]] const Number& number) {
    if constexpr (std::integral<Number>) {
      facts_.integer(saturated(number));
    } else if constexpr (std::floating_point<Number>) {
      // The last bits of what the rules compute may differ between targets.
      SavedNumber<float>::write(facts_, number == 0 ? 0.0F : float(number));
    } else if constexpr (SavableNumber<Number>) {
      SavedNumber<Number>::write(facts_, number);
    }
  }

  const G& game_;
  Budget& budget_;
  Encoder facts_;
};

/// Picks a sample among the states that a table knows: first the best line, then random lines.
/// A reader follows whatever tree it finds, so the choice is no part of the format.
template <class Format, Walk How>
class SampleWriter {
  using G = typename Format::Game;
  using Table = typename Format::Table;

 public:
  SampleWriter(const Table& table, const G& game) : table_(table), game_(game) {}

  void write(Encoder& out, const std::vector<State<G>>& roots) {
    // Checking a state costs several times as much as solving it, so a sample is a small share.
    constexpr std::uint64_t least_size = 1024, entries_a_probe = 512, moves_a_probe = 16;
    const std::uint64_t most =
        least_size + std::uint64_t(Format::size_of(table_)) / entries_a_probe;
    std::vector<Id> open;
    for (const State<G>& root : roots) {
      if (probes_.size() < most / 2 && is_new(root)) open.push_back(add(root, no_id));
    }
    bool on_best_line = true;
    for (std::size_t at = 0;
         !open.empty() && probes_.size() < most && listed_ < moves_a_probe * most;) {
      if (const Id next = go_on_from(open[at], on_best_line); next != no_id) {
        at = open.size();
        open.push_back(next);
        continue;
      }
      on_best_line = false;
      open[at] = open.back();
      open.pop_back();
      if (!open.empty()) at = std::size_t(random() % open.size());
    }

    KeyRun<G> keys(game_);
    out.natural(probes_.size());
    for (Id id = 0; id < probes_.size(); ++id) {
      out.natural(probes_[id].parent == no_id ? 0 : id - probes_[id].parent);
      keys.write(out, probes_.key(id));
      out.fixed(rules_.digest(*probes_[id].state));
    }
  }

 private:
  struct Probe {
    std::optional<State<G>> state;
    Id parent = no_id;
  };

  std::uint64_t random() { return hash_of(++draws_) >> 32; }
  bool is_new(const State<G>& state) const {
    return probes_.find(identity_of(game_, state)) == no_id;
  }
  Id add(const State<G>& state, Id parent) {
    const Identity<G> key = identity_of(game_, state);
    return probes_.add(key, hash_of(key), {state, parent});
  }

  /// Adds a new neighbour, if there is one.
  Id go_on_from(Id id, bool on_best_line) {
    const State<G> from = *probes_[id].state;  // a copy, as the store may move
    const auto rank_of = Format::successor_ranks(table_, from);
    std::optional<Identity<G>> chosen;
    std::pair<bool, std::uint64_t> highest;
    rules_.each_next(from, [&](const State<G>& next) {
      ++listed_;
      const SuccessorRank rank = is_new(next) ? rank_of(next) : SuccessorRank::unknown;
      if (rank == SuccessorRank::unknown) return;
      const std::pair priority(on_best_line && rank == SuccessorRank::best, random());
      if (chosen && priority <= highest) return;
      chosen = identity_of(game_, next);
      highest = priority;
    });
    return chosen ? add(rules_.follow(from, *chosen).value(), id) : no_id;
  }

  const Table& table_;
  const G& game_;
  Options no_limits_;
  Meter meter_;
  Budget budget_{no_limits_, meter_};
  RulesProbe<G, How> rules_{game_, budget_};
  Store<Identity<G>, Probe> probes_{meter_};
  std::uint64_t listed_ = 0;
  std::uint64_t draws_ = 0;
};

/// Refuses a sample unless the rules agree with all of it.
template <Walk How, class G>
void check_sample(Decoder& in, const G& game, const std::vector<State<G>>& roots, Budget& budget) {
  struct Probe {
    State<G> state;
    Id depth;
  };
  RulesProbe<G, How> rules(game, budget);
  KeyRun<G> keys(game);
  Array<Probe> probes(budget.meter());
  for (Id left = in.count(); left > 0; --left) {
    const auto back = std::size_t(in.natural_up_to(probes.size()));
    const Identity<G> key = keys.read(in, budget.meter());
    std::optional<State<G>> state;
    Id depth = 0;
    if (back > 0) {
      const Probe& parent = probes[probes.size() - back];
      state = rules.follow(parent.state, key);
      depth = parent.depth + 1;
    }
    for (std::size_t i = 0; back == 0 && !state && i < roots.size(); ++i) {
      if (identity_of(game, roots[i]) == key) state = roots[i];
    }
    if (!state && back == 0)
      in.refuse_game(How == Walk::backwards ? "it has another goal"
                                            : "it was saved with another start");
    if (!state || rules.digest(*state) != in.fixed()) {
      in.refuse_game("the rules differ " + std::to_string(depth) +
                     (depth == 1 ? " move" : " moves") +
                     (How == Walk::backwards ? " from the goal" : " from the start"));
    }
    probes.push(*std::move(state), depth);
  }
}

}  // namespace winline::detail
