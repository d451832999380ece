#pragma once

// The games of the files in tests/cases/saved. Those must open for ever, so their rules must stay
// as they are.

#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include <winline/io/saved.hpp>
#include <winline/winline.hpp>

#include "graphs.hpp"

namespace saved {

inline constexpr auto rules = "frozen 1";

inline graphs::Graph fixed_graph(bool acyclic) {
  graphs::Graph graph(14);
  for (int i = 0; i < 11; ++i) {
    graph[i].mover = graphs::Mover(i * i % 7 % 3);
    graph[i].edges = {{i + 1, i % 3, 2 - i % 5, 0.25}, {i + 3, 2, i % 4 - 2, 0.75}};
  }
  if (!acyclic) graph[5].edges[0].to = 2;
  graph[11].won = graph[12].lost = graph[13].won = true;
  return graph;
}

struct Indexed : graphs::Versus {
  int key_count() const { return int(graph->size()); }
};

struct Fleeting : graphs::Gamble {
  static bool passing(int node) { return node % 3 != 0; }
};

struct Kayles {
  using State = int;
  using Move = int;
  static void moves(int pins, auto&& play) {
    for (int down = 1; down <= 2; ++down) {
      for (int left = 0; left + down <= pins; ++left) play(down, left, pins - down - left);
    }
  }
};

struct Ring {
  using State = unsigned long;
  using Move = int;
  static constexpr auto undo = winline::Undo::by_moves;
  State size = 12;

  void moves(State s, auto&& play) const {
    play(1, (s + 1) % size);
    play(-1, (s + size - 1) % size);
  }
  static int cost(State /*from*/, Move /*move*/, State /*to*/) { return 60; }
  static State goal() { return 2; }
  State key_count() const { return size + 2; }
};

/// Whatever has another width, sign, order or padding on another target.
struct Mixed {
  enum Suit { clubs, hearts };
  enum class Letter : char {};
  struct Full {
    std::uint16_t low : 5, high : 11;
    std::uint8_t pair[2];  // NOLINT(*-c-arrays)
    std::int32_t minus : 7, rest : 25;
  };
  struct Sparse {
    unsigned few : 3;
    bool flag : 1;
  };
  struct Nothing {};

  std::uint8_t step;
  long signed_word;
  std::size_t size;
  char letter;
  wchar_t wide_letter;
  std::int64_t least;
  std::uint64_t most;
  std::pair<Suit, Letter> card;
  std::array<Full, 2> full;
  Sparse sparse;
  std::bitset<70> cells;
  std::tuple<bool, std::int16_t, Nothing> tuple;

  static Mixed at(int step) {
    Mixed s{std::uint8_t(step),
            -100'000L * step,
            4'000'000'000U,
            '\xE9',
            L'\x20AC',
            INT64_MIN + step,
            UINT64_MAX,
            {Suit(step % 2), Letter('\xF0')},
            {Full{17, 2000, {200, 3}, -60, -1}, Full{}},
            {5, true},
            0x8000'0001U,
            {true, -300, {}}};
    s.full[1].high = std::uint16_t(step) & 7U;
    s.cells.set(std::size_t(69 - step));
    return s;
  }
};

/// Whatever differs in length from state to state.
struct Varied {
  struct Tree {  // NOLINT(misc-no-recursion)
    long label;
    std::vector<Tree> branches;
  };
  class Point {
   public:
    explicit Point(long x) : x_(x) {}
    friend auto winline_fields(const Point& p) { return std::make_tuple(p.x_); }

   private:
    long x_;
  };

  int step;
  std::string text;
  std::vector<bool> flags;
  std::deque<long> queue;
  std::map<int, std::set<short>> groups;
  std::optional<Point> point;
  std::variant<std::monostate, long, std::string> choice;
  Tree tree;

  static Varied at(int step) {
    Varied s{step,
             std::string(step == 1 ? 130 : 2, '\xE9'),
             {true, false},
             {-1, step},
             {{-step, {3, -4}}},
             {},
             {},
             {1, {{2, {{step, {}}}}, {3, {}}}}};
    if (step % 2 == 1) s.point = Point(-step);
    if (step == 1) s.choice = -7L;
    if (step == 2) s.choice = "two";
    return s;
  }
};

template <class Key>
struct Stairs {
  using State = Key;
  using Move = int;
  static void moves(const Key& s, auto&& play) {
    for (int up = 1; up <= 2 && s.step + up <= 3; ++up) play(up, Key::at(s.step + up));
  }
  static bool won(const Key& s) { return s.step == 3; }
};

/// The other tables work their best moves out from their values.
template <class Scale>
constexpr bool saves_moves = true;
template <>
inline constexpr bool saves_moves<winline::CostScale> = false;
template <>
inline constexpr bool saves_moves<winline::NimberScale> = false;
template <class Number>
constexpr bool saves_moves<winline::WaysScale<Number>> = false;

/// How to make one table, and to ask it what it knows.
template <class Kind, class G, class Start = typename G::State>
struct Case {
  using Table = Kind;
  std::string name;
  G game;
  Start start;
  std::vector<typename G::State> states;

