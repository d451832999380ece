#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/depth/duel.hpp>
#include <winline/search/detail/depth/move_order.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// How far a test of one state has come.
struct Inquiry {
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
/// `put_off`, its members are for the newest `Inquiry`.
template <class Aim>
class Candidates {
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

  Candidates(const G& game, const Habits& habits, History& history, Meter& meter)
      : game_(game), habits_(habits), history_(history), successors_(meter), ranks_(meter) {}

  const Successor& operator[](std::size_t index) const { return successors_[index]; }

  /// The start gets the index 0.
  void begin(const State<G>& start) {
    successors_.clear();
    push(start, 0, 0, 0);
  }

  Inquiry open(const State<G>& state, std::int64_t target) const {
    return {.target = mild(target),
            .maximizes = turn_of(game_, state) == Turn::player,
            .first = successors_.size(),
            .first_rank = ranks_.size(),
            .next_rank = ranks_.size()};
  }

  void close(const Inquiry& inquiry) {
    successors_.truncate(inquiry.first);
    ranks_.truncate(inquiry.first_rank);
  }

  /// Lists the moves that the rules' bounds leave open, and tells `expect` of each one's hash.
  template <class Expect>
  void list(Inquiry& inquiry, const State<G>& state, const Budget& budget, Expect expect) {
    std::size_t count = 0;
    Inquiry made = inquiry;  // a copy can stay in registers
    budget.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      const std::size_t position = count++;
      if (made.is_cut()) return;
      const std::int64_t gain = mild(Aim::gain(game_, state, move, next));
      if (!made.settles(Aim::bounds(game_, next), gain, position))
        expect(push(next, gain, position, History::name_of(move, position)));
    });
    if (count >= Rank::most_places) give_up_alpha_beta();
    listed_ = std::uint32_t(count);
    inquiry.best = count == 0 ? Aim::without_moves : made.best;
    inquiry.cut = made.cut;
  }

  /// Enrols those that `bounds_of(successor)` leaves open too. False if none needs to be tried.
  template <class BoundsOf>
  bool sift(Inquiry& inquiry, BoundsOf bounds_of) {
    const bool is_reversed = habits_.tiebreak == Habits::Tiebreak::reversed;
    std::size_t place = 0;
    for (const Successor* next = successors_.begin() + inquiry.first; next != successors_.end();
         ++next, ++place) {
      if (!inquiry.settles(bounds_of(*next), next->gain, next->position)) {
        ranks_.push(Rank(place, is_reversed));
      } else if (inquiry.is_cut()) {
        return false;
      }
    }
    return has_more(inquiry);
  }

  /// Returns how many successors' moves it has counted.
  std::int64_t rank(const Inquiry& inquiry, std::size_t favourite, Budget& budget) {
    const auto count = std::int64_t(ranks_.size() - inquiry.first_rank);
    const Habits habits = habits_;
    if (count < 2 || (favourite == 0 && habits == Habits{})) return 0;
    const bool maximizes = inquiry.maximizes;
    const bool is_central = habits.tiebreak == Habits::Tiebreak::central;
    const bool looks_back = is_central || habits.tiebreak == Habits::Tiebreak::history;
    const Successor* const first = &successors_[inquiry.first];
    const std::span<Rank> ranks(&ranks_[inquiry.first_rank], ranks_.end());
    std::int64_t fewest = infinity;
    std::int64_t most = 0;
    for (Rank& kept : ranks) {
      Rank rank = kept;
      const Successor& next = first[rank.place()];
      const std::int64_t replies = habits.leaves_few_replies ? count_moves(next.state, budget) : 0;
      fewest = std::min<std::int64_t>(fewest, replies);
      most = std::max<std::int64_t>(most, replies);
      rank.add_favourite(next.position + 1 == favourite);
      rank.add_moving_again(habits.moves_again &&
                            (turn_of(game_, next.state) == Turn::player) == maximizes);
      if (habits.gains_most) rank.add_gain(maximizes ? next.gain : -next.gain);
      rank.add_merit(looks_back ? history_.merit(next.name, maximizes) : 0, replies);
      kept = rank;
    }
    if (is_central || (habits.leaves_few_replies && fewest == most)) {
      for (Rank& rank : ranks) rank.add_centrality(first[rank.place()].position, listed_);
    }
    if (!habits.leaves_few_replies) return 0;
    budget.tick(count);
    return count;
  }

  bool has_more(const Inquiry& inquiry) const { return inquiry.next_rank < ranks_.size(); }

  /// The index of the best move that is left, which becomes the current one.
  std::size_t choose(const Inquiry& inquiry) {
    Rank* const next = &ranks_[inquiry.next_rank];
    if (inquiry.next_rank - inquiry.first_rank < most_choices || next->is_put_off()) {
      // One pass carries the highest to the front, without a branch.
      Rank best = *next;
      for (Rank* other = next + 1; other != ranks_.end(); ++other) best.take_higher(*other);
      *next = best;
    }
    return inquiry.first + next->place();
  }

  const Successor& current(const Inquiry& inquiry) const {
    return tried(inquiry, inquiry.next_rank);
  }

  /// Leaves the current move for later, unless it is the first or has been left before.
  bool put_off(const Inquiry& inquiry) {
    Rank& rank = ranks_[inquiry.next_rank];
    if (inquiry.next_rank == inquiry.first_rank || rank.is_put_off()) return false;
    rank.put_off();
    return true;
  }

  /// The current move has cut. It rises, and any that failed before it share the fall.
  void learn(const Inquiry& inquiry, std::int64_t work) {
    const int failures = int(inquiry.next_rank - inquiry.first_rank);
    if (failures == 0) return;
    const int weight = int(std::bit_width(std::uint64_t(work + 1)));
    const int share = (weight + failures - 1) / failures;
    history_.pull(current(inquiry).name, inquiry.maximizes, History::most_merit, weight);
    for (std::size_t rank = inquiry.first_rank; rank < inquiry.next_rank; ++rank)
      history_.pull(tried(inquiry, rank).name, inquiry.maximizes, -History::most_merit, share);
  }

 private:
  /// After this many moves have failed, order hardly matters, and looking for the best would make a
  /// wide state's time quadratic.
  static constexpr std::size_t most_choices = 32;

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

  const Successor& tried(const Inquiry& inquiry, std::size_t rank) const {
    return successors_[inquiry.first + ranks_[rank].place()];
  }

  const G& game_;
  const Habits& habits_;
  History& history_;
  Array<Successor> successors_;
  Array<Rank> ranks_;
  std::uint32_t listed_ = 0;  ///< the moves of the newest inquiry
};

}  // namespace winline::detail
