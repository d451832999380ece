// What every search promises: honest limits, no recursion, and good manners.

#include <functional>
#include <map>
#include <string>

#include <pthread.h>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/scaled.hpp"

using namespace winline;

namespace {

/// A corridor with a win at its end, and `width` moves from each place.
struct Corridor {
  using State = std::int64_t;
  using Move = int;
  std::int64_t length;
  std::int64_t width = 1;
  std::int64_t cursed = -1;
  std::exception_ptr curse = nullptr;

  void moves(std::int64_t place, auto&& play) const {
    if (place == cursed) std::rethrow_exception(curse);
    for (std::int64_t step = 1; step <= width; ++step) play(int(step), place + step);
  }
  bool won(std::int64_t place) const { return place >= length; }
  static constexpr auto undo = Undo::by_moves_back;
  void moves_back(std::int64_t place, auto&& play) const {
    if (place == cursed) std::rethrow_exception(curse);
    for (std::int64_t step = 1; step <= width && step <= place; ++step)
      play(int(step), place - step);
  }
  std::int64_t goal() const { return length; }
  static int gain(std::int64_t /*from*/, int /*move*/, std::int64_t /*to*/) { return 0; }
  std::int64_t min_cost(std::int64_t place) const { return (length - place) / width; }
};

using Search = std::function<BasicResult<Corridor>(const Corridor&, const Options&)>;

auto distance_table_back(const Corridor& game, std::int64_t /*start*/, const Options& options) {
  return distance_table_from_goal(game, options);
}

auto minimax_solver(const Corridor& game, std::int64_t start, const Options& options) {
  return MinimaxSolver(game).solve(start, options);
}

#define SEARCH(name)                                                                  \
  {#name, [](const Corridor& game, const Options& options) -> BasicResult<Corridor> { \
     return name(game, 0, options);                                                   \
   }}

const std::map<std::string, Search>& searches() {
  static const std::map<std::string, Search> all = {
      SEARCH(find_win),       SEARCH(shortest_win),        SEARCH(cheapest_win),
      SEARCH(deepening_win),  SEARCH(best_score),          SEARCH(minimax),
      SEARCH(find_loop),      SEARCH(count_wins),          SEARCH(who_wins),
      SEARCH(win_chance),     SEARCH(expected_gain),       SEARCH(count_shortest_wins),
      SEARCH(explore),        SEARCH(explore_distances),   SEARCH(expected_cost),
      SEARCH(guided_win),     SEARCH(anytime_win),         SEARCH(two_way_win),
      SEARCH(distance_table), SEARCH(distance_table_back), SEARCH(minimax_solver),
      SEARCH(prove_win),      SEARCH(richest_win)};
  return all;
}

Corridor endless() { return {std::int64_t{1} << 60, 2}; }

/// Has the name of one of the library's own helpers, and must not be taken for it.
[[maybe_unused]] bool is_lost(const Corridor& /*game*/, const std::int64_t& /*place*/) {
  return true;
}

/// Its state cannot be compared, and its key hides which side of 0 it is on.
struct Tightrope {
  struct State {
    double place;
  };
  using Move = int;
  static void moves(State s, auto&& play) {
    for (const int step : {1, -1}) play(step, State{s.place + step});
  }
  static int key(State s) { return int(s.place * s.place); }
  static bool won(State s) { return key(s) == 4; }
};

