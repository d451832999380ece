#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <stdexcept>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/meter.hpp>
#include <winline/detail/rules/moves.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>

namespace winline::detail {

/// Unwinds a search that has reached a limit. It never leaves the library.
struct Stopped {
  Limit limit;
};

template <class Work>
Limit limit_reached_by(Work& work) {
  try {
    work();
  } catch (const Stopped& stopped) {
    return stopped.limit;
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  } catch (const OutOfIds&) {
    return Limit::states;
  }
  return Limit::none;
}

/// Runs `work()` for a call that has no result to report a limit in, and so throws `LimitError`.
template <class Work>
void within_limits(Work work) {
  if (const Limit limit = detail::limit_reached_by(work); limit != Limit::none)
    throw LimitError(limit);
}

/// The plain twin of the class below. Only memory can run out.
class PlainBudget {
 public:
  PlainBudget(const Options& /*options*/, Meter& meter) : meter_(&meter) {}
  PlainBudget(const PlainBudget& chief, const auto& /*watch*/) : meter_(chief.meter_) {}

  static Options options() { return {}; }
  Meter& meter() const { return *meter_; }
  Stats& stats() { return stats_; }
  static Options room() { return {}; }
  static std::int64_t table_bytes() { return 256 << 20; }

  template <class G, class Play>
  void list_moves(const G& game, const State<G>& state, const Play& play) const {
    detail::each_move(game, state, play);
  }

  template <class Work>
  void attempt(SearchStatus& status, Work work) {
    status.limit = detail::limit_reached_by(work);
  }
  static void insist_on(const SearchStatus& status) {
    if (!status.finished()) throw LimitError(status.limit);
  }
  template <class Work>
  void run(SearchStatus& /*status*/, Work work) {
    detail::within_limits(work);
  }

  void count_state(std::int64_t /*before*/ = 0) {}
  void count_expansion() {}
  void count_visit() {}
  void reach_depth(std::int64_t /*depth*/) {}
  void tick(std::int64_t /*units*/ = 1) {}
  void check_interruptions() const {}
  void check_list(std::int64_t /*moves*/) const {}
  void check_line(std::size_t /*length*/) const {}
  static constexpr std::size_t short_line = 0;
  static std::size_t affordable_depth() { return 0; }
  static bool is_stopped() { return false; }

 private:
  Meter* meter_;
  Stats stats_;
};

/// Keeps one search's statistics and enforces its `Options`, which are the `Limits`.
template <class Limits>
class BudgetUnder {
 public:
  BudgetUnder(const Limits& options, Meter& meter) : options_(&options), meter_(&meter) {
    if (options.max_states < 0 || options.max_memory < 0) {
      throw std::invalid_argument("winline: max_states and max_memory cannot be negative");
    }
    if (options.threads < 1) throw std::invalid_argument("winline: threads must be at least 1");
    meter.set_limit(options.max_memory);
    if (is_timed() || options.stop != nullptr || options.progress) countdown_ = 1;
  }

  /// For one thread of the chief's search. It counts for itself, and often calls `watch`.
  BudgetUnder(const BudgetUnder& chief, const std::function<void()>& watch)
      : options_(chief.options_),
        meter_(chief.meter_),
        start_(chief.start_),
        countdown_(1),
        next_report_(static_cast<double>(infinity)),
        watch_(&watch) {}

  const Limits& options() const { return *options_; }
  Meter& meter() const { return *meter_; }
  Stats& stats() { return stats_; }

  void count_state() {
    tick();
    if (stats_.states >= options_->max_states) throw Stopped{Limit::states};
    ++stats_.states;
  }
  /// For a table that knows how many states it has, and a search that counts an expansion for most.
  void count_state(std::int64_t before) {
    if (before >= options_->max_states) throw Stopped{Limit::states};
    stats_.states = before + 1;
  }

  void count_expansion() {
    tick();
    ++stats_.expanded;
  }
  /// For searches that forget states, where only counting visits can make `max_states` a limit.
  void count_visit() {
    if (stats_.expanded >= options_->max_states) throw Stopped{Limit::states};
    count_expansion();
  }
  void reach_depth(std::int64_t depth) {
    if (depth > stats_.depth) stats_.depth = depth;
  }

