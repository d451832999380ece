#include <cstdlib>

#include <winline/winline.hpp>

#include "harness.hpp"
#include "puzzles.hpp"
#include "struct_puzzles.hpp"

namespace bench {
namespace {

struct HeapHanoi {
  using State = std::vector<Word>;
  using Move = int;
  static void moves(const State& s, auto&& play) {
    Hanoi<20>::moves(s[0], [&](int move, Word next) { play(move, State{next, 0, 0}); });
  }
  static bool won(const State& s) { return s.empty(); }
};

}  // namespace

void memory_limit() {
  using namespace winline;
  using Large = Hanoi<20>;
  fmt::print(
      "\n### The real peak, as a share of max_memory\n| search | 64 MB | 200 MB | 500 MB "
      "|\n|---|--:|--:|--:|\n");
  const auto row = [](const char* name, auto search, int threads = 1) {
    fmt::print("| {} |", name);
    for (const std::int64_t limit : {64'000'000, 200'000'000, 500'000'000}) {
      const Measure result = measure([&] {
        return search(Options{.max_memory = limit, .threads = threads}).limit == Limit::memory;
      });
      if (result.answer == 0) throw std::runtime_error("a search ended before its limit");
      fmt::print(" {:.2f} |", result.bytes / double(limit));
    }
    fmt::print("\n");
  };
  row("shortest_win", [](const Options& options) { return shortest_win(Large{}, 0, options); });
  row(
      "shortest_win, state_bits, two threads",
      [](const Options& options) { return shortest_win(WithBits<Large>{}, 0, options); }, 2);
  row("shortest_win, vectors",
      [](const Options& options) { return shortest_win(HeapHanoi{}, {0}, options); });
  row("find_win", [](const Options& options) { return find_win(Large{}, 0, options); });
  row("cheapest_win", [](const Options& options) { return cheapest_win(Large{}, 0, options); });
  row("explore_distances",
      [](const Options& options) { return explore_distances(Large{}, 0, options); });
}

void compile_time() {
  const auto compile = [](const char* file) -> Work {
    return [file] {
      const std::string command = fmt::format(
          "'{0}' -std=c++20 -O2 -I '{1}/include' '{1}/tests/bench/minimal/{2}.cpp' -o '{3}/{2}'",
          WINLINE_COMPILER, WINLINE_SOURCE_DIR, file, WINLINE_BINARY_DIR);
      return std::system(command.c_str()) == 0;
    };
  };
  const auto results = race({compile("with_winline"), compile("with_map")}, 1);
  Table table(
      "Compiling a minimal program at -O2, against the same search over std::unordered_map");
  table.add("shortest_win", results[0], results[1]);
  table.print();
}

}  // namespace bench
