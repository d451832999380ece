#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/depth/candidates.hpp>
#include <winline/search/detail/depth/open_states.hpp>
#include <winline/search/detail/depth/transpositions.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Alpha-beta search with a null window, in the order of some `Habits`. It can pause at any state.
/// It gives up on a very long line.
///
/// `Aim` is `ForScore` or `ForWin`. A `Latch` holds a bucket of the table against other threads.
template <class Aim, class Latch = Unneeded>
class Scout {
 public:
  using G = typename Aim::Game;
  using Table = Transpositions<Identity<G>>;

  /// A test that came up in the search, with the history as it was there.
  struct Sample {
    Test<G> test;
    History history;
  };

  Scout(const G& game, Table& table, const Habits& habits, History& history, Meter& meter)
      : game_(game),
        table_(table),
        history_(history),
        candidates_(game, habits, history, meter),
        open_(meter),
        frames_(meter) {}
  Scout(const Scout&) = delete;
  Scout& operator=(const Scout&) = delete;
  ~Scout() { abandon_from(0); }

  void begin(const Test<G>& test) {
    abandon_from(0);
    open_.begin(Aim::cycles(test.target));
    target_ = test.target;
    const Interval bounds = Aim::bounds(game_, test.state);
    answer_ = bounds.decides(target_) ? bounds.verdict(target_) : Bound();
    if (!answer_) candidates_.begin(test.state);
  }

  /// Goes on for at most this many expansions. The answer, once there is one.
  [[gnu::flatten, gnu::noinline]] Bound advance(std::int64_t expansions, Budget& budget) {
    for (const std::int64_t last = expanded + expansions; !answer_ && expanded < last;) {
      const std::size_t self = frames_.empty() ? 0 : candidates_.choose(frames_.back().inquiry);
      const std::int64_t target =
          self == 0 ? target_ : frames_.back().inquiry.target - candidates_[self].gain;
      if (const Bound bound = enter(self, target, budget)) back_up(*bound);
    }
    return answer_;
  }

  // The frames of the current line, from 0.
  std::size_t depth() const { return frames_.size(); }
  std::uint64_t hash_at(std::size_t at) const { return candidates_[frames_[at].self].hash; }

  History history_at_start() const {
    History history = history_;
    for (std::size_t at = 1; at < depth(); ++at)
      history.take_back(candidates_[frames_[at].self].name);
    return history;
  }

  /// Leaves a frame for later, if its parent allows that.
  bool put_off(std::size_t at) {
    if (at == 0 || !candidates_.put_off(frames_[at - 1].inquiry)) return false;
    abandon_from(at);
    return true;
  }

  /// Drops the first of `count` frames that the table decides, and all below it.
  void catch_up(std::size_t count) {
    for (std::size_t at = 0; at < count && at < depth(); ++at) {
      const std::int64_t target = frames_[at].inquiry.target;
      const Interval known = look_up(candidates_[frames_[at].self]).bounds;
      if (!known.decides(target)) continue;
      abandon_from(at);
      return back_up(known.verdict(target));
    }
  }

  Ledger ledger;
  std::int64_t expanded = 0;
  std::int64_t counted = 0;  ///< how often it listed moves only to count them
  /// After a test of about this many expansions, the next one at its depth becomes the `sample`.
  /// The test itself would be one on which the present habits had bad luck.
  std::int64_t sample_work = infinity;
  std::optional<Sample> sample;

 private:
  using Successor = typename Candidates<Aim>::Successor;

  struct Frame {
    Inquiry inquiry;
    std::size_t self = 0;  ///< among the candidates
    std::int64_t expanded_before = 0;
    typename OpenStates<Identity<G>>::Visit visit{};
  };

  Finding look_up(const Successor& next) const {
    [[maybe_unused]] const Latch latch(table_.latch(next.hash));
    return table_.find(next.key, next.hash);
  }

