// equilibrium, against textbook CFR+ and on threads.

#include <chrono>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <winline/search/equilibrium.hpp>

#include "../../examples/support/hidden/liars_dice.hpp"
#include "../../examples/support/hidden/oshi_zumo.hpp"
#include "../support/leduc.hpp"
#include "harness.hpp"
#include "textbook_cfr.hpp"

namespace bench {
namespace {

using winline::StrategyOf;

/// Its answer is the number of iterations.
template <class G>
Work solving(G game, double tolerance, std::int64_t threads = 1) {
  return [=] {
    const auto mix =
        winline::or_throw(winline::equilibrium(game, {}, {.threads = threads}, tolerance));
    if (mix.upper - mix.lower > tolerance) throw std::runtime_error("the bounds are too wide");
    return mix.iterations;
  };
}

/// The textbook's bounds are checked as often as ours, by `best_reply`, and its clock stands still
/// meanwhile. It gives up when it has taken `most_ratio` times as long.
template <class G>
void against_textbook(const std::string& name, G game, double tolerance) {
  constexpr double most_ratio = 120;
  const Measure ours = race({solving(game, tolerance)})[0];
  TextbookCfr<G> textbook(game);
  const auto average = [&](const typename G::State& state) { return textbook.average(state); };
  std::chrono::duration<double> time{};
  int done = 0;
  double gap = HUGE_VAL;
  while (gap > tolerance && time.count() < most_ratio * ours.seconds) {
    const auto start = std::chrono::steady_clock::now();
    for (const int end = done + done / 16 + 8; done < end; ++done) textbook.iterate({});
    time += std::chrono::steady_clock::now() - start;
    gap = winline::best_reply(game, {}, StrategyOf::opponent, average).upper -
          winline::best_reply(game, {}, StrategyOf::player, average).lower;
  }
  fmt::print(
      "\n{} to {:g}: {:.3f} s, {} iterations, {:.1f} MB. Textbook CFR+ is at {:.2g} after {:.1f} s "
      "and {} iterations, so it takes {}{:.0f} times as long.\n",
      name, tolerance, ours.seconds, ours.answer, ours.bytes / 1e6, gap, time.count(), done,
      gap > tolerance ? "over " : "", time.count() / ours.seconds);
}

}  // namespace

void leduc() { against_textbook("Leduc hold'em", Leduc{}, 1e-5); }

void liars_dice() { against_textbook("Liar's dice", examples::LiarsDice{6, 6}, 1e-4); }

void large_poker() {
  const Leduc full_deck{26};
  const Measure count =
      measure([&] { return winline::equilibrium(full_deck, {}, {}, 100).stats.states; });
  const auto runs = race({solving(full_deck, 1e-3), solving(full_deck, 1e-3, 2)});
  fmt::print(
      "\nLeduc hold'em with 52 cards, {} histories, to 1e-3: {:.2f} s and {:.1f} bytes a history. "
      "Two "
      "threads take {:.2f} s, which is {:.2f} times as fast.\n",
      count.answer, runs[0].seconds, runs[0].bytes / double(count.answer), runs[1].seconds,
      runs[0].seconds / runs[1].seconds);
}

void oshi_zumo() {
  const Measure run = race({[] {
    const auto mix = winline::equilibrium(examples::OshiZumo{3}, {50, 50, 0}, {}, 1e-9);
    if (mix.lower < -1e-9 || mix.upper > 1e-9) throw std::runtime_error("Oshi-Zumo is fair");
    return mix.stats.states;
  }})[0];
  fmt::print("\nOshi-Zumo with 50 coins each, to 1e-9: {:.2f} s and {:.1f} MB.\n", run.seconds,
             run.bytes / 1e6);
}

}  // namespace bench
