#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

int main() {
  std::unordered_map<long long, std::pair<long long, char>> parents{{1, {}}};
  std::queue<long long> queue({1});
  for (; queue.front() != 100; queue.pop()) {
    const auto play = [&](char move, long long next) {
      if (parents.try_emplace(next, queue.front(), move).second) queue.push(next);
    };
    play('+', queue.front() + 1);
    play('*', queue.front() * 2);
  }
  std::string line;
  for (long long number = 100; number != 1; number = parents[number].first) {
    line.insert(line.begin(), parents[number].second);
  }
  std::cout << line;
}