  /// Marks a unit of work. Any loop that can run long calls this.
  void tick(std::int64_t units = 1) {
    countdown_ -= units;
    if (countdown_ <= 0) [[unlikely]] {
      poll();
    }
  }

  /// Throws if time is up or a stop was requested. Any thread may call it.
  void check_interruptions() const {
    check_stop();
    if (elapsed() >= options_->max_time.count()) throw Stopped{Limit::time};
  }

  /// Calls `game.moves`, under the limits even if the list is endless. Any thread may call it.
  template <class G, class Play>
  void list_moves(const G& game, const State<G>& state, Play play) const {
    std::int64_t listed = 0;
    const auto counted = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
      if (++listed % 256 == 0) [[unlikely]]
        check_list(listed);
      detail::pass_on(play, move, next, weight...);
    };
    detail::each_move(game, state, counted);
  }

  /// Moves may repeat a state, so a long list passes a limit only well beyond it.
  [[gnu::cold, gnu::noinline]] void check_list(std::int64_t moves) const {
    check_interruptions();
    if (moves - (1 << 20) > options_->max_states) throw Stopped{Limit::states};
    if (moves - (1 << 20) > options_->max_memory) throw Stopped{Limit::memory};
  }

  /// Call before each step of rebuilding a line that is `length` long. That asks the rules again,
  /// which after a stop request is only allowed for a short line.
  void check_line(std::size_t length) const {
    if (length > short_line) check_stop();
  }
  static constexpr std::size_t short_line = 100;
  /// How many states on the path of a search that has met a limit may be listed again, for the best
  /// so far. Whoever asks for a stop or sets a time does not want to wait for that.
  std::size_t affordable_depth() const {
    constexpr std::int64_t share = 16, at_least = 10'000;
    if (is_stopped()) return short_line;
    if (elapsed() < options_->max_time.count()) return SIZE_MAX;
    return std::size_t(stats_.expanded / share + at_least);
  }
  bool is_stopped() const { return options_->stop != nullptr && options_->stop->load(); }

  /// Runs `work`, and notes the statistics and the first limit that was reached.
  template <class Work>
  void attempt(auto& status, Work work) {
    const Limit limit = detail::limit_reached_by(work);
    if (status.finished()) status.limit = limit;
    status.stats = refreshed();
  }

  bool has_limits() const {
    return options_->max_states != infinity || options_->max_memory != infinity || is_timed() ||
           options_->stop != nullptr;
  }
  /// A caller who has set no limit does not look for one in the result.
  void insist_on(const SearchStatus& status) const {
    if (!status.finished() && !has_limits()) throw LimitError(status.limit);
  }

  template <class Work>
  void run(auto& status, Work work) {
    attempt(status, work);
    insist_on(status);
  }

  /// For a search within this one.
  Limits room() const { return {.max_memory = meter_->room()}; }
  /// What a table that may forget is allowed.
  std::int64_t table_bytes() const {
    return options_->max_memory != infinity ? options_->max_memory / 2 : 256 << 20;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_timed() const { return options_->max_time.count() < static_cast<double>(infinity); }

  void check_stop() const {
    if (is_stopped()) throw Stopped{Limit::stop};
  }

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  const Stats& refreshed() {
    stats_.seconds = elapsed();
    stats_.memory = meter_->peak();
    return stats_;
  }

  /// Reads the clock about once a millisecond, however slow or fast the rules are.
  [[gnu::noinline]] void poll() {
    const double now = refreshed().seconds;
    if (options_->progress && now >= next_report_) {
      next_report_ = now + 0.05;
      options_->progress(stats_);
    }
    check_interruptions();
    if (watch_ != nullptr) (*watch_)();
    stride_ = now - last_poll_ > 0.001 ? stride_ / 8 + 1 : stride_ < 256 ? stride_ * 2 : stride_;
    countdown_ = stride_;
    last_poll_ = now;
  }

  const Limits* options_;
  Meter* meter_;
  Stats stats_;
  Clock::time_point start_ = Clock::now();
  std::int64_t countdown_ = infinity;
  std::int64_t stride_ = 1;
  double last_poll_ = 0;
  double next_report_ = 0;
  const std::function<void()>* watch_ = nullptr;
};

}  // namespace winline::detail
