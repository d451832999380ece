// outcome_table: every position of a chess ending without pawns.
// The rules are in support/endgame/rules.hpp, and the index is beside them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <winline/search/outcome_table.hpp>

#include "support/endgame/game.hpp"
#include "support/endgame/notation.hpp"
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
void explain(const Endgame& game, const Table& table, const Endgame::State& start,
             bool colours_swapped = false) {
  for (int i = 0; i < game.men.count; ++i) {
    const int man = (i + (colours_swapped ? game.men.black_king : 0)) % game.men.count;
    fmt::print("{}{}", i > 0 ? " " : "", name_of(game, start, start.squares[man]));
  }
  fmt::print(":");
  for (const auto& [move, after] : table.line_from(start))
    fmt::print(" {}", name_of(game, after, move.to));
  fmt::print("\n");
}

constexpr auto help = R"(
Solves chess endings without pawns, castling or the fifty-move rule.

For an ending it prints White's longest mate in moves, or 0 if he never wins; then how many
positions he wins, draws and loses when he is to move; then the same for Black. Symmetric positions
count as one. For a position it prints "White mates in N", "Black mates in N" or "draw". N counts
the winner's moves, and is 0 at checkmate.

Input: a case a line. An ending is 2 to 7 men from K, Q, R, B and N: White's and then Black's, each
side starting with its king, as in KQKR or KQvKR. A position is FEN or EPD, as in
1k6/8/8/8/3K4/8/7R/8 w - - 0 1. Five men take up to 800 MiB, and each one more 64 times that.)";

/// Solves an ending once, and keeps its table for as long as the memory limit allows.
class Tables {
 public:
  explicit Tables(examples::Judge& judge) : judge_(judge) {}

  const Table& of(const std::string& name) {
    if (const auto kept = kept_.find(name); kept != kept_.end()) return kept->second;
    const Endgame game(name);
    // A kept table takes up to 2 bytes an index, and solving up to 4.
    if (2 * kept_indices_ + 4 * game.key_count() > judge_.flags().options.max_memory) {
      kept_.clear();
      kept_indices_ = 0;
    }
    kept_indices_ += game.key_count();
    const auto solve = [&](auto& options) { return winline::outcome_table(game, options); };
    return kept_.emplace(name, judge_.ask(solve)).first->second;
  }

 private:
  examples::Judge& judge_;
  std::map<std::string, Table> kept_;
  std::int64_t kept_indices_ = 0;
};

void answer_ending(examples::Judge& judge, Tables& tables, const std::string& name) {
  const Endgame game(name);
  const Table& table = tables.of(name);
  const Summary summary = sum_up(game, table);
  fmt::print("{}", (summary.longest + 1) / 2);
  for (const auto& [wins, draws, losses] : summary.counts)
    fmt::print(" {} {} {}", wins, draws, losses);
  fmt::print("\n");
  if (judge.flags().explain && summary.hardest) explain(game, table, *summary.hardest);
}

void answer_position(examples::Judge& judge, Tables& tables, const endgame::Position& position) {
  const Endgame game(position.ending);
  // A FEN does not show how large its table is, so say it rather than just reach the limit.
  if (game.men.count > 5 && game.key_count() > judge.flags().options.max_memory) {
    endgame::refuse(
        judge.reader(),
        fmt::format("{} men are too many for --max-memory: their table takes {} MiB or more",
                    game.men.count, game.key_count() >> 20));
  }
  const Table& table = tables.of(position.ending);
  const auto [outcome, distance] = *table.value(position.state);
  if (outcome == winline::Outcome::draw) {
    fmt::print("draw\n");
  } else {
    const bool white_wins = (outcome == winline::Outcome::win) != position.colours_swapped;
    fmt::print("{} mates in {}\n", white_wins ? "White" : "Black", (distance + 1) / 2);
  }
  if (judge.flags().explain) explain(game, table, position.state, position.colours_swapped);
}

void answer(examples::Judge& judge) {
  Tables tables(judge);
  winline::Reader& reader = judge.reader();
  judge.cases_until_end([&] {
    const std::string word = reader.at_end() ? "" : endgame::next_field(reader);
    if (word.find('/') == word.npos) {
      answer_ending(judge, tables, endgame::name_in(word, reader));
    } else {
      answer_position(judge, tables, endgame::read_position(word, reader));
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "endgame", .text = help, .explain = true, .threads = true}, answer);
}
