// Which data members of a game are read, and what their digests depend on.

#include <any>
#include <atomic>
#include <bitset>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <winline/io/detail/members/digest.hpp>
#include <winline/search/distance_table.hpp>

#include "support/catch.hpp"

// NOLINTBEGIN(*-c-arrays, *-member-init, misc-no-recursion)
namespace members_tests {

using winline::detail::member_digests;

/// A letter for each member: whether it is read.
std::string read_in(const auto& game) {
  std::string letters;
  for (const auto& digest : member_digests(game)) letters += digest ? 'y' : '-';
  return letters;
}

std::string difference(const auto& ours, const auto& theirs) {
  return winline::detail::difference(member_digests(ours), member_digests(theirs)).value_or("");
}

template <class T>
struct Holder {
  int before;
  T held;
  int after;
};

template <class T>
bool tells(const T& one, const T& other) {
  return difference(Holder<T>{1, one, 2}, Holder<T>{1, one, 2}).empty() &&
         difference(Holder<T>{1, one, 2}, Holder<T>{1, other, 2}) ==
             "the game's data member 2 differs";
}

template <class T>
bool skips(T held) {
  return read_in(Holder<T>{1, std::move(held), 2}) == "y-y";
}

struct Level {
  int exit = 0;
  using State = int;
  using Move = int;
  static void moves(int /*state*/, auto&& /*play*/) {}
  bool won(int state) const { return state == exit; }
};

class Opaque {
 public:
  explicit Opaque(int secret) : secret_(secret) {}
  int secret() const { return secret_; }

