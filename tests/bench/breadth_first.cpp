#include <winline/search/shortest_win.hpp>
#include <winline/search/threads.hpp>

#include "harness.hpp"
#include "maps.hpp"
#include "puzzles.hpp"
#include "struct_puzzles.hpp"

namespace bench {
namespace {

/// Keeps two layers and each state's parent; for a struct, only the move, which could be undone.
template <template <class, class> class Map, class G>
std::int64_t map_search(const G& game = {}) {
  using State = typename G::State;
  constexpr bool keeps_parent = std::is_integral_v<State>;
  Map<State, std::conditional_t<keeps_parent, State, int>> seen;
  seen.try_emplace(G::start);
  for (std::vector<State> layer{G::start}, next; !layer.empty(); layer.swap(next), next.clear()) {
    for (const State& state : layer) {
      if (game.won(state)) return -1;
      game.moves(state, [&](int move, const State& to) {
        const auto way_back = std::get<keeps_parent>(std::tie(move, state));
        if (seen.try_emplace(to, way_back).second) next.push_back(to);
      });
    }
  }
  return std::ssize(seen);
}

/// One bit a state, and no way to tell the path.
template <class G>
std::int64_t bit_array_search(const G& game = {}) {
  std::vector<Word> seen(G::indices / 64 + 1);
  std::vector<Word> layer;
  std::vector<Word> next;
  const auto arrive = [&](int /*move*/, Word state) {
    const Word index = G::index(state);
    if ((seen[index / 64] >> index % 64 & 1) != 0) return;
    seen[index / 64] |= Word{1} << index % 64;
    next.push_back(state);
  };
  std::int64_t states = 0;
  for (arrive(0, G::start); !next.empty(); states += std::ssize(layer)) {
    layer.swap(next);
    next.clear();
    for (const Word state : layer) {
      if (game.won(state)) return -1;
      game.moves(state, arrive);
    }
  }
  return states;
}

template <class G>
Work ours(int threads = 1) {
  return
      [threads] { return winline::shortest_win(G{}, G::start, {.threads = threads}).stats.states; };
}

template <class... Puzzle>
void for_each_of(auto use) {
  (use(Puzzle{}), ...);
}

/// A knight's way from one corner to the other, which is the last of the 64 squares to be found.
struct Knight : WordPuzzle {
  static void moves(Word square, auto&& play) {
    for (Word left = knight_targets[square]; left != 0; left &= left - 1)
      play(0, Word(std::countr_zero(left)));
  }
};

std::size_t map_path(const Knight& game, Word start) {
  Boost<Word, Word> parents{{start, start}};
  std::vector<Word> queue{start};
  for (std::size_t i = 0; !game.won(queue[i]); ++i) {
    Knight::moves(queue[i], [&, from = queue[i]](int /*move*/, Word to) {
      if (parents.try_emplace(to, from).second) queue.push_back(to);
    });
  }
  std::vector<Word> path;
  for (Word square = game.target; square != start; square = parents[square]) path.push_back(square);
  return path.size();
}

}  // namespace

void integer_states() {
  Table plain("Breadth-first, nothing declared, against Boost");
  Table declared("Breadth-first, state_bits declared, against Boost");
  Table threaded("Breadth-first, state_bits declared, two threads, against Boost");
  for_each_of<Cube, Hanoi<12>, AlikeTiles, Pancakes, Knights>([&]<class G>(G /*game*/) {
    const auto results = race({[] { return map_search<Boost, G>(); }, ours<G>(),
                               ours<WithBits<G>>(), ours<WithBits<G>>(2)},
                              G::states);
    plain.add(G::name, results[1], results[0], G::states);
    declared.add(G::name, results[2], results[0], G::states);
    threaded.add(G::name, results[3], results[0], G::states);
  });
  plain.print();
  declared.print();
  threaded.print();
}

void indexed_states() {
  Table table("Breadth-first, perfect index, against a hand-written bit array");
  for_each_of<Cube, Hanoi<12>, Tiles>([&]<class G>(G /*game*/) {
    const auto results =
        race({ours<WithIndex<G>>(), [] { return bit_array_search<G>(); }}, G::states);
    table.add(G::name, results[0], results[1], G::states);
  });
  table.print();
}

void struct_states() {
  Table table("Breadth-first, plain structs, against the faster of Boost and Abseil");
  for_each_of<StructTiles, StructHanoi, StructCube>([&]<class G>(G /*game*/) {
    const auto results = race(
        {ours<G>(), [] { return map_search<Boost, G>(); }, [] { return map_search<Abseil, G>(); }},
        G::states);
    table.add(G::name, results[0], faster(results[1], results[2]), G::states);
  });
  table.print();
}

void tiny_searches() {
  const auto million = [](auto path_length) -> Work {
    return [=] {
      constexpr std::array<Word, 4> corners = {0, 7, 56, 63};
      std::int64_t moves = 0;
      for (int i = 0; i < 1'000'000; ++i)
        moves += path_length(Knight{{63 - corners[i % 4]}}, corners[i % 4]);
      return moves;
    };
  };
  const auto line_length = [](const Knight& game, Word start) {
    return winline::shortest_win(game, start).line.size();
  };
  const auto results = race({million(line_length), million(map_path)}, 6'000'000);
  Table table("A million searches of 64 states, against a fresh Boost map each");
  table.add("knight", results[0], results[1]);
  table.print();
}

void scale() {
  fmt::print("\n### Scale: hanoi, state_bits declared, one run each\n");
  fmt::print("| discs | states | seconds | ns a state | bytes a state |\n|--:|--:|--:|--:|--:|\n");
  for_each_of<Hanoi<12>, Hanoi<13>, Hanoi<14>, Hanoi<15>>([]<class G>(G /*game*/) {
    const Measure result = measure(ours<WithBits<G>>());
    if (result.answer != G::states) throw std::runtime_error("hanoi lost states");
    fmt::print("| {} | {} | {:.2f} | {:.1f} | {:.2f} |\n", G::bits / 2, G::states, result.seconds,
               1e9 * result.seconds / G::states, result.bytes / G::states);
  });
}

}  // namespace bench