  Table solve() const {
    if constexpr (std::same_as<Start, winline::FromGoal>) {
      return winline::distance_table_from_goal(game);
    } else if constexpr (std::constructible_from<Table, G>) {
      Table solver(game);
      solver.solve(start);
      return solver;
    } else if constexpr (std::same_as<Table, winline::Atlas<G>>) {
      return winline::explore_distances(game, start);
    } else {
      return winline::distance_table(game, start);
    }
  }

  Table read(winline::TableReader& file) const { return file.read<Table>(name, game, start); }

  /// Each state's value and best move, with no new search.
  std::string account(Table& table, int digits = 9) const {
    std::ostringstream out;
    out.precision(digits);
    out << name << ":";
    for (const auto& state : states) {
      out << " ";
      if constexpr (requires { table.min_cost(state); }) {
        out << table.min_cost(state);
      } else {
        print(out, table.value(state));
      }
      // A MinimaxSolver searches for its move.
      if constexpr (
          saves_moves<typename Table::Scale> && requires { table.best_move(state); } &&
          !requires { table.evaluate(state); }) {
        if (const auto step = table.best_move(state)) out << ">" << step->move;
      }
    }
    if constexpr (requires { table.states(); }) {
      out << ", " << table.line.size() << " moves, states";
      for (const auto& held : table.states()) {
        for (std::size_t i = 0; i < states.size(); ++i) {
          if (winline::detail::pack(held) == winline::detail::pack(states[i])) out << " " << i;
        }
      }
    }
    return out.str() + "\n";
  }

