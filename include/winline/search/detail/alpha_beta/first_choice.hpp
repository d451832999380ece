#pragma once

// Judges the moves at the start of a long test by random play. History cannot: a move is never seen
// again in the search that follows it, so it gains no merit however good it is. Yet a wrong first
// move costs more than any other.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <winline/search/detail/alpha_beta/aims.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

template <class Aim>
class FirstChoice {
  using G = typename Aim::Game;

 public:
  FirstChoice(const G& game, Budget& budget) : game_(game), budget_(budget) {}

  /// The position of a move that does clearly better than the `current` one, if so many
  /// `expansions` show one. Only the moves whose tests are `open` count.
  template <class IsOpen>
  std::optional<std::size_t> find(const Test<G>& test, std::size_t current, std::int64_t expansions,
                                  IsOpen is_open) {
    const bool maximizes = turn_of(game_, test.state) == Turn::player;
    list(test);
    const std::vector<Test<G>> moves = options_;
    std::vector<std::int64_t> wins(moves.size());
    std::uint64_t rounds = 0;
    for (left_ = expansions; left_-- > 0; ++rounds) {
      for (std::size_t i = 0; i < moves.size() && left_ > -expansions; ++i)
        wins[i] += is_open(moves[i]) && play_out(moves[i], rounds) == maximizes ? 1 : 0;
    }
    const auto best = std::size_t(std::max_element(wins.begin(), wins.end()) - wins.begin());
    // Two standard errors, where each count's variance is at most a quarter of the rounds.
    const std::int64_t lead = wins[best] - wins[current];
    return lead * lead > 2 * std::int64_t(rounds) ? std::optional(best) : std::nullopt;
  }

 private:
  static constexpr int longest_playout = 200;

  void list(const Test<G>& test) {
    budget_.count_visit();
    --left_;
    options_.clear();
    budget_.list_moves(game_, test.state, [&](const Move<G>& move, const State<G>& next) {
      options_.push_back(
          {next, bound_plus(-Aim::gain(game_, test.state, move, next), test.target)});
    });
  }

  /// Whether the target is met, if each side moves at random unless it can decide the test at once.
  bool play_out(Test<G> test, std::uint64_t seed) {
    for (int length = 0; length < longest_playout; ++length) {
      list(test);
      if (options_.empty()) return Aim::without_moves(test.state) >= test.target;
      const bool maximizes = turn_of(game_, test.state) == Turn::player;
      std::erase_if(options_, [&](const Test<G>& next) { return tells(next, !maximizes); });
      if (options_.empty()) return !maximizes;
      for (const Test<G>& next : options_) {
        if (tells(next, maximizes)) return maximizes;
      }
      seed = hash_of(seed + 1);
      test = options_[share_of(seed, options_.size())];
    }
    return false;
  }

  bool tells(const Test<G>& test, bool answer) const {
    const Interval bounds = Aim::bounds(game_, test.state);
    return answer ? bounds.low >= test.target : bounds.high < test.target;
  }

  const G& game_;
  Budget& budget_;
  std::vector<Test<G>> options_;
  std::int64_t left_ = 0;
};

}  // namespace winline::detail
