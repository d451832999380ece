// Two threads against one.

#include <fstream>
#include <sstream>

#include "examples.hpp"
#include "fifteen.hpp"
#include "harness.hpp"
#include "merge.hpp"
#include "struct_puzzles.hpp"

namespace fifteen {
#include "../../examples/fifteen.cpp"
}

namespace bench {
namespace {

/// Two copies of the work at once show how much of a second core the machine really gives.
void race_threads(Table& table, Table& ceiling, const std::string& name,
                  const std::function<std::int64_t(int)>& work) {
  const Work twice = [&] {
    if (fork() == 0) _exit(work(1) == 0 ? 1 : 0);
    const std::int64_t answer = work(1);
    wait(nullptr);
    return answer;
  };
  auto results = race({[&] { return work(2); }, [&] { return work(1); }, twice});
  table.add(name, results[0], results[1]);
  results[2].seconds /= 2;
  ceiling.add(name, results[2], results[1]);
}

struct FiveTiles : fifteen::FewTiles {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto name = "five tiles of the fifteen puzzle";
};

struct PancakesToSort : WithBits<Pancakes> {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto undo = winline::Undo::by_moves;
  static Word goal() { return start; }
};

struct HanoiToStack : WithBits<Hanoi<12>> {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto undo = winline::Undo::by_moves;
  static Word goal() { return start; }
};

std::vector<std::string> first_lines(const std::filesystem::path& path, std::size_t count) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; lines.size() < count && std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace

void shared_memo() {
  Table table("expected_gain, two threads against one");
  Table ceiling("Two separate searches at once, against one after the other");
  race_threads(table, ceiling, "2048 on 3 by 3, up to a tile of 256", [](int threads) {
    return std::llround(1e6 * winline::expected_gain(Merge{8}, {}, {.threads = threads}).gain);
  });
  table.print();
  ceiling.print();
}

void two_threads() {
  Table ceiling("Two separate searches at once, against one after the other");
  const auto breadth_first = [&]<class... G>(const std::string& kind, G... games) {
    Table table("shortest_win on " + kind + ", two threads against one");
    (race_threads(
         table, ceiling, G::name,
         [&](int threads) {
           return winline::shortest_win(games, G::start, {.threads = threads}).stats.states;
         }),
     ...);
    table.print();
  };
  breadth_first("sparse keys", Cube{}, AlikeTiles{}, Pancakes{}, Knights{});
  breadth_first("structs", StructTiles{}, StructHanoi{}, StructCube{});
  breadth_first("dense keys", Hanoi<12>{});

  Table tables("distance_table_from_goal, two threads against one");
  const auto add_table = [&]<class G>(G game) {
    race_threads(tables, ceiling, G::name, [&](int threads) {
      return winline::distance_table_from_goal(game, {.threads = threads}).stats.states;
    });
  };
  add_table(FiveTiles{{0, 5}});
  add_table(PancakesToSort{});
  add_table(HanoiToStack{});
  tables.print();

  if (const auto folder = cases_of("fifteen")) {
    Table table("deepening_win, two threads against one");
    int number = 0;
    for (const std::string& line : first_lines(*folder / "korf100.in", 6)) {
      std::istringstream words(line);
      std::array<std::int8_t, 16> tiles{};
      for (int cell = 0, tile = 0; cell < 16 && words >> tile; ++cell)
        tiles[cell] = std::int8_t(tile);
      race_threads(table, ceiling, fmt::format("Korf's {}", ++number),
                   [&](int threads) { return Fifteen::solve(tiles, threads); });
    }
    table.print();
  }

  Table table("minimax on Connect Four, two threads against one");
  for (const std::string game : {"44443265", "12345671", "44534133", "71625344", "45362714"}) {
    examples::ConnectFour::State start;
    for (const char column : game) start = examples::ConnectFour::after(start, column - '0');
    race_threads(table, ceiling, game, [&](int threads) {
      return 100 + winline::minimax(examples::ConnectFour{}, start, {.threads = threads}).score;
    });
  }
  table.print();
  ceiling.print();
}

}  // namespace bench
