#include <fstream>
#include <queue>

#include <winline/search/cheapest_win.hpp>
#include <winline/search/count_wins.hpp>
#include <winline/search/deepening_win.hpp>

#include "fifteen.hpp"
#include "harness.hpp"
#include "maps.hpp"
#include "puzzles.hpp"

namespace bench {
namespace {

/// English peg solitaire, eight bits a row, from and to the centre.
struct Pegs : WordPuzzle {
  static constexpr Word board = 0x1C1C7F7F7F1C1C, centre = Word{1} << 27;
  static constexpr std::int64_t states = 23'475'688, wins = 40'861'647'040'079'968;

  static void moves(Word pegs, auto&& play) {
    const Word holes = board & ~pegs;
    for (const int step : {1, 8}) {
      const Word ends = (pegs & holes >> 2 * step) | (holes & pegs >> 2 * step);
      for (Word left = ends & pegs >> step; left != 0; left &= left - 1) {
        play(0, pegs ^ (left & -left) * (1 | 1U << step | 1U << 2 * step));
      }
    }
  }

  static Word key(Word pegs) {
    const auto exchange = [](Word bits, Word mask, int distance) {
      const Word differ = (bits ^ bits >> distance) & mask;
      return bits ^ differ ^ differ << distance;
    };
    const auto flip = [](Word bits) { return __builtin_bswap64(bits) >> 8; };
    const auto transpose = [&](Word bits) {
      return exchange(exchange(exchange(bits, 0x00AA00AA00AA00AA, 7), 0x0000CCCC0000CCCC, 14),
                      0xF0F0F0F0, 28);
    };
    const Word a = transpose(pegs);
    const Word b = transpose(flip(pegs));
    const Word c = transpose(flip(a));
    const Word d = flip(c);
    return std::min({pegs, flip(pegs), a, flip(a), b, flip(b), c, d});
  }
};

std::int64_t count_by_recursion(auto& memo, Word pegs) {
  if (pegs == Pegs::centre) return 1;
  const Word key = Pegs::key(pegs);
  if (const auto found = memo.find(key); found != memo.end()) return found->second;
  std::int64_t wins = 0;
  Pegs::moves(pegs, [&](int /*move*/, Word next) { wins += count_by_recursion(memo, next); });
  return memo[key] = wins;
}

template <template <class, class> class Map>
std::int64_t count_with() {
  Map<Word, std::int64_t> memo;
  return count_by_recursion(memo, Pegs::board ^ Pegs::centre);
}

/// Moving a larger disc or tile costs more.
template <class Puzzle>
struct Weighted : Puzzle {
  static int cost(Word /*from*/, int move, Word /*to*/) { return 1 + move; }
};

/// A grid of 2048 by 2048 cells, which cost 1 to 256 to enter.
struct Terrain : WordPuzzle {
  static constexpr auto name = "terrain";
  static constexpr Word start = 0, side = 2048;
  static void moves(Word cell, auto&& play) {
    if (cell % side > 0) play(0, cell - 1);
    if (cell % side < side - 1) play(1, cell + 1);
    if (cell >= side) play(2, cell - side);
    if (cell < side * (side - 1)) play(3, cell + side);
  }
  static int cost(Word /*from*/, int /*move*/, Word to) {
    return 1 + int(to * to * 0x9E3779B97F4A7C15U >> 56);
  }
};

template <template <class, class> class Map, class G>
std::int64_t dijkstra(const G& game) {
  using Link = std::pair<std::int64_t, Word>;  // a cost, and a state or its parent
  const auto dearer = [](const Link& a, const Link& b) { return a.first > b.first; };
  Map<Word, Link> best{{G::start, {0, G::start}}};
  std::priority_queue<Link, std::vector<Link>, decltype(dearer)> queue;
  for (queue.emplace(0, G::start); !game.won(queue.top().second);) {
    const Link open = queue.top();
    queue.pop();
    if (best.find(open.second)->second.first < open.first) continue;
    game.moves(open.second, [&](int move, Word next) {
      const Link link{open.first + game.cost(open.second, move, next), open.second};
      const auto [entry, is_new] = best.try_emplace(next, link);
      if (!is_new && entry->second.first <= link.first) return;
      entry->second = link;
      queue.emplace(link.first, next);
    });
  }
  return queue.top().first;
}

/// IDA* as it is written by hand: recursive, in place, and never undoing the last move.
class HandFifteen {
 public:
  int solve(const std::array<std::int8_t, 16>& tiles) {
    tiles_ = tiles;
    int distance = 0;
    for (int cell = 0; cell < 16; ++cell) distance += steps[tiles[cell]][cell];
    int limit = distance;
    while (!search(int(std::ranges::find(tiles, 0) - tiles.begin()), -1, distance, limit))
      limit += 2;
    return limit;
  }

