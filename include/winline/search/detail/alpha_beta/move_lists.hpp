#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/alpha_beta/aims.hpp>
#include <winline/search/detail/alpha_beta/move_order.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// How far a test of one state has come.
struct SearchNode {
  static constexpr std::size_t no_cut = SIZE_MAX;

  /// Takes in what the move at a position of the list is worth.
  void add(std::int64_t worth, std::size_t position) {
    best = maximizes ? std::max<std::int64_t>(best, worth) : std::min<std::int64_t>(best, worth);
    if ((worth >= target) == maximizes) cut = position;
  }

  /// The same from the bounds after a move, if they tell enough.
  bool settles(Interval bounds, std::int64_t gain, std::size_t position) {
    if (!bounds.decides(target - gain)) return false;
    add(bound_plus(gain, bounds.verdict(target - gain)), position);
    return true;
  }

  bool is_cut() const { return cut != no_cut; }

  std::int64_t target = 0;
  bool maximizes = true;
  std::int64_t best = maximizes ? -infinity : infinity;
  std::size_t cut = no_cut;  ///< the position of a move that makes the others needless
  std::size_t first = 0;     ///< of its successors
  std::size_t first_rank = 0;
  std::size_t next_rank = 0;  ///< the moves before this one have failed
};

/// The moves of the states on a search's current line, and the order in which to try them. But for
/// `put_off`, its members are for the newest `SearchNode`.
template <class Aim>
class MoveLists {
 public:
  using G = typename Aim::Game;

  struct Successor {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash;
    std::int64_t gain;
    std::uint32_t position;  ///< in the list of moves
    std::uint16_t name;      ///< in the history
  };

  MoveLists(const G& game, const MoveOrder& order, History& history, Meter& meter)
      : game_(game), order_(order), history_(history), successors_(meter), ranks_(meter) {}

  const Successor& operator[](std::size_t index) const { return successors_[index]; }

  /// The start gets the index 0.
  void begin(const State<G>& start) {
    successors_.clear();
    push(start, 0, 0, 0);
  }

  SearchNode open(const State<G>& state, std::int64_t target) const {
    return {.target = mild(target),
            .maximizes = turn_of(game_, state) == Turn::player,
            .first = successors_.size(),
            .first_rank = ranks_.size(),
            .next_rank = ranks_.size()};
  }

  void close(const SearchNode& node) {
    successors_.truncate(node.first);
    ranks_.truncate(node.first_rank);
  }