void on_small_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, 1 << 20) == 0);
  const auto run = [](void* job) -> void* {
    (*static_cast<std::function<void()>*>(job))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace

TEST_CASE("a limit leaves a search unfinished, with the reason") {
  const std::atomic<bool> stop = true;
  for (const auto& [name, search] : searches()) {
    INFO(name);
    const auto few_states = search(endless(), {.max_states = 1000});
    CHECK(!few_states.finished());
    CHECK(few_states.limit == Limit::states);
    CHECK(few_states.stats.states <= 1001);

    for (const std::int64_t bytes : {0, 3000, 300'000, 9'000'000}) {
      const auto little_memory = search(endless(), {.max_memory = bytes});
      CHECK(little_memory.limit == Limit::memory);
      CHECK(little_memory.stats.memory <= bytes);
    }
    CHECK(search(endless(), {.max_time = std::chrono::milliseconds(5)}).limit == Limit::time);
    CHECK(search(endless(), {.max_time = std::chrono::seconds(-1)}).limit == Limit::time);
    CHECK(search(endless(), {.stop = &stop}).limit == Limit::stop);
    CHECK_THROWS_AS(search(endless(), {.max_states = -1}), std::invalid_argument);
    CHECK_THROWS_AS(search(endless(), {.threads = 0}), std::invalid_argument);
  }
}

TEST_CASE("a state with endless moves meets every limit") {
  const Corridor game{infinity, infinity};
  for (const auto& [name, search] : searches()) {
    INFO(name);
    CHECK(search(game, {.max_time = std::chrono::milliseconds(2)}).limit == Limit::time);
    CHECK(search(game, {.max_memory = 100'000}).limit == Limit::memory);
    CHECK(search(game, {.max_states = 10}).limit == Limit::states);
  }
}

/// Its wins lie at every step of a long way, so a stopped search has a long line to offer.
struct Orchard {
  using State = int;
  using Move = int;
  std::atomic<bool>* stop;
  int* calls_after_stop;

  void moves(int tree, auto&& play) const {
    *calls_after_stop += *stop ? 1 : 0;
    if (tree == 5000) *stop = true;
    if (tree > 4000) play(0, -tree);
    play(1, tree + 1);
  }
  static bool won(int tree) { return tree < 0; }
  static int gain(int /*from*/, int move, int /*to*/) { return move; }
};

TEST_CASE("after a stop request, the rules are hardly asked again") {
  const auto require_prompt = [](auto search) {
    std::atomic<bool> stop = false;
    int calls = 0;
    REQUIRE(search(Orchard{&stop, &calls}, Options{.stop = &stop}).limit == Limit::stop);
    REQUIRE(calls < 500);
  };
  require_prompt([](auto game, auto&& options) { return count_wins(game, 0, options); });
  require_prompt([](auto game, auto&& options) { return best_score(game, 0, options); });
  require_prompt([](auto game, auto&& options) { return win_chance(game, 0, options); });
}

TEST_CASE("or_throw passes a finished result on, and throws for any other") {
  CHECK(or_throw(shortest_win(Corridor{3}, 0)).cost == 3);
  CHECK(message_of<LimitError>([] { or_throw(best_score(endless(), 0, {.max_memory = 1000})); }) ==
        "winline: a memory limit came before the answer");
}

TEST_CASE("progress is reported while a search runs") {
  for (const auto& [name, search] : searches()) {
    INFO(name);
    std::atomic<bool> stop = false;
    const auto until_busy = [&](const Stats& stats) { stop = stats.expanded > 100; };
    CHECK(search(endless(), {.stop = &stop, .progress = until_busy}).limit == Limit::stop);
  }
}

TEST_CASE(
    "an exception from the rules passes through, and a failed allocation is a limit or an error") {
  for (const auto& [name, search] : searches()) {
    INFO(name);
    CHECK_THROWS_AS(
        search({1000, 1, 500, std::make_exception_ptr(std::domain_error("cursed"))}, {}),
        std::domain_error);
    const Corridor starved{1000, 1, 500, std::make_exception_ptr(std::bad_alloc())};
    CHECK(search(starved, {.max_states = 1'000'000}).limit == Limit::memory);
    CHECK_THROWS_AS(search(starved, {}), LimitError);
  }
}

TEST_CASE("a line of ten million moves needs no more than a 1 MiB stack") {
  constexpr int longest = scaled(10'000'000);
  for (const auto& entry : searches()) {
    INFO(entry.first);
    if (entry.first.starts_with("explore")) continue;  // they would walk on past the win
    // Fifty thousand are quicker, and still more than recursion could fit.
    const bool in_full = entry.first == "find_win" || entry.first == "shortest_win";
    const Corridor game{in_full ? longest : longest / 200};
    const bool has_line = entry.first != "find_loop" && !entry.first.starts_with("distance_table");
    BasicResult<Corridor> result;
    on_small_stack([&] { result = entry.second(game, {}); });
    CHECK(result.limit == Limit::none);
    CHECK(std::ssize(result.line) == (has_line ? game.length : 0));
    CHECK(replay(game, 0, result.line).legal);
  }
}

TEST_CASE("replay rejects a line that the rules do not allow") {
  const Corridor game{3, 2};
  CHECK(replay(game, 0, {{1, 1}, {2, 3}}).won);
  CHECK(!replay(game, 0, {{1, 1}}).won);
  CHECK(replay(game, 0, {{1, 1}, {3, 4}}).steps == 1);
  CHECK(!replay(game, 0, {{1, 2}}).legal);
  CHECK(!replay(game, 0, {{1, 1}, {2, 3}, {1, 4}}).legal);
  CHECK(!replay(game, 0, {}, {{1, 1}}).legal);
  CHECK(replay(Tightrope{}, {0}, {{1, {1}}, {1, {2}}}).won);
  CHECK(!replay(Tightrope{}, {0}, {{1, {-1}}, {-1, {-2}}}).legal);
}
