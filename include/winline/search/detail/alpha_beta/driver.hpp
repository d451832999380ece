#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/search/detail/alpha_beta/alpha_beta.hpp>
#include <winline/search/detail/alpha_beta/first_choice.hpp>
#include <winline/search/detail/alpha_beta/order_tuner.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

/// Alpha-beta search needs little besides its table, so that gets up to three quarters of
/// `max_memory`.
template <class AnyBudget>
std::int64_t ample_table_bytes(const AnyBudget& budget) {
  if constexpr (has_options) {
    constexpr std::int64_t little = 48 << 10;  // for each thread
    const std::int64_t limit = budget.options().max_memory;
    const std::int64_t threads = std::min<std::int64_t>(budget.options().threads, 64);
    if (limit != infinity) return std::clamp(limit - threads * little, limit / 4, limit / 4 * 3);
  }
  return budget.table_bytes();
}

/// Stands in for `ParallelAlphaBeta` where the game allows no threads.
struct NoHelpers {
  using Latch = Unneeded;

  explicit NoHelpers(const auto&... /*game_table_and_budget*/) {}
  static void begin() {}
  static void dismiss() {}
  static bool join(const auto&... /*lead_test_and_tuner*/) { return false; }
  static Bound round(const auto&... /*lead_and_tuner*/) { return std::nullopt; }

  static constexpr bool are_running = false;
};

/// Answers tests by `AlphaBeta`, on all threads. Between its steps the table grows, and the order
/// of moves is tuned.
template <class Aim>
class SearchDriver {
 public:
  using G = typename Aim::Game;
  using Table = Transpositions<Identity<G>>;

  SearchDriver(const G& game, Table& table, OrderTuner& tuner, Budget& budget)
      : game_(game),
        table_(table),
        tuner_(tuner),
        budget_(budget),
        helpers_(game, table, budget),
        lead_(game, table, tuner.order, tuner.history, helpers_.are_running, budget.meter()),
        scratch_(budget.meter()) {}
  SearchDriver(const SearchDriver&) = delete;
  SearchDriver& operator=(const SearchDriver&) = delete;
  ~SearchDriver() { table_.add_counts(lead_.counts); }

  void begin(const Test<G>& test) {
    test_ = test;
    lead_.first_choice = 0;
    begun_at_ = tuner_.searched;
    next_review_ = first_review;
    restart();
  }

  /// Goes on until `credit`, from which it takes its expansions, is used up. The answer, once there
  /// is one.
  Bound advance(std::int64_t& credit) {
    while (credit > 0) {
      const std::int64_t expanded = lead_.expanded;
      const std::int64_t searched = tuner_.searched;
      const Bound bound = helpers_.join(lead_, *test_, tuner_)
                              ? helpers_.round(lead_, *test_, tuner_)
                              : lead_.advance(std::min<std::int64_t>(credit, stride), budget_);
      tuner_.searched += lead_.expanded - expanded;
      credit -= tuner_.searched - searched;
      settle(table_, lead_.counts);
      budget_.stats().states = table_.size();
      if (bound) return bound;
      if constexpr (!Aim::is_auxiliary) tune();
    }
    return std::nullopt;
  }

  std::int64_t test(const State<G>& state, std::int64_t target) {
    begin({state, target});
    std::int64_t credit = infinity;
    return *advance(credit);
  }

  /// Does without threads and trials, which need memory of their own.
  void be_frugal() {
    helpers_.dismiss();
    is_frugal_ = true;
  }

  /// The length of the line that it is on.
  std::int64_t depth() const { return std::int64_t(lead_.depth()); }
  /// The share of successors that the table knew, in 256ths, since this was last called.
  std::int64_t take_hit_rate() {
    return 256 * std::exchange(lead_.found, 0) / (std::exchange(lead_.looked_up, 0) + 1);
  }

 private:
  using Helpers = std::conditional_t<UsesThreads<G>, ParallelAlphaBeta<Aim>, NoHelpers>;
  using Search = AlphaBeta<Aim, typename Helpers::Latch>;

  static constexpr std::int64_t stride = 128;  ///< in expansions

  /// A test that has taken so many expansions spends a share of that on its first move.
  static constexpr std::int64_t first_review = 1 << 20, last_review = 1 << 22, review_share = 24;

  void tune() {
    if (lead_.sample && run_trial()) {
      // The choices near the start weigh most, so they are made again in the new order.
      table_.forget_best_moves();
      restart();
    }
    if (tuner_.searched - begun_at_ >= next_review_) review_first_choice();
    lead_.sample_work = !is_frugal_ && tuner_.is_due() ? tuner_.test_size() : infinity;
  }

  void restart() {
    settle(table_, lead_.counts);
    lead_.begin(*test_);
    helpers_.begin();
  }

  [[gnu::noinline]] void review_first_choice() {
    if (lead_.depth() < 2) return;
    const auto is_open = [&](const Test<G>& next) {
      return !detail::known_bounds<Aim>(game_, table_, next.state).decides(next.target);
    };
    const std::optional<std::size_t> better =
        FirstChoice<Aim>(game_, budget_)
            .find(*test_, lead_.position_at(1), next_review_ / review_share, is_open);
    next_review_ = next_review_ < last_review ? 4 * next_review_ : infinity;
    lead_.first_choice = better.value_or(lead_.position_at(1)) + 1;
    if (better) restart();
  }

  /// The search cannot do without a table.
  static void settle(Table& table, TableCounts& counts) {
    table.settle(counts);
    if (table.slots() == 0) throw std::bad_alloc();
  }

  /// True if the order has changed.
  [[gnu::noinline]] bool run_trial() {
    const auto sample = *std::exchange(lead_.sample, std::nullopt);
    return tuner_.run_trial([&](const MoveOrder& order, std::int64_t most_expansions) {
      History history = sample.history;
      Search search(game_, scratch_, order, history, helpers_.are_running, budget_.meter());
      scratch_.clear();
      scratch_.renew(budget_.table_bytes() / 8);
      scratch_.reserve(most_expansions / 4);
      settle(scratch_, search.counts);
      search.begin(sample.test);
      search.advance(most_expansions, budget_);
      scratch_.add_counts(search.counts);
      return TrialCost{search.expanded, search.counted};
    });
  }

  const G& game_;
  Table& table_;
  OrderTuner& tuner_;
  Budget& budget_;
  Helpers helpers_;
  Search lead_;
  IfNeeded<!Aim::is_auxiliary, Table> scratch_;  ///< for trials
  std::optional<Test<G>> test_;
  std::int64_t begun_at_ = 0, next_review_ = infinity;
  bool is_frugal_ = false;
};

}  // namespace winline::detail