  /// Lists the moves that the rules' bounds leave open, and tells `expect` of each one's hash.
  template <class Expect>
  void list(SearchNode& node, const State<G>& state, const Budget& budget, Expect expect) {
    std::size_t count = 0;
    SearchNode made = node;  // a copy can stay in registers
    budget.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      const std::size_t position = count++;
      if (made.is_cut()) return;
      const std::int64_t gain = mild(Aim::gain(game_, state, move, next));
      const std::uint16_t name = History::name_of(move, position);
      if (!made.settles(Aim::bounds(game_, next), gain, position)) {
        expect(push(next, gain, position, name));
      } else if (made.is_cut()) {
        last_cut_ = name;
      }
    });
    if (count >= Rank::most_places) give_up_alpha_beta();
    listed_ = std::uint32_t(count);
    node.best = count == 0 ? Aim::without_moves(state) : made.best;
    node.cut = made.cut;
  }

  /// Ranks those that `bounds_of(successor)` leaves open too. False if none needs to be tried.
  template <class BoundsOf>
  bool sift(SearchNode& node, BoundsOf bounds_of) {
    const bool is_reversed = order_.tiebreak == MoveOrder::Tiebreak::reversed;
    std::size_t place = 0;
    for (const Successor* next = successors_.begin() + node.first; next != successors_.end();
         ++next, ++place) {
      if (!node.settles(bounds_of(*next), next->gain, next->position)) {
        ranks_.push(Rank(place, is_reversed));
      } else if (node.is_cut()) {
        return false;
      }
    }
    return has_more(node);
  }

  /// Returns how many successors' moves it has counted.
  std::int64_t rank(const SearchNode& node, std::size_t best_move, Budget& budget) {
    const auto count = std::int64_t(ranks_.size() - node.first_rank);
    const MoveOrder order = order_;
    if (count < 2 || (best_move == 0 && order == MoveOrder{})) return 0;
    const bool maximizes = node.maximizes;
    const bool is_central = order.tiebreak == MoveOrder::Tiebreak::central;
    const bool looks_back = order.learns();
    const Successor* const first = &successors_[node.first];
    const std::span<Rank> ranks(&ranks_[node.first_rank], ranks_.end());
    std::int64_t fewest = infinity;
    std::int64_t most = 0;
    for (Rank& kept : ranks) {
      Rank rank = kept;
      const Successor& next = first[rank.place()];
      const std::int64_t replies = order.leaves_few_replies ? count_moves(next.state, budget) : 0;
      fewest = std::min<std::int64_t>(fewest, replies);
      most = std::max<std::int64_t>(most, replies);
      rank.add_table_move(next.position + 1 == best_move);
      rank.add_moving_again(order.moves_again &&
                            (turn_of(game_, next.state) == Turn::player) == maximizes);
      if (order.gains_most) rank.add_gain(maximizes ? next.gain : -next.gain);
      rank.add_merit(looks_back ? history_.merit(next.name, maximizes) : 0, replies);
      kept = rank;
    }
    if (is_central || (order.leaves_few_replies && fewest == most)) {
      for (Rank& rank : ranks) rank.add_centrality(first[rank.place()].position, listed_);
    }
    if (!order.leaves_few_replies) return 0;
    budget.tick(count);
    return count;
  }

  bool has_more(const SearchNode& node) const { return node.next_rank < ranks_.size(); }

  /// The index of the best move that is left, which becomes the current one.
  std::size_t choose(const SearchNode& node) {
    Rank* const next = &ranks_[node.next_rank];
    if (node.next_rank - node.first_rank < most_choices || next->is_put_off()) {
      // One pass carries the highest to the front, without a branch.
      Rank best = *next;
      for (Rank* other = next + 1; other != ranks_.end(); ++other) best.take_higher(*other);
      *next = best;
    }
    return node.first + next->place();
  }

  const Successor& current(const SearchNode& node) const { return tried(node, node.next_rank); }

  /// Leaves the current move for later, unless it is the first or has been left before.
  bool put_off(const SearchNode& node) {
    Rank& rank = ranks_[node.next_rank];
    if (node.next_rank == node.first_rank || rank.is_put_off()) return false;
    rank.put_off();
    return true;
  }

  /// The current move has failed. If the mover could make the reply that refuted it, that is likely
  /// to be good for him too: both sides want the same cell.
  void go_on(SearchNode& node) {
    const std::uint16_t reply = std::exchange(last_cut_, no_name);
    if (++node.next_rank - node.first_rank >= most_choices || !order_.learns()) return;
    for (Rank* rank = ranks_.begin() + node.next_rank; rank != ranks_.end(); ++rank) {
      if (successors_[node.first + rank->place()].name == reply) rank->add_refutation();
    }
  }

  /// The current move has cut. It rises, and any that failed before it share the fall.
  void learn(const SearchNode& node, std::int64_t work) {
    last_cut_ = current(node).name;
    const int failures = int(node.next_rank - node.first_rank);
    if (failures == 0) return;
    const int weight = int(std::bit_width(std::uint64_t(work + 1)));
    const int share = (weight + failures - 1) / failures;
    history_.pull(current(node).name, node.maximizes, History::most_merit, weight);
    for (std::size_t rank = node.first_rank; rank < node.next_rank; ++rank)
      history_.pull(tried(node, rank).name, node.maximizes, -History::most_merit, share);
  }

 private:
  /// After this many moves have failed, order hardly matters, and looking for the best would make a
  /// wide state's time quadratic.
  static constexpr std::size_t most_choices = 32;

  static constexpr std::uint16_t no_name = UINT16_MAX;

  /// Targets and gains stay so small that their difference needs no check.
  static std::int64_t mild(std::int64_t number) {
    if (number < -infinity / 2 || number > infinity / 2) give_up_alpha_beta();
    return number;
  }

  std::uint64_t push(const State<G>& next, std::int64_t gain, std::size_t position,
                     std::uint16_t name) {
    Identity<G> key = identity_of(game_, next);
    const std::uint64_t hash = hash_of(key);
    successors_.push(next, std::move(key), hash, gain, std::uint32_t(position), name);
    return hash;
  }

  std::int64_t count_moves(const State<G>& state, const Budget& budget) const {
    std::int64_t count = 0;
    budget.list_moves(game_, state,
                      [&](const Move<G>& /*move*/, const State<G>& /*next*/) { ++count; });
    return count;
  }

  const Successor& tried(const SearchNode& node, std::size_t rank) const {
    return successors_[node.first + ranks_[rank].place()];
  }

  const G& game_;
  const MoveOrder& order_;
  History& history_;
  Array<Successor> successors_;
  Array<Rank> ranks_;
  std::uint16_t last_cut_ = no_name;
  std::uint32_t listed_ = 0;  ///< the moves of the newest node
};

}  // namespace winline::detail
