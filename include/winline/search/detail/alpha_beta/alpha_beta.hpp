#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/alpha_beta/move_lists.hpp>
#include <winline/search/detail/alpha_beta/open_states.hpp>
#include <winline/search/detail/alpha_beta/transpositions.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {
/// Alpha-beta search with a null window, in the order of some `MoveOrder`. It can pause at any
/// state.
///
/// `Aim` is `ForScore` or `ForWin`. A `Latch` holds a bucket of the table against other threads,
/// while it `is_shared`.
template <class Aim, class Latch = Unneeded>
class AlphaBeta {
 public:
  using G = typename Aim::Game;
  using Table = Transpositions<Identity<G>>;

  /// A test that came up in the search, with the history as it was there.
  struct Sample {
    Test<G> test;
    History history;
  };

  AlphaBeta(const G& game, Table& table, const MoveOrder& order, History& history,
            const bool& is_shared, Meter& meter)
      : game_(game),
        table_(table),
        is_shared_(is_shared),
        history_(history),
        moves_(game, order, history, meter),
        open_(meter),
        frames_(meter) {}
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;
  ~AlphaBeta() { abandon_from(0); }

  void begin(const Test<G>& test) {
    abandon_from(0);
    open_.begin(Aim::cycles(test.target));
    target_ = test.target;
    const Interval bounds = Aim::bounds(game_, test.state);
    answer_ = bounds.decides(target_) ? bounds.verdict(target_) : Bound();
    if (!answer_) moves_.begin(test.state);
  }

  /// Goes on for at most this many expansions. The answer, once there is one.
  Bound advance(std::int64_t expansions, Budget& budget) {
    if constexpr (Aim::is_auxiliary) {
      search(expansions, budget);
    } else {
      search_inlined(expansions, budget);
    }
    return answer_;
  }

  // The frames of the current line, from 0.
  std::size_t depth() const { return frames_.size(); }
  std::uint64_t hash_at(std::size_t at) const { return moves_[frames_[at].self].hash; }

  /// For a frame but the first: of the move that led to it, in the order of the rules.
  std::size_t position_at(std::size_t at) const { return moves_[frames_[at].self].position; }

  History history_at_start() const {
    History history = history_;
    for (std::size_t at = 1; at < depth(); ++at) history.take_back(moves_[frames_[at].self].name);
    return history;
  }

  /// Leaves a frame for later, if its parent allows that.
  bool put_off(std::size_t at) {
    if (at == 0 || !moves_.put_off(frames_[at - 1].node)) return false;
    abandon_from(at);
    return true;
  }

  /// Drops the first of `count` frames that the table decides, and all below it.
  void catch_up(std::size_t count) {
    for (std::size_t at = 0; at < count && at < depth(); ++at) {
      const std::int64_t target = frames_[at].node.target;
      const Interval known = look_up(moves_[frames_[at].self]).bounds;
      if (!known.decides(target)) continue;
      abandon_from(at);
      return back_up(known.verdict(target));
    }
  }

  TableCounts counts;
  std::int64_t expanded = 0;
  std::int64_t looked_up = 0, found = 0;  ///< successors in the table
  std::size_t first_choice = 0;           ///< 1 + the position of a move to try first at the start
  std::int64_t counted = 0;               ///< how often it listed moves only to count them
  /// After a test of about this many expansions, the next one at its depth becomes the `sample`.
  /// The test itself would be one on which the present order had bad luck.
  std::int64_t sample_work = infinity;
  std::optional<Sample> sample;

 private:
  using Successor = typename MoveLists<Aim>::Successor;

  struct Frame {
    SearchNode node;
    std::size_t self = 0;  ///< among the candidates
    std::int64_t expanded_before = 0;
    typename OpenStates<Identity<G>>::Visit visit{};
  };

  [[gnu::flatten, gnu::noinline]] void search_inlined(std::int64_t expansions, Budget& budget) {
    search(expansions, budget);
  }

  void search(std::int64_t expansions, Budget& budget) {
    for (const std::int64_t last = expanded + expansions; !answer_ && expanded < last;) {
      const std::size_t self = frames_.empty() ? 0 : moves_.choose(frames_.back().node);
      const std::int64_t target =
          self == 0 ? target_ : frames_.back().node.target - moves_[self].gain;
      if (const Bound bound = enter(self, target, budget)) back_up(*bound);
    }
  }

  TableEntry look_up(const Successor& next) const {
    [[maybe_unused]] const Latch latch(table_.latch(next.hash), is_shared_);
    return table_.find(next.key, next.hash);
  }

