// guided_win: FreeCell has far too many states to search through, so a guess leads the way.

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include <winline/search/guided_win.hpp>

#include "support/freecell/layout.hpp"
#include "support/judge.hpp"

namespace {

using cards::Card;
constexpr Card no_card = 52, in_cell = 53, at_home = 54;
constexpr int rank_of(Card card) { return card / 4; }
constexpr int suit_of(Card card) { return card % 4; }
constexpr bool is_red(Card card) { return suit_of(card) == 1 || suit_of(card) == 2; }
constexpr bool fits_on(Card card, Card below) {
  return rank_of(card) + 1 == rank_of(below) && is_red(card) != is_red(below);
}

/// The places are 8 columns, 4 cells, and home.
constexpr int columns = 8, home = 12;
constexpr std::string_view place_names = "12345678abcdh";

struct FreeCell {
  struct State {
    std::array<Card, 52> below{};  ///< what each card lies on
    std::array<Card, 12> top{};
    std::array<std::uint8_t, 4> played{};  ///< how many of each suit are home
    int blockers = 0;                      ///< cards above one of a lower rank
    int misfits = 0;                       ///< cards on one that they could not be put on
  };
  /// Moves a card, after parking the `lifted` ones above it. Those that fit then go back on top of
  /// it, and the cards that are safe to play home go there.
  struct Move {
    int from, to;
    int lifted = 0;
  };

  static bool can_go_home(const State& s, Card card) {
    return card != no_card && rank_of(card) == s.played[suit_of(card)];
  }

  /// No card that could be put on it is still in play, but for an ace, which never needs that.
  static bool is_safe(const State& s, Card card) {
    const int others =
        is_red(card) ? std::min(s.played[0], s.played[3]) : std::min(s.played[1], s.played[2]);
    return rank_of(card) <= std::max(others, 1);
  }

  /// Adds a card's faults where it lies, or with a `sign` of -1 takes them away.
  static void count_faults(State& s, Card card, int sign) {
    Card lower = s.below[card];
    if (lower >= no_card) return;
    s.misfits += fits_on(card, lower) ? 0 : sign;
    while (lower != no_card && rank_of(lower) >= rank_of(card)) lower = s.below[lower];
    s.blockers += lower == no_card ? 0 : sign;
  }

  static void put(State& s, Card card, int place) {
    s.below[card] = place < columns ? s.top[place] : place < home ? in_cell : at_home;
    if (place == home) ++s.played[suit_of(card)];
    if (place != home) s.top[place] = card;
    count_faults(s, card, +1);
  }

  static void shift(State& s, Move move) {
    const Card card = s.top[move.from];
    count_faults(s, card, -1);
    s.top[move.from] = move.from < columns ? s.below[card] : no_card;
    put(s, card, move.to);
  }

  /// Plays the safe cards home, and tells each move.
  static void tidy(State& s, auto&& tell) {
    for (int place = 0; place < home; ++place) {
      if (!can_go_home(s, s.top[place]) || !is_safe(s, s.top[place])) continue;
      shift(s, {place, home});
      tell(Move{place, home});
      place = -1;
    }
  }

  /// The cells come first. They are alike, as are the columns, so no other empty one is tried.
  static int first_empty(const State& s, int last, int other_than = home) {
    while (last >= 0 && (s.top[last] != no_card || last == other_than)) --last;
    return last;
  }

  /// Tells each move of one card.
  static void perform(State& s, Move move, auto&& tell) {
    const auto step = [&](int from, int to) {
      shift(s, {from, to});
      tell(Move{from, to});
    };
    std::array<int, home> parked;  // NOLINT(*-member-init)
    int count = 0;
    for (; count < move.lifted; ++count)
      step(move.from, parked[count] = first_empty(s, home - 1, move.to));
    step(move.from, move.to);
    while (count > 0 && move.to < columns && fits_on(s.top[parked[count - 1]], s.top[move.to]))
      step(parked[--count], move.to);
    tidy(s, tell);
  }

  static void moves(const State& s, auto&& play) {
    const int spare = int(std::count(s.top.begin(), s.top.end(), no_card));
    const int empty = first_empty(s, home - 1);
    const int empty_column = first_empty(s, columns - 1);
    for (int from = 0; from < home; ++from) {
      Card card = s.top[from];
      for (int lifted = 0; card < no_card && lifted <= spare; ++lifted, card = s.below[card]) {
        const auto move_to = [&](int to) {
          State next = s;
          perform(next, {from, to, lifted}, [](Move /*step*/) {});
          play(Move{from, to, lifted}, next);
        };
        if (can_go_home(s, card)) move_to(home);
        for (int to = 0; to < columns; ++to) {
          if (s.top[to] != no_card && fits_on(card, s.top[to]) && to != from) move_to(to);
        }
        if (lifted > 0) continue;
        if (empty_column >= 0 && s.below[card] != no_card) move_to(empty_column);
        if (empty >= columns && from < columns) move_to(empty);
      }
    }
  }