  /// The bound, if it is known without trying a move. Otherwise a frame stays open.
  Bound enter(std::size_t self, std::int64_t target, Budget& budget) {
    const Finding known = look_up(candidates_[self]);
    if (known.bounds.decides(target)) return known.bounds.verdict(target);
    if (depth() == longest_scouted) give_up_alpha_beta();
    budget.count_visit();
    const State<G> state = candidates_[self].state;  // a copy, as the array may move
    frames_.push(candidates_.open(state, target), self, ++expanded);
    if (self > 0) history_.play(candidates_[self].name);
    budget.reach_depth(std::int64_t(depth()));

    Frame& frame = frames_.back();
    Inquiry& inquiry = frame.inquiry;
    candidates_.list(inquiry, state, budget,
                     [&](std::uint64_t hash) { table_.prefetch_for(hash); });
    if (inquiry.is_cut()) return close();  // as quick to find again as to look up
    if (!candidates_.sift(inquiry, [&](const Successor& next) { return look_up(next).bounds; }))
      return leave();
    if (!open_.enter(frame.visit, candidates_[self].key, candidates_[self].hash)) {
      inquiry.best = -infinity;
      return leave();
    }
    // A search for any win meets only favourites that were good enough against a short one.
    const bool trusts_favourite = Aim::cycles(target) != Cycles::fail;
    counted += candidates_.rank(inquiry, trusts_favourite ? known.favourite : 0, budget);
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
      Inquiry& inquiry = frames_.back().inquiry;
      const Successor& next = candidates_.current(inquiry);
      inquiry.add(bound_plus(next.gain, bound), next.position);
      if (inquiry.is_cut()) {
        candidates_.learn(inquiry, expanded - frames_.back().expanded_before);
        continue;
      }
      ++inquiry.next_rank;
      if (candidates_.has_more(inquiry)) return;
    }
    answer_ = bound;
  }

  /// Ends the deepest frame, keeps what it has proved, and returns its bound.
  std::int64_t leave() {
    Frame& frame = frames_.back();
    const Inquiry& inquiry = frame.inquiry;
    const std::int64_t work = expanded - frame.expanded_before;
    const auto record = [&](const Identity<G>& key, std::uint64_t hash, std::size_t cut) {
      [[maybe_unused]] const Latch latch(table_.latch(hash));
      table_.update(key, hash, ledger, [&](Finding& finding) {
        finding.bounds.narrow(proved_by(inquiry.best, inquiry.target));
        finding.note_work(work);
        if (cut != Inquiry::no_cut) finding.favour(cut);
      });
    };
    if constexpr (std::is_same_v<Aim, ForWin<G>>) {
      if (inquiry.best < inquiry.target) {
        if (frame.visit.waits()) {
          open_.hand_up(frame.visit, frames_[depth() - 2].visit);
          return close();
        }
        open_.close_trap(frame.visit, [&](const Identity<G>& key) {
          record(key, hash_of(key), Inquiry::no_cut);
        });
      }
    }
    record(candidates_[frame.self].key, candidates_[frame.self].hash, inquiry.cut);
    if (work >= sample_work && work / 2 < sample_work) sample_depth_ = depth();
    return close();
  }

  void abandon_from(std::size_t at) {
    while (depth() > at) close();
  }

  std::int64_t close() {
    const Frame& frame = frames_.back();
    const std::int64_t bound = frame.inquiry.best;
    open_.leave(frame.visit);
    if (frame.self > 0) history_.take_back(candidates_[frame.self].name);
    candidates_.close(frame.inquiry);
    frames_.pop();
    return bound;
  }

  const G& game_;
  Table& table_;
  History& history_;
  Candidates<Aim> candidates_;
  OpenStates<Identity<G>> open_;
  Array<Frame> frames_;
  std::int64_t target_ = 0;
  Bound answer_;
  std::size_t sample_depth_ = 0;
};

}  // namespace winline::detail
