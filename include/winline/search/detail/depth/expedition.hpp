#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>

#include <winline/detail/edition.hpp>
#include <winline/search/detail/depth/coach.hpp>
#include <winline/search/detail/depth/scout.hpp>

namespace winline::detail {

/// Scouts need little besides their table, so that gets up to three quarters of `max_memory`.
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

/// The `Company` of a scout that has no other threads. `Party` is the other one.
template <class Aim>
struct Alone {
  using Latch = Unneeded;

  explicit Alone(const auto&... /*game_table_and_budget*/) {}
  static void begin() {}
  static bool joins(const auto&... /*lead_test_and_coach*/) { return false; }
  static Bound round(const auto&... /*lead_and_coach*/) { return std::nullopt; }
};

/// Answers tests with a `Scout`. Between its steps, the table grows and the coach holds heats.
template <class Aim, class Company>
class Expedition {
 public:
  using G = typename Aim::Game;
  using Table = Transpositions<Identity<G>>;

  Expedition(const G& game, Table& table, Coach& coach, Budget& budget)
      : game_(game),
        table_(table),
        coach_(coach),
        budget_(budget),
        lead_(game, table, coach.habits, coach.history, budget.meter()),
        company_(game, table, budget),
        scratch_(budget.meter()) {}
  Expedition(const Expedition&) = delete;
  Expedition& operator=(const Expedition&) = delete;
  ~Expedition() { table_.book(lead_.ledger); }

  void begin(const Test<G>& test) {
    table_.open_up();
    settle(table_, lead_.ledger);
    test_ = test;
    lead_.begin(test);
    company_.begin();
  }

  /// Goes on until `credit`, from which it takes its expansions, is used up. The answer, once there
  /// is one.
  Bound advance(std::int64_t& credit) {
    while (credit > 0) {
      const std::int64_t expanded = lead_.expanded;
      const std::int64_t searched = coach_.searched;
      const Bound bound = company_.joins(lead_, *test_, coach_) ? company_.round(lead_, coach_)
                                                                : lead_.advance(stride, budget_);
      coach_.searched += lead_.expanded - expanded;
      credit -= coach_.searched - searched;
      settle(table_, lead_.ledger);
      budget_.stats().states = table_.size();
      if (bound) return bound;
      if (lead_.sample && hold_heat()) {
        // The choices near the start weigh most, so they are made again.
        table_.forget_favourites();
        begin(Test<G>(*test_));
      }
      lead_.sample_work = coach_.is_due() ? coach_.test_size() : infinity;
    }
    return std::nullopt;
  }

  std::int64_t test(const State<G>& state, std::int64_t target) {
    begin({state, target});
    std::int64_t credit = infinity;
    return *advance(credit);
  }

 private:
  static constexpr std::int64_t stride = 128;  ///< in expansions

  /// A scout cannot do without a table.
  static void settle(Table& table, Ledger& ledger) {
    table.settle(ledger);
    if (table.slots() == 0) throw std::bad_alloc();
  }

  [[gnu::noinline]] bool hold_heat() {
    const auto sample = *std::exchange(lead_.sample, std::nullopt);
    return coach_.hold_heat([&](const Habits& habits, std::int64_t most_expansions) {
      History history = sample.history;
      Scout<Aim> runner(game_, scratch_, habits, history, budget_.meter());
      scratch_.clear();
      scratch_.renew(budget_.table_bytes() / 8);
      scratch_.reserve(most_expansions / 4);
      settle(scratch_, runner.ledger);
      runner.begin(sample.test);
      runner.advance(most_expansions, budget_);
      scratch_.book(runner.ledger);
      return Exertion{runner.expanded, runner.counted};
    });
  }

  const G& game_;
  Table& table_;
  Coach& coach_;
  Budget& budget_;
  Scout<Aim, typename Company::Latch> lead_;
  Company company_;
  Table scratch_;
  std::optional<Test<G>> test_;
};

}  // namespace winline::detail
