#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/keys/heap_bytes.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/choose/exact_search.hpp>
#include <winline/search/detail/choose/node_info.hpp>
#include <winline/search/detail/choose/static_eval.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A table of bounded size, in two generations. It writes into one until that is full, and then
/// wipes the other and goes on there. So it keeps what has been written lately.
template <class Key, class Value>
class TwoGenerationCache {
 public:
  explicit TwoGenerationCache(Meter& meter) : meter_(meter) { wipe(); }

  /// Forgets everything if it holds more than it now may.
  void limit_to(std::int64_t bytes) {
    if (bytes / 2 < generation_bytes_ && written_ + older_written_ > bytes) wipe();
    generation_bytes_ = bytes / 2;
  }

  void wipe() {
    newer_.emplace(meter_);
    older_.emplace(meter_);
    written_ = older_written_ = 0;
  }

  /// Valid until the next `write`.
  const Value* find(const Key& key) const {
    const std::uint64_t hash = hash_of(key);
    if (const Id id = newer_->find(key, hash); id != no_id) return &(*newer_)[id];
    const Id id = older_->find(key, hash);
    return id != no_id ? &(*older_)[id] : nullptr;
  }

  void write(const Key& key, const Value& value) {
    const std::uint64_t hash = hash_of(key);
    if (const Id id = newer_->find(key, hash); id != no_id) {
      (*newer_)[id] = value;
      return;
    }
    if (written_ >= generation_bytes_) start_a_generation();
    newer_->add(key, hash, value);
    written_ += std::int64_t(entry_bytes + detail::heap_bytes(key));
  }

 private:
  /// With room for the index, and for an array that has just doubled.
  static constexpr std::size_t entry_bytes = 2 * (sizeof(Key) + sizeof(Value)) + 16;

  void start_a_generation() {
    older_.swap(newer_);
    newer_.emplace(meter_);
    older_written_ = written_;
    written_ = 0;
  }

  Meter& meter_;
  std::optional<Store<Key, Value>> newer_;
  std::optional<Store<Key, Value>> older_;
  std::int64_t generation_bytes_ = 0;
  std::int64_t written_ = 0;
  std::int64_t older_written_ = 0;
};

template <class G>
using NodeTable = TwoGenerationCache<Identity<G>, NodeInfo<ScoreOf<G>>>;

/// A line of play from the start, with all the moves of each state on it. Whoever walks it only
/// decides where to go, and what to think of it: proofs are backed up, and written down, here.
///
/// The start is level 0. Entering a move makes earlier references to children invalid.
template <class G>
class Lookahead {
 public:
  using Score = ScoreOf<G>;
  using Entry = Child<G>;

  Lookahead(StaticEval<G>& static_eval, NodeTable<G>& nodes, const ExactSearch<G>& exact,
            Budget& limits)
      : eval(static_eval),
        budget(limits),
        nodes_(nodes),
        exact_(exact),
        children_(limits.meter()),
        levels_(limits.meter()),
        keys_(limits.meter()) {}

  void begin(const State<G>& start) {
    children_.push(start, identity_of(eval.game, start), Score(0), 1.0, Id{0}, false,
                   NodeInfo<Score>{eval.bounds_at_start(start)});
    enter(children_[0]);
  }

  /// How many states are on the line.
  std::size_t size() const { return levels_.size(); }
  Entry& at(std::size_t level) const { return children_[levels_[level].self]; }
  Turn mover_at(std::size_t level) const { return levels_[level].mover; }
  std::span<Entry> moves_at(std::size_t level) const {
    return {children_.begin() + levels_[level].first, children_.begin() + levels_[level].end};
  }
  NodeInfo<Score>& here() const { return at(size() - 1).info; }
  Turn mover() const { return mover_at(size() - 1); }
  std::span<Entry> moves() const { return moves_at(size() - 1); }
  bool has_met_a_loop() const { return has_met_a_loop_; }

