// Games too large to enumerate. Each contender runs once, as some take minutes.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include <winline/search/shortest_win.hpp>
#include <winline/search/two_way_win.hpp>
#include <winline/tools/compare.hpp>

#include "harness.hpp"
#include "puzzles.hpp"

namespace bench {
namespace {

const std::filesystem::path programs = WINLINE_BINARY_DIR;

std::vector<std::string> words_in(const std::filesystem::path& path) {
  std::ifstream file(path);
  return {std::istream_iterator<std::string>(file), {}};
}

std::vector<std::string> last_output() { return words_in(programs / "output"); }

/// The answer is the exit status.
Measure command(const std::string& line) {
  const std::string whole = fmt::format("cd '{}' && ({}) >output", programs.string(), line);
  return measure([&] {
    const int status = std::system(whole.c_str());
    return WEXITSTATUS(status);
  });
}

Measure checked(const std::string& program, std::filesystem::path input) {
  const Measure result = command(fmt::format("./{} '{}'", program, input.string()));
  if (result.answer != 0 || last_output() != words_in(input.replace_extension(".ans")))
    throw std::runtime_error(fmt::format("{} does not give {}", program, input.string()));
  return result;
}

struct SolvableCube : Cube {
  static constexpr auto undo = winline::Undo::by_moves;
  static bool won(Word cube) { return cube == start; }
  static Word goal() { return start; }
};

/// Runs `sokoban --any` on each level of a collection alone, and prints how many it solves in time.
void solve_each(const std::filesystem::path& collection, int seconds) {
  std::vector<std::string> levels(1);
  std::ifstream file(collection);
  for (std::string line; std::getline(file, line);) {
    const bool is_row = line.find('#') != std::string::npos &&
                        line.find_first_not_of("#@+$*. \r") == std::string::npos;
    if (is_row) levels.back() += line + "\n";
    if (!is_row && !levels.back().empty()) levels.emplace_back();
  }
  std::erase(levels, "");
  std::string solved;
  int count = 0;
  double slowest = 0;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::ofstream(programs / "level") << levels[level];
    const Measure run =
        command(fmt::format("./sokoban --any --max-time {} level 2>/dev/null", seconds));
    if (run.answer != 0 || run.seconds > seconds || last_output().at(0) == "IMPOSSIBLE") continue;
    solved += fmt::format(" {}", level + 1);
    slowest = std::max(slowest, run.seconds);
    ++count;
  }
  fmt::print("\n{}: {} of {} within {} s each, the slowest in {:.1f} s\n",
             collection.filename().string(), count, levels.size(), seconds, slowest);
  if (count < std::ssize(levels)) fmt::print("Solved:{}\n", solved);
}

}  // namespace

void cubes() {
  winline::Random random(1);
  std::vector<Word> scrambled(100, Cube::start);
  for (Word& cube : scrambled) {
    for (int turns = 0; turns < 100; ++turns) {
      const int chosen = random.between(0, 8);
      Cube::moves(cube, [&](int move, Word next) { cube = move == chosen ? next : cube; });
    }
  }
  const auto solve_all = [&](auto search) {
    return measure([&] {
      std::int64_t moves = 0;
      for (const Word cube : scrambled) moves += search(cube).cost;
      return moves;
    });
  };
  const Measure two =
      solve_all([](Word cube) { return winline::two_way_win(SolvableCube{}, cube); });
  const Measure one =
      solve_all([](Word cube) { return winline::shortest_win(SolvableCube{}, cube); });
  if (two.answer != one.answer) throw std::runtime_error("the two searches disagree");
  Table table("two_way_win, against shortest_win");
  table.add("100 random 2x2x2 cubes", two, one);
  table.print();
}

void freecell() {
  const Measure ours = command("seq 32000 | ./freecell");
  const std::vector<std::string> moves = last_output();
  const auto impossible = std::ranges::count(moves, "IMPOSSIBLE");
  const Measure peer = command("freecell-solver-range-parallel-solve 1 32000 32000 -l lg");
  if (ours.answer != 0 || peer.answer != 0) throw std::runtime_error("a FreeCell solver failed");
  Table table("guided_win (the freecell example), against fc-solve");
  table.add("deals 1 to 32,000", ours, peer);
  table.print();
  fmt::print("\n{} impossible; {:.1f} moves a solution\n", impossible,
             double(std::ssize(moves) - impossible) / double(32'000 - impossible));
}

void connect_four() {
  const auto folder = cases_of("connect_four");
  if (!folder) return;
  for (const std::string set : {"middle-medium", "begin-easy"}) {
    fmt::print("\nThe connect_four example on {}: {:.2f} s\n", set,
               checked("connect_four", *folder / (set + ".in")).seconds);
  }
}

void korf() {
  const auto folder = cases_of("fifteen");
  if (!folder) return;
  fmt::print("\nThe fifteen example on Korf's 100, with building its tables: {:.1f} s\n",
             checked("fifteen", *folder / "korf100.in").seconds);
}

void microban() {
  const auto folder = cases_of("sokoban");
  if (!folder) return;
  fmt::print("\nThe fewest pushes for microban.in: {:.1f} s\n",
             checked("sokoban", *folder / "microban.in").seconds);
  solve_each(*folder / "microban.in", 10);
  solve_each(*folder / "microban-hard.sok", 10);
}

void xsokoban() {
  if (const auto folder = cases_of("sokoban")) solve_each(*folder / "xsokoban.sok", 30);
}

}  // namespace bench
