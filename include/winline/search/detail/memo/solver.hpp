#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/values/scale_names.hpp>

namespace winline::detail {

/// Read access to a memo. It shares the memo and a copy of the rules with the solver that made it.
template <class G, class Ask>
class Answers {
  static_assert(require_copyable<G>());

 public:
  using Game = G;

  Answers() = default;

  /// The answer for a state, if that is solved.
  std::optional<typename Ask::Answer> value(const State<G>& state) const {
    const auto value = core_ ? core_->memo.value_of(state) : std::nullopt;
    if (!value) return std::nullopt;
    return Ask::answer(*value);
  }

  /// The best move for whoever moves in a solved state, if there is one.
  std::optional<StepOf<G>> best_move(const State<G>& state) const
    requires Chooses<Ask>
  {
    return core_ ? detail::best_step(core_->memo, state) : std::nullopt;
  }

 protected:
  explicit Answers(G game) : core_(std::make_shared<Core>(std::move(game))) {}
  bool has_memo() const { return core_ != nullptr; }
  Memo<G, Ask>& memo() const { return core_->memo; }

 private:
  friend struct Saved<Answers>;
  friend struct TableAccess;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), memo(game) {}
    G game;
    Memo<G, Ask> memo;
  };

  Budget budget_for(const Options& options) {
    Budget budget(options, memo().meter);
    budget.stats().states = memo().table.size();
    return budget;
  }
  void find_value(const State<G>& start, Budget& budget) { memo().search(start, budget); }

  std::shared_ptr<Core> core_;
};

/// A solver is not copied, since the copies would share one memo.
struct MoveOnly {
  MoveOnly() = default;
  MoveOnly(MoveOnly&&) noexcept = default;
  MoveOnly& operator=(MoveOnly&&) noexcept = default;
  ~MoveOnly() = default;
};

/// Keeps its memo from one question to the next.
template <class G, class Ask>
class Solver : public Answers<G, Ask>, MoveOnly {
 public:
  explicit Solver(G game) : Answers<G, Ask>(std::move(game)) {}
};

}  // namespace winline::detail
