#include <fmt/core.h>

#include <winline/search/explore.hpp>
#include <winline/search/threads.hpp>

struct Lights {  // a row of 16; pressing one also flips its right neighbour
  using State = unsigned;
  using Move = int;
  static constexpr winline::ThreadSafe thread_safe{};

  void moves(unsigned lit, auto&& play) const {
    for (int light = 0; light < 16; ++light) play(light, (lit ^ 3U << light) & 0xFFFF);
  }
};

int main() {
  const auto census = winline::explore(Lights{}, 0, {.threads = 4});
  fmt::print("{} states on {} threads\n", census.stats.states, census.stats.threads);
}
