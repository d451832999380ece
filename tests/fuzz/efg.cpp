// A libFuzzer target: any text is either refused with its line, or is a game that can be solved.

#include <cstdint>
#include <cstdlib>
#include <string>

#include <winline/search/equilibrium.hpp>

#include "../../examples/support/efg/parser.hpp"

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void solve(const efg::Tree& tree) {
  try {
    const auto mix = winline::or_throw(winline::equilibrium(tree, efg::Tree::start));
    require(mix.lower <= mix.gain && mix.gain <= mix.upper);
    const auto strategy = [&](efg::Tree::State node) { return mix.strategy(node); };
    require(
        winline::best_reply(tree, efg::Tree::start, winline::StrategyOf::player, strategy).upper >=
        mix.lower);
  } catch (const winline::ViewError<efg::Tree>& error) {
    require(error.problem.starts_with("a side forgets"));
    efg::refuse_forgetting(tree, error);
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    solve(efg::Parser(std::string(data, data + size)).parse());
  } catch (const winline::InputError& error) {
    require(std::string(error.what()).starts_with("line "));
  }
  return 0;
}
