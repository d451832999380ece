// The storage under the searches, against the standard containers.

#include <bitset>
#include <cstring>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <variant>

#include <winline/detail/tables/key_set.hpp>
#include <winline/detail/tables/trail.hpp>
#include <winline/replay.hpp>
#include <winline/search/explore.hpp>
#include <winline/tools/compare.hpp>

#include "support/catch.hpp"

using namespace winline;
using detail::KeySet;
using detail::Meter;
using detail::no_id;
using detail::pack;
using detail::Store;
using Trail = detail::ByteTrail;

TEST_CASE("a key set tells new keys from old ones through every change of layout") {
  for (const int bits : {1, 14, 22, 32, 33, 37, 64}) {
    CAPTURE(bits);
    const std::uint64_t last = UINT64_MAX >> (64 - bits);
    Meter meter;
    KeySet<std::uint64_t> set(meter, last);
    std::set<std::uint64_t> twin;
    Random random(bits);
    // The slot value 0, and keys that differ only in their top bits, are the awkward ones.
    std::vector<std::uint64_t> pool = {0, last, 0xA5C396E1B487D2F0U & last};
    for (std::uint64_t high = 0; high < 32; ++high)
      pool.push_back((high << 32 | 0xB487D2F0U) & last);
    for (int single = 0; single < 20 * bits; ++single) {
      const std::uint64_t key = random.between<std::uint64_t>(0, 600) * 0x2545F4914F6CDD1DU & last;
      REQUIRE(set.insert(key) == twin.insert(key).second);
    }
    for (int batch = 0; batch < 700; ++batch) {
      std::vector<std::uint64_t> keys;
      std::vector<std::uint32_t> expected;
      for (int left = random.between(0, 600); left > 0; --left) {
        const std::uint64_t old =
            pool[random.between<std::size_t>(0, left % 50 == 0 ? 34 : pool.size() - 1)];
        const std::array choices{old, old ^ (last - last / 2),
                                 random.between<std::uint64_t>(0, last)};
        pool.push_back(choices[random.between(0, 2)]);
        if (twin.insert(pool.back()).second) expected.push_back(std::uint32_t(keys.size()));
        keys.push_back(pool.back());
      }
      std::vector<std::uint32_t> fresh(keys.size());
      fresh.resize(set.insert(keys.data(), keys.size(), fresh.data()));
      REQUIRE(fresh == expected);
    }
  }
}

TEST_CASE("a key set that was told no width follows keys that grow wider") {
  for (const std::vector<int>& widths : {std::vector{13, 14, 30, 34, 64}, {32, 33, 40}, {12, 50}}) {
    Meter meter;
    KeySet<std::uint64_t> set(meter, UINT64_MAX);
    std::set<std::uint64_t> twin;
    Random random(widths[0]);
    std::vector<std::uint64_t> keys;
    for (const int bits : widths) {
      for (int left = 12'000; left > 0; --left) {
        keys.push_back(random.between<std::uint64_t>(0, UINT64_MAX >> (64 - bits)));
        for (const std::uint64_t key : {keys.back(), keys[keys.size() / 3]}) {
          if (set.insert(key) != twin.insert(key).second) FAIL(key);
        }
      }
      // 8 bytes a slot would be more.
      if (bits == 32) CHECK(INT64_MAX - meter.room() < 8 * std::ssize(twin));
    }
  }
}

TEST_CASE("a store compares whole keys, even when hashes collide") {
  Meter meter;
  Store<std::uint64_t, int> store(meter);
  for (int key = 0; key < 60; ++key) store.add(key, 7, -key);
  for (int key = 0; key < 60; ++key) REQUIRE(store[store.find(key, 7)] == -key);
  CHECK(store.find(60, 7) == no_id);
}