  /// The bound, if it is known without trying a move. Otherwise a frame stays open.
  Bound enter(std::size_t self, std::int64_t target, Budget& budget) {
    const TableEntry known = look_up(moves_[self]);
    if (known.bounds.decides(target)) return known.bounds.verdict(target);
    budget.count_visit();
    const State<G> state = moves_[self].state;  // a copy, as the array may move
    frames_.push(moves_.open(state, target), self, ++expanded);
    if (self > 0) history_.play(moves_[self].name);
    budget.reach_depth(std::int64_t(depth()));

    Frame& frame = frames_.back();
    SearchNode& node = frame.node;
    moves_.list(node, state, budget, [&](std::uint64_t hash) { table_.prefetch_for(hash); });
    // That is as quick to find again as to look up.
    if (node.is_cut()) return Aim::is_auxiliary ? leave() : close();
    const auto bounds_of = [&](const Successor& next) {
      const TableEntry entry = look_up(next);
      ++looked_up;
      found += entry.work > 0 ? 1 : 0;
      return entry.bounds;
    };
    if (!moves_.sift(node, bounds_of)) return leave();
    if (!open_.enter(frame.visit, moves_[self].key, moves_[self].hash)) {
      node.best = -infinity;
      return leave();
    }
    // A search for any win meets only best moves that were good enough against a short one.
    const bool trusts_table = Aim::cycles(target) != Cycles::fail;
    const std::size_t first = self == 0 && first_choice > 0 ? first_choice
                              : trusts_table                ? known.best_move
                                                            : 0;
    counted += moves_.rank(node, first, budget);
    if (depth() == sample_depth_) [[unlikely]]
      take_sample({state, target});
    return std::nullopt;
  }

  [[gnu::noinline]] void take_sample(const Test<G>& test) {
    sample = Sample{test, history_};
    sample_work = infinity;
    sample_depth_ = 0;
  }

  /// Hands the bound after the deepest frame's move upwards, for as long as that ends frames.
  void back_up(std::int64_t bound) {
    for (; !frames_.empty(); bound = leave()) {
      SearchNode& node = frames_.back().node;
      const Successor& next = moves_.current(node);
      node.add(bound_plus(next.gain, bound), next.position);
      if (node.is_cut()) {
        moves_.learn(node, expanded - frames_.back().expanded_before);
        continue;
      }
      moves_.go_on(node);
      if (moves_.has_more(node)) return;
    }
    answer_ = bound;
  }

  /// Ends the deepest frame, keeps what it has proved, and returns its bound.
  std::int64_t leave() {
    Frame& frame = frames_.back();
    const SearchNode& node = frame.node;
    const std::int64_t work = expanded - frame.expanded_before;
    const auto record = [&](const Identity<G>& key, std::uint64_t hash, std::size_t cut) {
      [[maybe_unused]] const Latch latch(table_.latch(hash), is_shared_);
      table_.update(key, hash, counts, [&](TableEntry& entry) {
        entry.bounds.narrow(proved_by(node.best, node.target));
        entry.note_work(work);
        if (cut != SearchNode::no_cut) entry.note_best_move(cut);
      });
    };
    if constexpr (std::is_same_v<Aim, ForWin<G>>) {
      if (node.best < node.target) {
        if (frame.visit.waits()) {
          open_.hand_up(frame.visit, frames_[depth() - 2].visit);
          return close();
        }
        open_.close_trap(frame.visit, [&](const Identity<G>& key) {
          record(key, hash_of(key), SearchNode::no_cut);
        });
      }
    }
    record(moves_[frame.self].key, moves_[frame.self].hash, node.cut);
    if (work >= sample_work && work / 2 < sample_work) sample_depth_ = depth();
    return close();
  }

  void abandon_from(std::size_t at) {
    while (depth() > at) close();
  }

  std::int64_t close() {
    const Frame& frame = frames_.back();
    const std::int64_t bound = frame.node.best;
    open_.leave(frame.visit);
    if (frame.self > 0) history_.take_back(moves_[frame.self].name);
    moves_.close(frame.node);
    frames_.pop();
    return bound;
  }

  const G& game_;
  Table& table_;
  const bool& is_shared_;
  History& history_;
  MoveLists<Aim> moves_;
  OpenStates<Identity<G>> open_;
  Array<Frame> frames_;
  std::int64_t target_ = 0;
  Bound answer_;
  std::size_t sample_depth_ = 0;
};

}  // namespace winline::detail