 private:
  int secret_;
};

struct Listed : Opaque {
  explicit Listed(int secret) : Opaque(secret) {}
  friend auto winline_fields(const Listed& listed) { return std::tuple(listed.secret(), 0.5); }
};

struct Tree {
  std::vector<Tree> branches;
};

template <class G>
struct Derived : G {};

TEST_CASE("a change to any readable member is seen") {
  enum class Suit : char { clubs, hearts };
  using Rows = std::vector<std::string>;
  CHECK(tells(Suit::clubs, Suit::hearts));
  CHECK(tells(1.0, 1 + 1e-15));
  CHECK(tells(1e-30F, 2e-30F));
  CHECK(tells(1.0L, 2.0L));
  CHECK(tells(std::int64_t{1} << 40, std::int64_t{1} << 41));
  CHECK(tells(Rows{"a", "bc"}, Rows{"ab", "c"}));
  CHECK(tells(Rows{"a", "b"}, Rows{"b", "a"}));
  CHECK(tells(Rows{""}, Rows{"", ""}));
  CHECK(tells(std::vector{true, false}, std::vector{false, true}));
  CHECK(tells(std::list{1, 2}, std::list{2, 1}));
  CHECK(tells(std::array{0.5, 0.25}, std::array{0.25, 0.5}));
  CHECK(tells(std::bitset<70>(1) << 69, std::bitset<70>()));
  CHECK(tells<std::map<int, int>>({{1, 2}, {3, 4}}, {{1, 4}, {3, 2}}));
  CHECK(tells<std::unordered_map<int, double>>({{1, 2}}, {{1, 3}}));
  CHECK(tells<std::optional<int>>(0, {}));
  CHECK(tells<std::variant<int, long, Opaque>>(0, 0L));
  CHECK(tells(std::pair(Opaque(1), 1), std::pair(Opaque(1), 2)));
  CHECK(tells(Level{1}, Level{2}));
  CHECK(tells(Listed(1), Listed(2)));
  CHECK(tells(Tree{{Tree{}, Tree{}}}, Tree{{Tree{{Tree{}, Tree{}}}}}));

  struct Many {
    int a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y;
    std::string z;
  };
  Many many{};
  many.z = "last";
  CHECK(tells(Many{}, many));

  struct Packed {
    int cells[30][2];
    unsigned few : 3;
  };
  CHECK(tells(Packed{{{1, 2}}, 5}, Packed{{{1, 3}}, 5}));
  CHECK(tells(Packed{{}, 5}, Packed{{}, 4}));
}

TEST_CASE("what cannot be read is skipped, and its neighbours are not") {
  int number = 0;
  CHECK(skips(&number));
  CHECK(skips(std::make_unique<int>()));
  CHECK(skips(std::string_view("view")));
  CHECK(skips(std::span<int, 1>(&number, 1)));
  CHECK(skips(std::function<int()>()));
  CHECK(skips([&number] { return number; }));
  CHECK(skips(std::any(1)));
  CHECK(skips(Opaque(1)));
  CHECK(skips(std::ref(number)));
  CHECK(skips(winline::Stats{}));
  CHECK(skips(winline::distance_table(Level{}, 0)));
  CHECK(skips(std::vector<winline::DistanceTable<Level>>(2)));
  CHECK(read_in(Opaque(1)).empty());

  struct Cached {
    std::any first;
    mutable int calls = 0;
    mutable unsigned few : 3 = 0;
    mutable std::map<int, int> cache{};
    mutable std::atomic<int> count = 0;
    int exit = 0;
  };
  CHECK(read_in(Cached{}) == "-----y");
  CHECK(difference(Cached{.first = 1, .calls = 7, .exit = 3}, Level{3}).empty());

  struct Unknown;
  struct Referring {
    int& counter;
    const Level& level;
    const Referring& self;
    const Unknown* unknown;
  };
  const Level level;
  const Referring referring{number, level, referring, nullptr};
  CHECK(read_in(referring) == "-y--");

  struct Either {
    union {
      int whole;
      float real;
    };
  };
  CHECK(skips(Either{}));
}

TEST_CASE("the members of bases are read") {
  CHECK(member_digests(Derived<Derived<Level>>{{{5}}}) == member_digests(Level{5}));
  CHECK(member_digests(Derived<Listed>{Listed(5)}) == member_digests(Listed(5)));
  CHECK(read_in(Derived<Opaque>{Opaque(5)}).empty());

  struct Rules {};
  struct OnRules : Rules {
    Rules again;
    std::string map;
    mutable int calls;
  };
  CHECK(read_in(OnRules{}) == "-y-");

  struct Numbers : Level, Rules {
    bool hard;
    double odds;
  };
  CHECK(read_in(Derived<Numbers>{}) == "yyy");
  CHECK(difference(Numbers{{1}, {}, true, 0.5}, Numbers{{1}, {}, true, 0.25}) ==
        "the game's data member 3 differs");
  CHECK(difference(Numbers{}, Level{}) == "the game's data member 2 is new");
  CHECK(difference(Level{}, Numbers{}) == "the game had more data members");

  struct Counting : Level {
    mutable int calls;
  };
  struct Named : Level, Tree {
    Opaque names;
  };
  struct Flagged : Level {
    unsigned few : 3;
  };
  CHECK(member_digests(Counting{{5}, 1}) == member_digests(Level{5}));
  CHECK(member_digests(Flagged{{5}, 1}) == member_digests(Level{5}));
  CHECK(read_in(Named{{}, {}, Opaque(1)}) == "yy");
}

TEST_CASE("a digest holds nothing that a target decides") {
  CHECK(difference(Holder<char>{1, '\xE9', 2}, Holder<unsigned char>{1, 0xE9, 2}).empty());
  CHECK(difference(Holder<short>{1, -3, 2}, Holder<long long>{1, -3, 2}).empty());
  CHECK(difference(Holder<float>{1, -0.0F, 2}, Holder<long double>{1, 0, 2}).empty());
  CHECK(difference(Holder<std::set<int>>{1, {1, 2}, 2},
                   Holder<std::set<int, std::greater<>>>{1, {1, 2}, 2})
            .empty());
}

}  // namespace members_tests
// NOLINTEND(*-c-arrays, *-member-init, misc-no-recursion)
