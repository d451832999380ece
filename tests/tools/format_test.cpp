#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include <winline/io/format.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"

using namespace winline;

namespace {

struct Dial {
  struct State {
    int place;
  };
  enum class Move { turn, leap };
  static void moves(State s, auto&& play) { play(Move::turn, State{(s.place + 1) % 3}); }
  static int gain(State /*from*/, Move /*move*/, State /*to*/) { return 2; }
};

struct Safe : Dial {
  static bool won(State s) { return s.place == 2; }
};

enum Plain { first, second };

struct Coin {
  int cents;
};

struct Purse {
  std::vector<Coin> coins;
  std::optional<Dial::Move> last;
  std::pair<bool, std::string> note;
  std::bitset<3> seals;
};

}  // namespace

template <>
struct fmt::formatter<Coin> : fmt::formatter<int> {
  auto format(Coin coin, fmt::format_context& context) const {
    return fmt::format_to(context.out(), "{}c", coin.cents);
  }
};

TEST_CASE("a value without a formatter prints field by field") {
  CHECK(describe(Dial::Move::leap) == "leap");
  CHECK(describe(Dial::Move(40)) == "40");
  CHECK(describe(second) == "1");
  CHECK(describe(Purse{{{5}, {10}}, {}, {true, "hi"}, 5}) == "{[5c, 10c], none, {true, hi}, 101}");
}

TEST_CASE("each kind of result prints its answer and its line") {
  const std::string line = "1. turn -> {1}\n2. turn -> {2}";
  CHECK(fmt::format("{}", find_win(Safe{}, {0}).line) == line);
  CHECK(fmt::format("{}", find_win(Safe{}, {0})) == "win\n" + line);
  CHECK(fmt::format("{}", shortest_win(Safe{}, {0})) == "win, cost 2\n" + line);
  CHECK(fmt::format("{}", best_score(Safe{}, {0})) == "score 4\n" + line);
  CHECK(fmt::format("{}", count_wins(Safe{}, {0})) == "win, ways 1\n" + line);
  CHECK(fmt::format("{}", win_chance(Safe{}, {0})) == "win, chance 1\n" + line);
  CHECK(fmt::format("{}", who_wins(Safe{}, {0})) == "win at move 2\n" + line);
  CHECK(fmt::format("{}", replay(Safe{}, {0}, {})) == "legal, not won, cost 0, gain 0");
  CHECK(fmt::format("{}", explore(Safe{}, {0})) == "win, states by depth [1, 1, 1]");
  CHECK(fmt::format("{}", best_score(Dial{}, {0})) == "score infinity");
  CHECK(fmt::format("{}", find_loop(Dial{}, {0})) ==
        "win, gain 6\nthen for ever:\n" + line + "\n3. turn -> {0}");
  CHECK(fmt::format("{}", shortest_win(Safe{}, {0}, {.max_states = 2})) ==
        "unknown (state limit), cost 2 to infinity");
}

TEST_CASE("verdicts and statistics print") {
  CHECK(fmt::format("{:>7}|{}", Verdict::no_win, Outcome::draw) == " no win|draw");
  CHECK(fmt::format("{}", Stats{5, 4, 3, 3 << 19, 0.25}) ==
        "5 states, 4 expanded, depth 3, 1.5 MiB, 0.250 s");
}

namespace {

struct Priced : Result<Safe> {
  int cost = 3;
};

struct Take {
  using State = int;
  using Move = int;
  static void moves(int stones, auto&& play) {
    if (stones > 0) play(1, stones - 1);
  }
};

}  // namespace

TEST_CASE("a result prints by its type, whatever its members are called") {
  CHECK(fmt::to_string(Verdict::win) == "win");
  CHECK(fmt::to_string(Priced{find_win(Safe{}, {1})}) == "win\n1. turn -> {2}");
  CHECK(fmt::to_string(expected_cost(Safe{}, {1})) == "win, expected cost 1\n1. turn -> {2}");
  CHECK(fmt::to_string(all_shortest_wins(Safe{}, {1})) == "win, cost 1, ways 1\n1. turn -> {2}");
  CHECK(fmt::to_string(grundy_value(Take{}, 1)) == "win, nimber 1\n1. {0, 1} -> [0]");
  CHECK_CONTAINS(fmt::to_string(expected_gain(Dial{}, {0})), "gain infinity\n");
}

TEST_CASE("containers and variants print, and a char that is no text prints as a number") {
  struct Opaque {
    int number;
  };
  CHECK(describe(std::map<int, Opaque>{{1, {2}}}) == "{{1, {2}}}");
  CHECK(describe(std::set{1, 2}) == "{1, 2}");
  CHECK(describe(std::variant<int, Dial::Move>(Dial::Move::leap)) == "leap");
  CHECK(describe(char(-1)) == "-1");
  CHECK(describe(std::array{'a', char(-1)}) == "[97, -1]");
  CHECK(describe(std::string("é")) == "é");
}