TEST_CASE("a trail keeps numbers of any size") {
  Meter meter;
  Trail trail(meter);
  for (int state = 1; state <= 1000; ++state) trail.add(0, 100 * state);
  trail.add(900, 4'000'000'000);
  trail.add(1001, 31);
  CHECK(trail.moves_back_from(1002, 3) == std::vector<std::uint32_t>{31, 4'000'000'000, 90'000});
}

namespace {

struct Inner {
  char letter;
  std::int64_t number;
};

struct Everything {
  Limit tag{};
  Inner pair[2]{};  // NOLINT(*-avoid-c-arrays)
  std::array<bool, 3> flags{};
  std::vector<std::string> words{};
  std::vector<bool> switches{};
  std::bitset<70> bits{};
  std::tuple<int, std::pair<char, int>> parts{};
  std::optional<int> maybe{};
};

struct Stubborn {
  int value;
  bool operator==(const Stubborn& /*other*/) const { return true; }
};

}  // namespace

TEST_CASE("two states are the same exactly when their fields are") {
  std::vector<Everything> states(13);
  states[1].tag = Limit::stop;
  states[2].pair[1].letter = 1;
  states[3].flags[2] = true;
  states[4].words = {"a", "bc"};
  states[5].words = {"ab", "c"};
  states[6].words = {""};
  states[7].switches = {false};
  states[8].bits[69] = true;
  std::get<1>(states[9].parts).second = 1;
  states[10].maybe = 0;
  states[11].words = {std::string(200, 'x')};
  states[12].pair[0].number = 1;
  std::set<std::string> keys;
  for (const Everything& state : states) {
    keys.insert(pack(state));
    CHECK(pack(Everything(state)) == pack(state));
  }
  CHECK(keys.size() == states.size());
  CHECK(pack(Stubborn{1}) != pack(Stubborn{2}));
}

TEST_CASE("padding never counts") {
  Inner dirty{};
  std::memset(&dirty, 0xFF, sizeof dirty);
  dirty.letter = 'a';
  dirty.number = 5;
  CHECK(pack(dirty) == pack(Inner{'a', 5}));
}

namespace {

struct Unnamed {
  unsigned low : 8;
  unsigned : 3;
  unsigned high : 21;
};

class Point {
 public:
  Point(int x, int y) : x_(x), y_(y), cache_(++made) {}
  friend auto winline_fields(const Point& p) { return std::tie(p.x_, p.y_); }
  int cache() const { return cache_; }

 private:
  static inline int made = 0;
  int x_, y_, cache_;
};

struct RaisedPoint : Point {
  int z;
};

struct FirstDraft {
  Point place;
  std::set<int> keys{};
  std::multiset<int> coins{};
  std::map<std::string, Point> doors{};
  std::deque<char> queue{};
  std::variant<std::monostate, int, unsigned, Point> held{};
};

/// Its own field would go unseen if it passed for a set.
struct CountedSet : std::set<int> {
  int count;
};
static_assert(detail::kind_of<std::multimap<int, int>> == detail::Kind::collection);
static_assert(detail::kind_of<CountedSet> != detail::Kind::collection);

struct Branch {
  int leaves;
  std::vector<Branch> twigs{};
};

struct Gardener {
  using State = Branch;
  using Move = int;
  static void moves(const Branch& tree, auto&& play) { play(0, Branch{tree.leaves + 1, {tree}}); }
  static int key(const Branch& tree) { return tree.leaves; }
};

}  // namespace

TEST_CASE("unnamed bits never count") {
  const auto made = [](int junk) {
    std::array<Unnamed, 2> pair{};
    std::memset(pair.data(), junk, sizeof pair);
    for (Unnamed& one : pair) one.low = one.high = 5;
    return pair;
  };
  CHECK(pack(made(0)) == pack(made(-1)));
  CHECK(pack(std::vector{made(0)[0]}) == pack(std::vector{made(-1)[0]}));
}

TEST_CASE("containers, variants and classes that list their fields are compared by value") {
  std::vector<FirstDraft> states(11, {Point(0, 0)});
  states[1].place = Point(0, 1);
  states[2].keys = {1};
  states[3].coins = {1};
  states[4].coins = {1, 1};
  states[5].doors.emplace("a", Point(0, 0));
  states[6].doors.emplace("a", Point(1, 0));
  states[7].queue = {'a', 'b'};
  states[8].held = 0;
  states[9].held = 0U;
  states[10].held = Point(0, 0);
  std::set<std::string> keys;
  for (const FirstDraft& state : states) keys.insert(pack(state));
  CHECK(keys.size() == states.size());
  CHECK(Point(1, 2).cache() != Point(1, 2).cache());
  CHECK(pack(Point(1, 2)) == pack(Point(1, 2)));
  CHECK(detail::heap_bytes(states[4]) > detail::heap_bytes(states[3]));
  CHECK(!detail::Plain<RaisedPoint>);  // its base's list would leave out z
}

TEST_CASE("a state may be a tree") {
  CHECK(pack(Branch{1, {{2}, {3}}}) != pack(Branch{1, {{2, {{3}}}}}));
  CHECK(replay(Gardener{}, {0}, {{0, Branch{1, {{0}}}}}).legal);
  CHECK(!replay(Gardener{}, {0}, {{0, Branch{1}}}).legal);
}

TEST_CASE("a size that does not fit is a lack of memory") {
  Meter meter;
  CHECK_THROWS_AS(
      detail::Array<int>(meter).reserve(std::uint64_t{SIZE_MAX} / 4 + 1 - sizeof(void*) / 8),
      std::bad_alloc);
  CHECK_THROWS_AS(detail::BitSet(meter).reach(UINT64_MAX), std::bad_alloc);
}
