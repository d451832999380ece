// outcome_table: every position of a chess ending without pawns.
// The rules are in support/endgame/rules.hpp, and the index is beside them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include <winline/search/outcome_table.hpp>

#include "support/endgame/game.hpp"
#include "support/judge.hpp"

namespace {

using endgame::Endgame;
using Table = winline::OutcomeTable<Endgame>;

/// Of the positions that have all the men.
struct Summary {
  std::array<std::array<std::int64_t, 3>, 2> counts{};  ///< each mover's wins, draws and losses
  std::int64_t longest = 0;                             ///< in moves of both sides
  std::optional<Endgame::State> hardest;
};

Summary sum_up(const Endgame& game, const Table& table) {
  using winline::Outcome;
  Summary summary;
  for (std::int64_t index = 0; index < game.key_count(); ++index) {
    const std::optional<Endgame::State> s = game.state_at(index);
    if (!s || std::ranges::count(s->squares, endgame::captured) > 0) continue;
    const auto [outcome, distance] = *table.value(*s);
    const bool mover_wins = outcome == (s->mover == endgame::white ? Outcome::win : Outcome::loss);
    ++summary.counts[s->mover][mover_wins ? 0 : outcome == Outcome::draw ? 1 : 2];
    if (s->mover != endgame::white || !mover_wins || distance <= summary.longest) continue;
    summary.longest = distance;
    summary.hardest = s;
  }
  return summary;
}

std::string name_of(const Endgame& game, const Endgame::State& s, endgame::Square square) {
  return {endgame::letters[game.men.kinds[Endgame::man_on(s, square)]],
          char('a' + endgame::file_of(square)), char('1' + endgame::rank_of(square))};
}

/// Prints where the men stand, White's first, and then best play from there.
void explain(const Endgame& game, const Table& table, const Endgame::State& start) {
  for (int man = 0; man < game.men.count; ++man)
    fmt::print("{}{}", man > 0 ? " " : "", name_of(game, start, start.squares[man]));
  fmt::print(":");
  for (const auto& [move, after] : table.line_from(start))
    fmt::print(" {}", name_of(game, after, move.to));
  fmt::print("\n");
}

constexpr auto help = R"(
Solves a chess ending without pawns, castling or the fifty-move rule. Prints White's longest mate in
moves, or 0 if he never wins; then how many positions he wins, draws and loses when he is to move;
then the same for Black. Symmetric positions count as one.

Input: an ending a line, as 2 to 7 men from K, Q, R, B and N: White's and then Black's, each side
starting with its king, as in KQKR. Five men take up to 800 MiB, and each one more 64 times that.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const std::string name =
        judge.reader().word("an ending", endgame::letters, 2, endgame::most_men);
    if (name.front() != 'K' || std::ranges::count(name, 'K') != 2)
      judge.reader().reject("an ending", "White's king and men, and then Black's, as in KQKR");
    const Endgame game(name);
    const Table table =
        judge.ask([&](auto& options) { return winline::outcome_table(game, options); });
    const Summary summary = sum_up(game, table);
    fmt::print("{}", (summary.longest + 1) / 2);
    for (const auto& [wins, draws, losses] : summary.counts)
      fmt::print(" {} {} {}", wins, draws, losses);
    fmt::print("\n");
    if (judge.flags().explain && summary.hardest) explain(game, table, *summary.hardest);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "endgame", .text = help, .explain = true, .threads = true}, answer);
}