 private:
  bool search(int blank, int previous, int distance, int left) {
    const auto slide = [&](int cell) {
      if (cell == previous) return false;
      const std::int8_t tile = tiles_[cell];
      const int next = distance + steps[tile][blank] - steps[tile][cell];
      if (next >= left) return false;
      tiles_[blank] = tile;
      const bool found = search(cell, blank, next, left - 1);
      tiles_[cell] = tile;
      return found;
    };
    return distance == 0 || (blank >= 4 && slide(blank - 4)) ||
           (blank % 4 > 0 && slide(blank - 1)) || (blank % 4 < 3 && slide(blank + 1)) ||
           (blank < 12 && slide(blank + 4));
  }

  std::array<std::int8_t, 16> tiles_{};
};

}  // namespace

void depth_first() {
  const Work ours = [] {
    return winline::count_wins(Pegs{{Pegs::centre}}, Pegs::board ^ Pegs::centre).count;
  };
  const auto results = race({ours, count_with<Boost>, count_with<Abseil>}, Pegs::wins);
  Table table("count_wins, against recursion over the faster of Boost and Abseil");
  table.add("peg solitaire", results[0], faster(results[1], results[2]), Pegs::states);
  table.print();
}

void least_cost() {
  Table table("cheapest_win, against std::priority_queue and the faster of Boost and Abseil");
  const auto add = [&]<class G>(G game, Word goal) {
    game.target = goal;
    const auto results =
        race({[&] { return winline::cheapest_win(game, G::start).cost; },
              [&] { return dijkstra<Boost>(game); }, [&] { return dijkstra<Abseil>(game); }});
    const std::int64_t states =
        measure([&] { return winline::cheapest_win(game, G::start).stats.states; }).answer;
    table.add(fmt::format("{}, {} states", G::name, states), results[0],
              faster(results[1], results[2]), double(states));
  };
  add(Weighted<Tiles>{}, 0x0123456789);
  add(Weighted<Hanoi<11>>{}, Hanoi<11>::states - 1);
  add(Terrain{}, Terrain::side * Terrain::side - 1);
  table.print();
}

void deepening() {
  const auto folder = cases_of("fifteen");
  if (!folder) return;
  const auto solving_all = [&](auto solve) -> Work {
    return [=] {
      std::ifstream input(*folder / "easy.in");
      std::array<std::int8_t, 16> tiles{};
      std::int64_t total = 0;
      for (int tile = 0, read = 0; input >> tile;) {
        tiles[read % 16] = std::int8_t(tile);
        if (++read % 16 == 0) total += solve(tiles);
      }
      return total;
    };
  };
  const auto results =
      race({solving_all([](const auto& tiles) { return Fifteen::solve(tiles); }),
            solving_all([](const auto& tiles) { return HandFifteen().solve(tiles); })});
  Table table("deepening_win, against a hand-written IDA* with the same bound");
  table.add("fifteen/easy", results[0], results[1]);
  table.print();
}

}  // namespace bench