  /// Goes on by one of `moves()`, after which play is not over.
  void enter(const Entry& move) {
    budget.count_visit();
    const auto self = std::size_t(&move - children_.begin());
    const std::size_t first = children_.size();
    const State<G> state = move.state;  // a copy, as the array may move
    const Turn turn = turn_of(eval.game, state);
    if (!move.repeats) keys_.add(move.key, hash_of(move.key));
    list(state);
    levels_.push(self, first, children_.size(), turn);
    if (moves().empty()) {
      here() = eval.settled_at(0);
      return;
    }
    if (turn == Turn::chance) scale_odds();
    budget.reach_depth(std::int64_t(size()));
    if (size() > 1 && children_[self].gain != 0) eval.note_gain_along_the_way();
    prove();
  }

  /// Takes back the last move, and keeps what was learnt after it.
  void leave() {
    const Level level = levels_.back();
    Entry& left = children_[level.self];
    const NodeInfo<Score>* const known = nodes_.find(left.key);
    if (known != nullptr) left.info.add_proofs_of(*known);
    if (!left.repeats) keys_.pop();
    children_.truncate(level.first);
    levels_.pop();
    if (!(left.info.proved == eval.widest())) prove();
    nodes_.write(left.key, left.info);
    if (known == nullptr) ++new_states;
  }

  void return_to_start() {
    while (size() > 1) leave();
  }

  /// Fetches what the exact searches have proved of the start's moves since those were listed.
  void refresh_start() {
    for (Entry& move : moves()) {
      if (!move.info.proved.is_exact() || move.info.distance > 0)
        exact_.add_proofs(move.state, move.key, move.info);
    }
    prove();
  }

  /// Fetches what has been learnt of one of `moves()` along other lines since it was listed.
  void refresh(Entry& move) {
    const NodeInfo<Score>* const known = nodes_.find(move.key);
    if (known == nullptr) return;
    const NodeInfo<Score> before = move.info;
    if (known->epoch == eval.epoch()) move.info = *known;
    move.info.add_proofs_of(*known);
    move.info.add_proofs_of(before);
    if (!(move.info.proved == before.proved) || move.info.distance != before.distance) prove();
  }

  StaticEval<G>& eval;
  Budget& budget;
  std::int64_t new_states = 0;

 private:
  struct Level {
    std::size_t self, first, end;
    Turn mover;
  };

  void prove() { detail::back_up(here(), moves(), mover()); }

  void list(const State<G>& state) {
    const G& game = eval.game;
    Id index = 0;
    budget.list_moves(
        game, state,
        [&](const Move<G>& move, const State<G>& next, [[maybe_unused]] const auto&... weight) {
          const double odds = detail::odds_of<double>(game, state, move, next, weight...);
          detail::check_odds(odds);
          const Score gain = eval.gain(state, move, next);
          if (is_over(game, next)) {
            children_.push(next, Identity<G>{}, gain, odds, index++, false,
                           eval.settled_at(eval.ending(next)));
            return;
          }
          const Identity<G> key = identity_of(game, next);
          const bool repeats = keys_.find(key) != no_id;
          has_met_a_loop_ = has_met_a_loop_ || repeats;
          children_.push(next, key, gain, odds, index++, repeats, info_for(next, key));
          exact_.add_proofs(next, key, children_.back().info);
        });
  }

  NodeInfo<Score> info_for(const State<G>& state, const Identity<G>& key) {
    const NodeInfo<Score>* const known = nodes_.find(key);
    if (known != nullptr && known->epoch == eval.epoch()) return *known;
    NodeInfo<Score> info{eval.bounds(state)};
    info.estimate = eval.estimate(state);
    info.epoch = eval.epoch();
    if (known != nullptr) info.add_proofs_of(*known);
    return info;
  }

  /// Makes them sum to 1, and drops the outcomes that never happen.
  void scale_odds() {
    double total = 0;
    for (const Entry& outcome : moves()) total += outcome.odds;
    if constexpr (HasOdds<G>) detail::check_total_odds(total);
    const auto never_happens = [](const Entry& outcome) { return outcome.odds == 0; };
    Level& level = levels_.back();
    const Entry* const end =
        std::remove_if(children_.begin() + level.first, children_.end(), never_happens);
    children_.truncate(level.end = std::size_t(end - children_.begin()));
    for (Entry& outcome : moves()) outcome.odds /= total;
  }

  NodeTable<G>& nodes_;
  const ExactSearch<G>& exact_;
  Array<Entry> children_;
  Array<Level> levels_;
  StackStore<Identity<G>> keys_;
  bool has_met_a_loop_ = false;
};

}  // namespace winline::detail
