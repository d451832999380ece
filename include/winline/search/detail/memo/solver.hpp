#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

/// Read access to a memo. It shares the memo and a copy of the rules with the solver that made it.
template <class G, class Question>
class Answers {
  static_assert(require_copyable<G>());

 public:
  Answers() = default;

  /// The answer for a state, if that is solved.
  std::optional<typename Question::Answer> value(const State<G>& state) const {
    const auto* value = find(state);
    if (value == nullptr) return std::nullopt;
    return Question::answer(*value);
  }

  /// The best move for whoever moves in a solved state, if there is one.
  std::optional<StepOf<G>> best_move(const State<G>& state) const
    requires requires(typename Question::Value value) { value.next; }
  {
    const auto* value = find(state);
    if (value == nullptr || value->next == no_id) return std::nullopt;
    return core_->memo.step_to(state, value->next);
  }

 protected:
  explicit Answers(G game) : core_(std::make_shared<Core>(std::move(game))) {}
  Memo<G, Question>& memo() { return core_->memo; }

 private:
  struct Core {
    explicit Core(G rules) : game(std::move(rules)), memo(game) {}
    G game;
    Memo<G, Question> memo;
  };

  const typename Question::Value* find(const State<G>& state) const {
    return core_ ? core_->memo.find(state) : nullptr;
  }

  std::shared_ptr<Core> core_;
};

/// Keeps its memo from one question to the next.
template <class G, class Question>
class Solver : public Answers<G, Question> {
 public:
  explicit Solver(G game) : Answers<G, Question>(std::move(game)) {}
  Solver(Solver&&) noexcept = default;
  Solver& operator=(Solver&&) noexcept = default;
  ~Solver() = default;

 protected:
  /// Lets the result answer for every state that the solver has solved.
  template <class Result>
  Result sharing_answers(Result result) const {
    static_cast<Answers<G, Question>&>(result) = *this;
    return result;
  }
};

}  // namespace winline::detail
