#include <fstream>

#include <fmt/ranges.h>

#include <winline/games/duel.hpp>
#include <winline/games/orbs.hpp>
#include <winline/games/rogue.hpp>
#include <winline/tools/compare.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace winline;

std::vector<rogue::Problem> hard_boards() {
  std::ifstream input(WINLINE_SOURCE_DIR "/tests/cases/rogue/hard.in");
  Reader reader(input);
  std::vector<rogue::Problem> boards(reader.integer("cases", 1, 1000));
  for (rogue::Problem& board : boards) board = rogue::read_problem(reader);
  return boards;
}

/// Climbs from each start towards the problem that takes the most expansions.
template <class Problem>
Problem climb(const std::vector<Problem>& starts, int steps, auto mutate) {
  Random random(1);
  std::pair<std::int64_t, Problem> worst{-1, {}};
  for (Problem problem : starts) {
    std::int64_t work = solve(problem).stats.expanded;
    for (int step = 0; step < steps; ++step) {
      Problem changed = problem;
      for (int left = random.between(1, 3); left > 0; --left) mutate(changed, random);
      const std::int64_t changed_work = solve(changed).stats.expanded;
      if (changed_work >= work) std::tie(work, problem) = std::tie(changed_work, changed);
    }
    if (work > worst.first) worst = {work, problem};
  }
  return worst.second;
}

void mutate_board(rogue::Problem& board, Random& random) {
  rogue::Minion& taunt = board.taunts[random.between<std::size_t>(0, board.taunts.size() - 1)];
  rogue::Card& card = board.hand[random.between<std::size_t>(0, board.hand.size() - 1)];
  const bool has_deckhand = std::ranges::count(board.hand, rogue::Card::deckhand) > 0;
  const int part = random.between(0, 6);
  if (part == 0) board.health = random.between(1, 30);
  if (part == 1) board.enemy_health = random.between(1, 30);
  if (part == 2) taunt.attack = random.between(0, 12);
  if (part == 3 || part == 4) taunt.health = random.between(1, 12);
  if (part > 4) card = rogue::Card(random.between(has_deckhand ? 2 : 1, 7));
}

void mutate_deck(orbs::Problem& problem, Random& random) {
  if (random.between(0, 3) == 0) problem.attack = random.between(0, 30);
  problem.deck[random.between(0, 8)] = orbs::Card(random.between(1, 4));
}

std::vector<int> numbers(const auto& cards) {
  std::vector<int> all;
  all.reserve(cards.size());
  for (const auto card : cards) all.push_back(int(card));
  return all;
}

void report(const std::string& input, const auto& problem) {
  const auto stats = solve(problem).stats;
  const Measure result = measure([&] { return solve(problem).stats.states; });
  fmt::print("| {} | {} | {:.4f} | {:.1f} |\n", input, result.answer, result.seconds,
             double(stats.memory) / 1e6);
}

}  // namespace

void rogue_pruning() {
  const std::vector<rogue::Problem> boards = hard_boards();
  std::vector<Verdict> verdicts;
  verdicts.reserve(boards.size());
  for (const rogue::Problem& board : boards) verdicts.push_back(rogue::solve(board).verdict);
  const Measure pruned = race({[&] {
    return std::ranges::count_if(
        boards, [](const auto& board) { return rogue::solve(board).verdict == Verdict::win; });
  }})[0];
  const Measure unpruned = measure([&] {
    std::int64_t unfinished = 0;
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const Verdict verdict =
          find_win(rogue::Rules{}, rogue::Rules::start(boards[i]), {.max_states = 1'000'000})
              .verdict;
      if (verdict != Verdict::unknown && verdict != verdicts[i])
        throw std::runtime_error("pruning changed an answer");
      unfinished += verdict == Verdict::unknown ? 1 : 0;
    }
    return unfinished;
  });
  Table table("rogue, against the same rules memoized but unpruned");
  table.add(
      fmt::format("hard.in; the peer gave up on {} boards at a million states", unpruned.answer),
      pruned, unpruned);
  table.print();
}

void worst_inputs() {
  fmt::print("\n### The worst inputs found within the judges' limits\n");
  fmt::print("| input | states | seconds | MB |\n|---|--:|--:|--:|\n");
  const rogue::Problem board = climb(hard_boards(), 400, mutate_board);
  std::string taunts;
  for (const auto [attack, health] : board.taunts) taunts += fmt::format(" {}/{}", attack, health);
  report(fmt::format("rogue: health {} and {}, mana {}, cards {}, taunts{}", board.health,
                     board.enemy_health, board.mana, fmt::join(numbers(board.hand), " "), taunts),
         board);

  const orbs::Problem deck =
      climb(std::vector(20, orbs::Problem{std::vector(9, orbs::Card::frost)}), 1000, mutate_deck);
  report(fmt::format("orbs: attack {}, cards {}", deck.attack, fmt::join(numbers(deck.deck), " ")),
         deck);
  report("duel: any health past the period", duel::Problem{1'000'000, 1'000'000});
}

}  // namespace bench
