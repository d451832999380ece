#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <winline/search/detail/depth/alpha_beta.hpp>
#include <winline/search/detail/depth/bulletin.hpp>

namespace winline::detail {

/// One of several threads that put the same question to an `AlphaBeta` of their own.
///
/// It steers the frames that have proved large. There it puts off the moves that another thread is
/// at, except the first, which most often is enough. That is Weill's ABDADA. Small frames, which
/// are nearly all, touch nothing that is shared.
template <class G, bool Reorders>
class alignas(cache_line) Prover {
 public:
  using Bound = std::optional<std::int64_t>;

  Prover(const G& game, Budget& budget, Transpositions<Identity<G>>& table,
         Bulletin<Identity<G>>& bulletin)
      : search_(game, budget, table), bulletin_(bulletin) {
    search_.steer_ = [this](bool decided, Bound& bound) { return steer(decided, bound); };
  }
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  /// Empty if it was told to give up.
  Bound test(const State<G>& state, std::int64_t target) {
    gives_up_ = false;
    const std::int64_t bound = search_.test(state, target);
    return gives_up_ ? Bound() : bound;
  }

  /// From within the search: at its next step it looks at what the others have done, or gives up.
  void interrupt(bool for_good) {
    gives_up_ = gives_up_ || for_good;
    search_.steered_depth_ = SIZE_MAX;
  }

 private:
  static constexpr std::int64_t large_work = 128;  ///< in expansions
  static constexpr std::size_t most_marks = 1024;

  /// For a frame that is on the bulletin: a large one, or the child of one.
  struct Mark {
    bool is_large = false;
    bool is_catching_up = false;
    std::vector<std::size_t> put_off;  ///< positions among its successors
  };

  auto& frames() { return search_.frames_; }

  [[gnu::noinline]] bool steer(bool decided, Bound& bound) {
    const bool has_stepped = (search_.steered_depth_ == SIZE_MAX && take_stock(bound)) ||
                             (frames().size() == marks_.size() && step(decided, bound));
    // A step can be interrupted too, but then another interruption will follow.
    search_.steered_depth_ = gives_up_ ? SIZE_MAX : marks_.size();
    return has_stepped;
  }

  /// Marks the frames that have grown large, and drops those that another thread has decided.
  bool take_stock(Bound& bound) {
    if (gives_up_) {
      abandon_from(0);
      return true;
    }
    const std::int64_t expanded = search_.budget_.stats().expanded;
    for (std::size_t depth = marks_.empty() ? 0 : marks_.size() - 1;
         depth < std::min<std::size_t>(frames().size(), most_marks); ++depth) {
      if (depth == marks_.size()) mark(false);
      if (expanded - frames()[depth].expanded_before >= large_work) marks_[depth].is_large = true;
      if (!marks_[depth].is_large) break;
    }
    const std::uint64_t news = bulletin_.news;
    if (std::exchange(news_, news) == news) return false;
    for (std::size_t depth = 0; depth < marks_.size(); ++depth) {
      const auto& frame = frames()[depth];
      if (const Bound known = published(frame.key, frame.hash, frame.target)) {
        abandon_from(depth);
        bound = known;
        return true;
      }
    }
    return false;
  }

  bool step(bool decided, Bound& bound) {
    auto& frame = frames().back();
    Mark& own = marks_.back();
    if (decided || !(own.is_large ? choose_move(own) : frame.next < search_.successors_.size())) {
      bound = leave(decided);
      return true;
    }
    if (!own.is_large) return false;

    const std::int64_t target = bound_plus(-search_.successors_[frame.next].gain, frame.target);
    bound = search_.enter(frame.next, target);
    if (bound || marks_.size() == most_marks) return true;
    const auto& child = frames().back();
    bound = published(child.key, child.hash, target);
    bound ? abandon_from(frames().size() - 1) : mark(bulletin_.is_busy(child.hash));
    return true;
  }

  /// Points the deepest frame to the move to try next. False if none is left.
  bool choose_move(Mark& own) {
    auto& frame = frames().back();
    for (; !own.is_catching_up && frame.next < search_.successors_.size(); ++frame.next) {
      const State<G>& next = search_.successors_[frame.next].state;
      if (frame.next == frame.first || is_over(search_.game_, next) ||
          !bulletin_.is_busy(hash_of(identity_of(search_.game_, next)))) {
        return true;
      }
      own.put_off.push_back(frame.next - frame.first);
    }
    own.is_catching_up = true;
    if (own.put_off.empty()) return false;
    frame.next = frame.first + own.put_off.front();
    own.put_off.erase(own.put_off.begin());
    return true;
  }

  Bound published(const Identity<G>& key, std::uint64_t hash, std::int64_t target) {
    const Interval known = bulletin_.bounds(key, hash);
    return known.high < target ? known.high : known.low >= target ? known.low : Bound();
  }

  void mark(bool is_large) {
    bulletin_.arrive(frames()[marks_.size()].hash);
    marks_.push_back({is_large, false, {}});
  }

  void unmark() {
    marks_.pop_back();
    if (bulletin_.depart(frames()[marks_.size()].hash)) ++bulletin_.news;
  }

  std::int64_t leave(bool decided) {
    const auto& frame = frames().back();
    Finding found;
    (frame.best >= frame.target ? found.bounds.low : found.bounds.high) = frame.best;
    const auto work = std::uint64_t(search_.budget_.stats().expanded - frame.expanded_before);
    found.work = std::uint8_t(std::bit_width(work));
    bulletin_.publish(frame.key, frame.hash, found);
    unmark();
    return search_.leave(decided);
  }

  void abandon_from(std::size_t depth) {
    while (frames().size() > depth) {
      if (frames().size() == marks_.size()) unmark();
      if (search_.folds_.covers(frames().size() - 1)) search_.folds_.drop();
      search_.close();
    }
  }

  AlphaBeta<G, Reorders> search_;
  Bulletin<Identity<G>>& bulletin_;
  std::vector<Mark> marks_;  ///< for the first frames
  std::uint64_t news_ = 0;
  bool gives_up_ = false;
};

}  // namespace winline::detail
