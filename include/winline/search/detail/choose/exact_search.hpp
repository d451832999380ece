#pragma once

// The exact searches, which choose_move gives a part of its time. Only the memo can close a loop,
// so it is what makes endless play mean the same in choose_move as everywhere else.

#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/alpha_beta/claims.hpp>
#include <winline/search/detail/choose/node_info.hpp>
#include <winline/search/detail/questions/expectations.hpp>
#include <winline/search/detail/questions/outcome.hpp>
#include <winline/search/detail/questions/score.hpp>

namespace winline::detail {

/// The rules, with `gain` whether they have it or not. Their bounds are left out, as the
/// searches here have no use for them.
template <class G>
struct RulesForScores : G {
  using Position = typename G::State;

  auto gain([[maybe_unused]] const Position& from, [[maybe_unused]] const typename G::Move& move,
            const Position& to) const {
    const G& given = *this;
    if constexpr (HasGain<G>) {
      return given.gain(from, move, to);
    } else {
      return is_won(given, to) ? 1 : is_lost(given, to) ? -1 : 0;
    }
  }
  static std::int64_t max_gain(const Position& /*state*/) { return infinity; }
  static std::int64_t min_gain(const Position& /*state*/) { return -infinity; }
};

/// Gives the same moves from whichever state it starts, so that separate calls play one strategy.
/// For that it looks at all moves, even after one that gains for ever.
template <class G>
struct SteadyScoreQuestion : ScoreQuestion<G> {
  using ScoreQuestion<G>::ScoreQuestion;
  static constexpr bool sorts_components = true;

  struct Tally : ScoreQuestion<G>::Tally {
    static bool is_decided() { return false; }
  };
  Tally begin(const State<G>& state) const { return {ScoreQuestion<G>::begin(state)}; }
  void skips() = delete;
  void must_start_again() = delete;
};

template <class G>
struct Decision {
  IntervalOf<ScoreOf<G>> proved;
  double score = 0;
  std::optional<StepOf<G>> step;
};

/// It keeps what it has solved for later questions.
template <class G>
class ExactSearch {
  using Rules = RulesForScores<G>;
  using Ask = std::conditional_t<IsWinOrLose<G>, OutcomeQuestion<Rules>,
                                 std::conditional_t<HasWholeScores<G>, SteadyScoreQuestion<Rules>,
                                                    Expectimax<Rules, double, Payoff::gain>>>;

 public:
  explicit ExactSearch(const G& game)
      : rules_(Rules{game}), memo_(rules_), claims(rules_, memo_.meter) {}

  Meter& meter() { return memo_.meter; }

  /// Call this before each question.
  void begin(const State<G>& start, const Budget& budget) {
    memo_.walk.abandon();
    is_under_way_ = false;
    fits = true;
    if (bytes_ > budget.table_bytes() / 2 && !memo_.value_of(start)) forget();
  }

  /// Gives the memo so many steps. Once it has its share of the memory, it goes on until it has
  /// solved the start or must give that back.
  void advance(const State<G>& start, std::int64_t steps, Budget& budget) {
    const bool is_cramped =
        budget.options().max_memory != infinity && bytes_ > budget.table_bytes() / 2;
    memo_.question.ration = is_cramped ? infinity : steps;
    try {
      const AtExit count([&, room = meter().room()] { bytes_ += room - meter().room(); });
      std::exchange(is_under_way_, true) ? memo_.resume(start, budget)
                                         : memo_.search(start, budget);
    } catch (const std::bad_alloc&) {
      forget();
      fits = false;
    }
  }

  /// Tries to solve another state than the start, in so many steps. The work on the start begins
  /// anew.
  void solve_aside(const State<G>& state, std::int64_t steps, Budget& budget) {
    is_under_way_ = false;
    advance(state, steps, budget);
    is_under_way_ = false;
  }

  /// If the memo has solved the start.
  std::optional<Decision<G>> decision(const State<G>& start) {
    const auto value = memo_.value_of(start);
    if (!value) return std::nullopt;
    Decision<G> decision;
    if (turn_of(rules_, start) != Turn::chance) decision.step = detail::best_step(memo_, start);
    if constexpr (HasWholeScores<G>) {
      const std::int64_t score = score_of(*value);
      decision.proved = {score, score};
      decision.score = double(score) * (is_finite(score) ? 1 : real_infinity());
    } else {
      detail::spell_out(*value, decision.score, decision.proved.low, decision.proved.high);
    }
    return decision;
  }

  /// Adds what these searches have proved of a state. The memo solves the small parts of a game
  /// that play cannot leave, such as an ending without the piece that could win it.
  void add_proofs([[maybe_unused]] const State<G>& state, [[maybe_unused]] const Identity<G>& key,
                  [[maybe_unused]] NodeInfo<ScoreOf<G>>& info) const {
    if constexpr (HasWholeScores<G>) {
      if (const Found found = memo_.table.find(Hashed<Identity<G>>(key)); is_solved(found)) {
        const auto value = memo_.table.value(found);
        const std::int64_t score = score_of(value);
        if (is_finite(score)) info.add_proofs_of({{score, score}, distance_of(value)});
      }
    }
    if constexpr (IsWinOrLose<G>) {
      for (const std::int8_t sign : {std::int8_t{1}, std::int8_t{-1}}) {
        if (claims.table.size() == 0) return;
        const std::int64_t moves =
            -known_bounds<ForClaim<Rules>>(claims.rules, claims.table, {state, 1, sign}).low;
        if (moves != infinity) info.add_proofs_of({{sign, sign}, Id(moves)});
      }
    }
  }

  void forget() {
    memo_.clear();
    bytes_ = 0;
    if constexpr (IsWinOrLose<G>) claims.table.clear();
  }

 private:
  /// For a proof whose length is not known.
  static constexpr Id unknown_distance = no_id / 2;

  static std::int64_t score_of(std::int64_t score) { return score; }
  static std::int64_t score_of(OutcomeValue value) {
    return int{EndingCode::means(value.code, Outcome::win)} -
           int{EndingCode::means(value.code, Outcome::loss)};
  }
  static Id distance_of(std::int64_t /*score*/) { return unknown_distance; }
  static Id distance_of(OutcomeValue value) {
    return score_of(value) != 0 ? Id(EndingCode::ending(value.code).distance) : unknown_distance;
  }

  Rules rules_;
  Memo<Rules, Rationed<Ask>> memo_;
  std::int64_t bytes_ = 0;  ///< that the memo holds
  bool is_under_way_ = false;

 public:
  IfNeeded<IsWinOrLose<G>, ClaimTable<Rules>> claims;
  bool fits = true;  ///< until the whole game has outgrown the memory
};

}  // namespace winline::detail
