// contest SEARCH SIDE CASES [map]: crosses a square, with winline or by hand.

#include <algorithm>
#include <cstdint>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>

#include <winline/search/best_score.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/shortest_win.hpp>

using Cell = std::uint64_t;

struct Square {
  using State = Cell;
  using Move = int;
  Cell side;
  bool backwards;

  void moves(Cell cell, auto&& play) const {
    if (cell % 65536 + 1 < side) play(0, cell + 1);
    if (cell / 65536 + 1 < side) play(1, cell + 65536);
    if (backwards && cell % 65536 > 0) play(2, cell - 1);
    if (backwards && cell >= 65536) play(3, cell - 65536);
  }
  bool won(Cell cell) const { return cell == (side - 1) * 65537; }
  static int cost(Cell /*from*/, int /*move*/, Cell to) {
    return int(to * 0x9E3779B97F4A7C15U >> 60);
  }
  static int gain(Cell from, int move, Cell to) { return cost(from, move, to); }
};

using Parents = std::unordered_map<Cell, std::pair<std::int64_t, Cell>>;

std::int64_t steps_back(Parents& parents, Cell cell) {
  std::vector<Cell> line;
  for (; cell != 0; cell = parents[cell].second) line.push_back(cell);
  return std::ssize(line);
}

std::int64_t shortest_by_hand(const Square& game) {
  Parents parents{{0, {}}};
  std::queue<Cell> queue({0});
  for (; !game.won(queue.front()); queue.pop()) {
    game.moves(queue.front(), [&](int /*move*/, Cell next) {
      if (parents.try_emplace(next, 0, queue.front()).second) queue.push(next);
    });
  }
  return steps_back(parents, queue.front());
}

std::int64_t cheapest_by_hand(const Square& game) {
  Parents parents{{0, {}}};
  std::priority_queue<std::pair<std::int64_t, Cell>> queue;
  for (queue.emplace(0, 0); !game.won(queue.top().second);) {
    const std::int64_t spent = -queue.top().first;
    const Cell cell = queue.top().second;
    queue.pop();
    if (parents[cell].first < spent) continue;
    game.moves(cell, [&](int move, Cell next) {
      const std::pair link(spent + Square::cost(cell, move, next), cell);
      const auto [entry, is_new] = parents.try_emplace(next, link);
      if (!is_new && entry->second.first <= link.first) return;
      entry->second = link;
      queue.emplace(-link.first, next);
    });
  }
  return steps_back(parents, queue.top().second);
}

std::int64_t score_by_hand(const Square& game, Parents& memo, Cell cell) {
  if (const auto found = memo.find(cell); found != memo.end()) return found->second.first;
  std::pair<std::int64_t, Cell> best;
  game.moves(cell, [&](int move, Cell next) {
    best = std::max(best, {Square::gain(cell, move, next) + score_by_hand(game, memo, next), next});
  });
  return (memo[cell] = best).first;
}

std::int64_t answer(const std::string& search, Cell side, bool by_hand) {
  const Square game{side, search != "score"};
  if (search == "shortest")
    return by_hand ? shortest_by_hand(game) : std::ssize(winline::shortest_win(game, 0).line);
  if (search == "cheapest")
    return by_hand ? cheapest_by_hand(game) : std::ssize(winline::cheapest_win(game, 0).line);
  Parents memo;
  return by_hand ? score_by_hand(game, memo, 0) : winline::best_score(game, 0).score;
}

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const Cell side = std::stoull(words.at(2));
  for (int left = std::stoi(words.at(3)); left > 0; --left) {
    if (answer(words[1], side, argc > 4) < std::int64_t(side)) return 1;
  }
}
