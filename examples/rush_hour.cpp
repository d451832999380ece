// shortest_win and explore on one set of rules: how hard is a Rush Hour board, and how large?

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include <winline/io/html.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/tools/level_report.hpp>

#include "support/judge.hpp"

namespace {

struct RushHour {
  struct Piece {
    char name;
    int length, stride;  ///< its cells are 1 apart in a row and 6 apart in a column
  };
  std::string floor;            ///< the board without its pieces
  std::vector<Piece> pieces{};  ///< A comes first

  using State = std::array<std::int8_t, 18>;  ///< each piece's first cell
  struct Move {
    char piece;
    int distance;  ///< right or down
  };

  void moves(const State& s, auto&& play) const {
    const std::string board = draw(s);
    for (int i = 0; i < std::ssize(pieces); ++i) {
      const Piece piece = pieces[i];
      const int place = piece.stride == 1 ? s[i] % 6 : s[i] / 6;
      const auto slide = [&](int distance, int leading_cell) {
        const int reach = distance + leading_cell;
        if (place + reach < 0 || place + reach > 5 || board[s[i] + reach * piece.stride] != 'o')
          return false;
        State next = s;
        next[i] = std::int8_t(s[i] + distance * piece.stride);
        play(Move{piece.name, distance}, next);
        return true;
      };
      for (int distance = -1; slide(distance, 0);) --distance;
      for (int distance = 1; slide(distance, piece.length - 1);) ++distance;
    }
  }

  bool won(const State& s) const { return s[0] % 6 + pieces[0].length == 6; }

  std::string draw(const State& s) const {
    std::string board = floor;
    for (int i = 0; i < std::ssize(pieces); ++i) {
      for (int j = 0; j < pieces[i].length; ++j)
        board[s[i] + j * pieces[i].stride] = pieces[i].name;
    }
    return board;
  }

  winline::Grid picture(const State& s) const {
    const std::string board = draw(s);
    winline::Grid grid(6);
    for (int cell = 0; cell < 36; ++cell) {
      const char sign = board[cell];
      const unsigned colour = sign > 'A' ? 1 + (sign - 'B') % 7 : 0;  // only A is red
      winline::Tile shown{{sign}, sign == 'x' ? winline::Look::wall : winline::Look::bar, colour};
      if (sign == 'o') shown = {"."};
      shown.goal = cell == s[0] / 6 * 6 + 5;
      grid[cell / 6].push_back(shown);
    }
    return grid;
  }

  std::string move_name(const State& /*from*/, Move move) const {
    const bool in_row = std::ranges::find(pieces, move.piece, &Piece::name)->stride == 1;
    const auto ways = in_row ? std::array{"left", "right"} : std::array{"up", "down"};
    return fmt::format("{} {} {}", move.piece, ways[move.distance > 0], std::abs(move.distance));
  }
};

/// The 36 cells come as one word, as six rows, or one by one as --explain prints them.
std::string read_cells(winline::Reader& in) {
  const auto width = in.at_end() ? 0 : int(in.peek().size());
  if (width != 1 && width != 6 && width != 36)
    in.reject("a board", "36 cells, as one word or as six rows of six");
  std::string board;
  while (board.size() < 36)
    board += in.word(width == 6   ? "a row"
                     : width == 1 ? "a cell"
                                  : "a board",
                     "o.xABCDEFGHIJKLMNOPQRSTUVWXYZ", width, width);
  std::ranges::replace(board, '.', 'o');
  return board;
}

/// The database has the fewest moves before each board, and the number of positions after it.
void skip_number(winline::Reader& in) {
  const std::string word = in.peek();
  const bool is_number = !word.empty() && word.find_first_not_of("0123456789") == word.npos;
  if (is_number && word.size() < 10) in.skip();
}

std::pair<RushHour, RushHour::State> read_board(winline::Reader& in) {
  if (!in.at_end()) skip_number(in);
  const std::string board = read_cells(in);
  RushHour game{board};
  RushHour::State start{};
  for (char name = 'A'; name <= 'Z'; ++name) {
    const auto length = int(std::ranges::count(board, name));
    if (length == 0 && name != 'A') continue;
    const auto first = int(board.find(name));
    const int stride = length > 1 && board[first + 1] == name ? 1 : 6;
    bool straight = length > 1 && (stride == 1 ? first % 6 : first / 6) + length <= 6;
    for (int j = 0; straight && j < length; ++j) straight = board[first + j * stride] == name;
    if (!straight || (name == 'A' && stride != 1))
      in.reject("a board", "of straight pieces 2 or more long, with A in a row");
    start[game.pieces.size()] = std::int8_t(first);
    game.pieces.push_back({name, length, stride});
    std::ranges::replace(game.floor, name, 'o');
  }
  skip_number(in);
  return {game, start};
}

void show(const std::string& title, std::string board) {
  std::ranges::replace(board, 'o', '.');
  fmt::print("{}\n", title);
  for (int row = 0; row < 6; ++row)
    fmt::print("  {}\n", fmt::join(board.substr(6UL * row, 6), " "));
}

constexpr auto help = R"(
The fewest moves that bring A to the right edge (or IMPOSSIBLE), and the reachable positions.

Input: boards of 36 cells, each on one line or as six rows. o or . is empty, x a wall, and a capital
part of a piece. Numbers before and after a board, as in Michael Fogleman's database, are ignored.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const auto [game, start] = read_board(judge.reader());
    const auto best =
        judge.ask([&](auto& options) { return winline::shortest_win(game, start, options); });
    const auto all =
        judge.ask([&](auto& options) { return winline::explore(game, start, options); });
    fmt::print("{} {}\n", all.wins > 0 ? fmt::to_string(best.cost) : "IMPOSSIBLE",
               all.stats.states);
    if (judge.flags().explain) {
      show("Start", game.draw(start));
      for (const auto& [move, state] : best.line)
        show(fmt::format("{}{:+}", move.piece, move.distance), game.draw(state));
    }
    judge.report([&](auto& options) { return winline::level_report(game, start, options); },
                 [&](auto& file, auto& report, auto& options) {
                   winline::write_html(file, game, start, report,
                                       {.title = "Rush Hour", .limits = options});
                 });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "rush_hour", .text = help, .explain = true, .html = true, .report = true}, answer);
}