  static int cards_left(const State& s) {
    return 52 - std::accumulate(s.played.begin(), s.played.end(), 0);
  }
  static bool won(const State& s) { return cards_left(s) == 0; }
  static auto key(const State& s) { return s.below; }  // the same for any order of the columns

  /// Two opinions, each a weighted count of what is still wrong.
  static std::array<int, 2> guess(const State& s) {
    const auto used = [&](int from, int end) {
      return end - from - int(std::count(s.top.begin() + from, s.top.begin() + end, no_card));
    };
    const std::array<int, 5> faults = {cards_left(s), s.blockers, s.misfits, used(columns, home),
                                       used(0, columns)};
    const auto weighed = [&](const std::array<int, 5>& weights) {
      return std::inner_product(faults.begin(), faults.end(), weights.begin(), 0);
    };
    return {weighed({6, 7, 0, 6, 2}), weighed({6, 9, 8, 5, 0})};
  }
};

/// The deal of that number in Microsoft's FreeCell.
FreeCell::State deal(std::uint32_t number) {
  std::array<Card, 52> deck{};
  std::iota(deck.begin(), deck.end(), Card{0});
  FreeCell::State s;
  s.top.fill(no_card);
  for (std::uint32_t dealt = 0; dealt < 52; ++dealt) {
    number = (214013 * number + 2531011) % (1U << 31);
    const Card card = std::exchange(deck[(number >> 16) % (52 - dealt)], deck[51 - dealt]);
    FreeCell::put(s, card, int(dealt % columns));
  }
  return s;
}

FreeCell::State read_start(winline::Reader& in) {
  cards::LayoutReader board(in);
  if (!board.sees_board()) {
    if (in.peek().find_first_not_of("+-0123456789") != std::string::npos)
      in.reject("a deal", "a number, or a board of cards such as AS, 7D and TH");
    return deal(in.integer("a deal", 1U, (1U << 31) - 1));
  }
  const cards::Layout layout = board.read();
  FreeCell::State s;
  s.top.fill(no_card);
  for (const Card card : layout.home) FreeCell::put(s, card, home);
  for (int cell = 0; cell < std::ssize(layout.cells); ++cell) {
    if (layout.cells[cell]) FreeCell::put(s, *layout.cells[cell], columns + cell);
  }
  for (int column = 0; column < std::ssize(layout.columns); ++column) {
    for (const Card card : layout.columns[column]) FreeCell::put(s, card, column);
  }
  return s;
}

std::string picture(const FreeCell::State& s) {
  std::string text;
  for (int place = 0; place < home; ++place) {
    std::string pile;
    for (Card card = s.top[place]; card < no_card; card = s.below[card])
      pile.insert(0, " " + cards::name_of(card));
    text += fmt::format("{}:{}{}", place_names[place], pile, place < columns ? "\n" : "  ");
  }
  return text + "\n\n";
}

constexpr auto help = R"(
A solution of a FreeCell deal, or IMPOSSIBLE. Each move takes one card from one place to another:
1 to 8 are the columns, a to d the cells, and h is home.

Input: the number of a deal in Microsoft's FreeCell, 1 to 2147483647, or a board as fc-solve and
PySol write it. That is a column a line, such as "4C TH AS", which ends with its free card. An empty
column is ":". Lines such as "Founds: H-5 C-A" and "FC: 3H - QC" may come first.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    FreeCell::State state = read_start(judge.reader());
    std::string moves;
    std::string pictures = judge.flags().explain ? picture(state) : "";
    const auto tell = [&](FreeCell::Move move) {
      moves += {' ', place_names[move.from], place_names[move.to]};
      if (judge.flags().explain) pictures += moves.substr(moves.size() - 2) + "\n" + picture(state);
    };
    FreeCell::tidy(state, tell);
    const auto result =
        judge.ask([&](auto& options) { return winline::guided_win(FreeCell{}, state, options); });
    for (const auto& step : result.line) FreeCell::perform(state, step.move, tell);
    fmt::print("{}\n{}", FreeCell::won(state) ? moves.erase(0, 1) : "IMPOSSIBLE", pictures);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "freecell", .text = help, .explain = true}, answer);
}
