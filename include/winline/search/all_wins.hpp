#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/optimal_wins.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/ways.hpp>

namespace winline {
namespace detail {
struct WinsSurvey;
}  // namespace detail

/// All the wins of least cost: their `cost`, their number, and as a range the lines themselves, in
/// move order. Each is found only when it is asked for, and `line` is the first.
///
/// A loop of cost 0 makes their number infinite, and the range keeps to those that repeat no state.
/// After a limit the range is empty.
template <Game G, class Number = std::int64_t, class Base = CostResult<G>>
class AllWins : public Base, public Ways<Number> {
  static_assert(detail::require_copyable<G>());
  using Core = detail::OptimalWins<detail::Measured<G>, Number>;

 public:
  class Iterator {
   public:
    using value_type = Line<G>;
    using difference_type = std::ptrdiff_t;

    const Line<G>& operator*() const { return cursor_->line(); }
    Iterator& operator++() {
      cursor_->advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const {
      return !cursor_ || cursor_->is_done();
    }

   private:
    friend AllWins;
    std::shared_ptr<const Core> core_;
    std::optional<detail::WinCursor<detail::Measured<G>, Number>> cursor_;
  };

  Iterator begin() const {
    Iterator first;
    first.core_ = core_;
    if (core_) first.cursor_.emplace(*core_, *start_);
    return first;
  }
  std::default_sentinel_t end() const { return {}; }

  friend void winline_print(const AllWins& wins, auto& out) {
    winline_print(static_cast<const Base&>(wins), out);
    if (wins.verdict != Verdict::win) return;
    wins.amount == Amount::finite ? out << ", ways " << wins.count
                                  : out << ", ways " << wins.amount;
  }

 private:
  friend detail::WinsSurvey;
  std::shared_ptr<const Core> core_;
  std::optional<typename G::State> start_;
};

struct detail::WinsSurvey {
  template <class Number, class Base, class G>
  static AllWins<G, Number, Base> run(Measured<G> game, const State<G>& start,
                                      const Options& options) {
    AllWins<G, Number, Base> wins;
    const auto core = std::make_shared<OptimalWins<Measured<G>, Number>>(std::move(game), options);
    detail::check_equality(core->game.game, start, core->budget);
    if constexpr (std::same_as<Base, CostResult<G>>) {
      core->survey(start, wins, wins.cost);
    } else {
      core->survey(start, wins, wins.length);
    }
    if (wins.verdict != Verdict::win) return wins;
    detail::require_count(wins);
    wins.core_ = core;
    wins.start_ = start;
    wins.line = *wins.begin();
    detail::check_cheap_win(core->game, start, wins.line);
    return wins;
  }
};

/// Which are the cheapest wins, and how many? `Number` is as for `count_wins`.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
AllWins<G, Number> all_cheapest_wins(const G& game, const typename G::State& start,
                                     const Options& options = {}) {
  return detail::WinsSurvey::run<Number, CostResult<G>, G>({game, false}, start, options);
}

/// The same for the wins in the fewest moves, whatever those cost.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
AllWins<G, Number, ShortestResult<G>> all_shortest_wins(const G& game,
                                                        const typename G::State& start,
                                                        const Options& options = {}) {
  return detail::WinsSurvey::run<Number, ShortestResult<G>, G>({game, true}, start, options);
}

}  // namespace winline
