// A libFuzzer target: the first byte picks a game, and the rest is its input.

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include <winline/games/duel/narration.hpp>
#include <winline/games/orbs/narration.hpp>
#include <winline/games/rogue/narration.hpp>
#include <winline/replay.hpp>

namespace {

using namespace winline;

Options small() { return {.max_states = 2000}; }

void require(bool holds) {
  if (!holds) std::abort();
}

void play_rogue(Reader& reader) {
  const rogue::Problem problem = rogue::read_problem(reader);
  const auto result = rogue::solve(problem, small());
  require(replay(rogue::Rules{}, rogue::Rules::start(problem), result.line).won ==
          (result.verdict == Verdict::win));
  const auto unpruned = find_win(rogue::Rules{}, rogue::Rules::start(problem), small());
  require(unpruned.limit != Limit::none || result.limit != Limit::none ||
          unpruned.verdict == result.verdict);
  rogue::explain(problem, small());
}

void play_orbs(Reader& reader) {
  const orbs::Problem problem = orbs::read_problem(reader);
  const auto result = orbs::solve(problem, small());
  const Replay round =
      replay(orbs::Rules{problem.attack}, orbs::Rules::start(problem), result.line, result.loop);
  require((round.legal && round.gain > 0) == (result.verdict == Verdict::win));
  orbs::explain(problem, small());
}

void play_duel(Reader& reader) {
  const duel::Problem problem = duel::read_problem(reader);
  const duel::Solution solution = duel::solve(problem);
  if (problem.health < 1000) {
    const Replay fight = replay(duel::Rules{}, {problem.health, problem.foe_health},
                                duel::expand(problem, solution));
    require(fight.legal && fight.won == (solution.verdict == Verdict::win));
  }
  duel::explain(problem);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  std::istringstream input(std::string(data + 1, data + size));
  Reader reader(input);
  try {
    (data[0] == 'r' ? play_rogue : data[0] == 'o' ? play_orbs : play_duel)(reader);
    reader.expect_end();
  } catch (const InputError& error) {
    require(std::string(error.what()).starts_with("line "));
  }
  return 0;
}
