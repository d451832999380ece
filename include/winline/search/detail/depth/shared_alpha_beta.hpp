#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <optional>

#include <winline/search/detail/depth/prover.hpp>
#include <winline/search/detail/run/gang.hpp>

namespace winline::detail {

/// `AlphaBeta` on several threads. The first uses the caller's table, and each other one its own.
template <class G, bool Reorders>
class SharedAlphaBeta {
 public:
  SharedAlphaBeta(const G& game, Budget& budget, Transpositions<Identity<G>>& table)
      : budget_(budget),
        table_(table),
        gang_(budget, [this](std::size_t thread) { watch(thread); }),
        bulletin_(budget.meter(), gang_.size(), spare_table_bytes()) {
    provers_.emplace_back(game, gang_.budget(0), table, bulletin_);
    for (std::size_t thread = 1; thread < gang_.size(); ++thread) {
      tables_.emplace_back(budget.meter()).table.renew(spare_table_bytes());
      provers_.emplace_back(game, gang_.budget(thread), tables_.back().table, bulletin_);
    }
  }

  /// Most tests are short, so the first thread starts alone. Its table keeps what it has found.
  std::int64_t test(const State<G>& state, std::int64_t target) {
    last_expansion_ = gang_.budget(0).stats().expanded + work_alone;
    if (const std::optional<std::int64_t> bound = race(false, state, target)) return *bound;
    last_expansion_ = infinity;
    return race(true, state, target).value_or(0);  // none gives up before one has the answer
  }

 private:
  static constexpr std::int64_t work_alone = 2048;  ///< in expansions

  struct alignas(cache_line) Table {
    explicit Table(Meter& meter) : table(meter) {}
    Transpositions<Identity<G>> table;
  };

  /// The bulletin and the other threads' tables share an eighth of `max_memory`. The first thread's
  /// may take three quarters while it doubles.
  std::int64_t spare_table_bytes() const {
    const std::int64_t limit = budget_.options().max_memory;
    return limit == infinity ? budget_.table_bytes() / 2 : limit / 8 / std::int64_t(gang_.size());
  }

  std::optional<std::int64_t> race(bool together, const State<G>& state, std::int64_t target) {
    std::optional<std::int64_t> answer;
    std::exception_ptr error;
    std::atomic<bool> has_failed = false;
    is_over_ = false;
    gang_.run(together, [&](std::size_t thread) {
      try {
        const std::optional<std::int64_t> bound = provers_[thread].test(state, target);
        if (bound && !is_over_.exchange(true)) answer = bound;
      } catch (...) {
        is_over_ = true;
        if (!has_failed.exchange(true)) error = std::current_exception();
      }
    });
    budget_.stats().states = table_.size();
    for (const Table& other : tables_) budget_.stats().states += other.table.size();
    if (error) std::rethrow_exception(error);
    return answer;
  }

  void watch(std::size_t thread) {
    provers_[thread].interrupt(is_over_ || gang_.budget(thread).stats().expanded > last_expansion_);
  }

  Budget& budget_;
  Transpositions<Identity<G>>& table_;
  Gang gang_;
  Bulletin<Identity<G>> bulletin_;
  std::deque<Table> tables_;
  std::deque<Prover<G, Reorders>> provers_;
  std::atomic<bool> is_over_ = false;
  std::int64_t last_expansion_ = infinity;
};

}  // namespace winline::detail