 private:
  template <class Value>
  static void print(std::ostream& out, const std::optional<Value>& value) {
    if (!value) {
      out << "?";
    } else if constexpr (std::same_as<Value, winline::Verdict>) {
      out << (*value == winline::Verdict::win ? "win" : "no");
    } else if constexpr (std::same_as<Value, winline::Ending>) {
      out << "wld?"[int(value->outcome)] << value->distance;
    } else if constexpr (requires { value->amount; }) {
      out << (value->amount == winline::Amount::finite ? value->count : 0)
          << std::array{"", "many", "endless"}[std::size_t(value->amount)];
    } else {
      out << *value;
    }
  }
};

inline std::vector<int> nodes_of(const graphs::Graph& graph) {
  std::vector<int> nodes(graph.size());
  for (int i = 0; i < std::ssize(nodes); ++i) nodes[i] = i;
  return nodes;
}

template <template <class...> class Table, class G>
Case<Table<G>, G> on_graph(const std::string& name, const G& game) {
  return {name, game, 0, nodes_of(*game.graph)};
}

/// Calls `use(case)` for a table of each layout that a graph can fill.
void each_graph_case(const graphs::Graph& graph, auto use) {
  using namespace winline;
  const graphs::Gamble gamble{{{&graph}}};
  const graphs::Versus& versus = gamble;
  const graphs::Solo& solo = gamble;
  use(on_graph<WinSolver>("win", gamble));
  use(on_graph<ScoreSolver>("score", Indexed{versus}));
  use(on_graph<OutcomeSolver>("outcome", versus));
  use(on_graph<CountSolver>("count", solo));
  use(on_graph<ChanceSolver>("chance", Fleeting{gamble}));
  use(on_graph<DistanceTable>("distances", solo));
}

template <class Key>
Case<winline::Atlas<Stairs<Key>>, Stairs<Key>> stairs(const std::string& name) {
  return {name, {}, Key::at(0), {Key::at(0), Key::at(1), Key::at(2), Key::at(3), Key::at(4)}};
}

/// Calls `use(case)` for each table whose keys lie otherwise in another target's memory.
void each_key_case(auto use) {
  using namespace winline;
  use(Case<DistanceTable<Ring>, Ring, FromGoal>{"ring", {}, from_goal, {0, 2, 7, 8, 13}});
  use(stairs<Mixed>("mixed keys"));
  use(stairs<Varied>("varied keys"));
}

/// A level with every kind of data member that is read, and some that are not.
struct Settings {
  Mixed mixed = Mixed::at(1);
  Varied varied = Varied::at(1);
  std::tuple<float, double, long double> reals{0.5F, -0.0, 0.25L};
  std::set<char> letters{'a', '\xE9'};
  const void* unread = nullptr;
  mutable int calls = 0;
};
struct Furnished : Stairs<Mixed>, Settings {};

struct Tolled : Ring {
  char toll = '\xE9';
};

/// Calls `use(case)` for each table of the file of format 2.
void each_member_case(auto use) {
  using namespace winline;
  use(Case<Atlas<Furnished>, Furnished>{
      "furnished", {}, Mixed::at(0), {Mixed::at(0), Mixed::at(2)}});
  use(Case<DistanceTable<Tolled>, Tolled, FromGoal>{"tolled", {}, from_goal, {0, 2, 7}});
}

/// Calls `use(case)` for each table of the file of format 1.
void each_case(auto use) {
  using namespace winline;
  static const graphs::Graph cyclic = fixed_graph(false);
  static const graphs::Graph acyclic = fixed_graph(true);
  each_graph_case(cyclic, use);
  use(Case<MinimaxSolver<Indexed>, Indexed>{"minimax", {{{&acyclic}}}, 2, {2}});
  use(Case<GrundySolver<Kayles>, Kayles>{"grundy", {}, 9, nodes_of(cyclic)});
  each_key_case(use);
}

struct Ratio {
  explicit Ratio(long a, long b = 1) : top(a), bottom(b) {}
  bool operator==(const Ratio&) const = default;
  friend auto winline_fields(const Ratio& r) { return std::tie(r.top, r.bottom); }
  long top, bottom;
};

struct Printed {
  explicit Printed(int number) : value(number) {}
  bool operator==(const Printed&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Printed& p) { return out << p.value; }
  friend std::istream& operator>>(std::istream& in, Printed& p) { return in >> p.value; }
  int value;
};

/// A number's type and bytes in a file, and whether those give it back.
template <class Number>
std::string spelling(const Number& number) {
  using namespace winline::detail;
  std::string bytes;
  Encoder out([&](std::string_view block) { bytes += block; });
  SavedNumber<Number>::write(out, number);
  out.finish();
  std::istringstream file(bytes);
  Decoder in(file, "", {0, bytes.size()});
  const Number back = SavedNumber<Number>::read(in, Meter());
  std::ostringstream line;
  line << SavedNumber<Number>::name() << (back == number ? " =" : " is not") << std::hex;
  for (const char byte : bytes) line << " " << int{std::uint8_t(byte)};
  return line.str() + "\n";
}

inline std::string spellings() {
  return spelling(0.1F) + spelling(-0.1) + spelling(-0x1.23456789ABCDEp-1000L) + spelling(0.0L) +
         spelling(HUGE_VALL) + spelling(std::int16_t{-300}) + spelling(UINT64_MAX) +
         spelling(Ratio(-1, 300)) + spelling(Printed(-42));
}

/// A file with a sound header around any bytes.
inline std::string file_of(const std::string& sections, const std::string& directory) {
  using namespace winline::detail;
  Encoder sum;
  for (const char byte : directory) sum.byte(std::uint8_t(byte));
  Section section = sum.finish();
  section.offset = archive_header_size + sections.size();
  return archive_header(section) + sections + directory;
}

/// A file with sound checksums around any bytes as its one table.
inline std::string file_with(const std::string& name, const std::string& table) {
  using namespace winline::detail;
  std::string directory;
  Encoder sum;
  for (const char byte : table) sum.byte(std::uint8_t(byte));
  Encoder out([&](std::string_view bytes) { directory += bytes; });
  out.text(rules);
  out.natural(1);
  out.text(name);
  out.natural(archive_header_size);
  out.natural(table.size());
  out.fixed(sum.finish().checksum);
  out.natural(0);
  out.finish();
  return file_of(table, directory);
}

inline std::string bytes_of_table(const std::filesystem::path& path, const std::string& name) {
  winline::detail::ArchiveReader archive;
  archive.open(path, {});
  std::string bytes;
  for (auto in = archive.section(archive.entry(name)); in.bytes_left() > 0;)
    bytes += char(in.byte());
  return bytes;
}

}  // namespace saved
