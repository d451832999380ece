#include <exception>
#include <iostream>
#include <set>
#include <string>
#include <utility>

#include "harness.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  const std::vector<std::pair<std::string, void (*)()>> sections = {
      {"bfs", integer_states},
      {"index", indexed_states},
      {"structs", struct_states},
      {"threads", two_threads},
      {"memo_threads", shared_memo},
      {"tiny", tiny_searches},
      {"dfs", depth_first},
      {"cheapest", least_cost},
      {"deepening", deepening},
      {"dense", dense_memos},
      {"contests", contests},
      {"grundy", nimbers},
      {"dice", dice_loops},
      {"yahtzee", passing_states},
      {"leduc", leduc},
      {"liars_dice", liars_dice},
      {"poker", large_poker},
      {"oshi_zumo", oshi_zumo},
      {"saved", saved_tables},
      {"bundle", submissions},
      {"rogue", rogue_pruning},
      {"judges", worst_inputs},
      {"memory", memory_limit},
      {"compile", compile_time},
      {"scale", scale},
      {"cubes", cubes},
      {"freecell", freecell},
      {"connect_four", connect_four},
      {"choose_random", choosing_against_random},
      {"choose_outcome", choosing_keeps_outcome},
      {"microban", microban},
      {"korf", korf},
      {"xsokoban", xsokoban},
  };
  const std::set<std::string> wanted(argv + 1, argv + argc);
  const auto is_wanted = [&](const auto& section) {
    const bool is_slow = section.first == "korf" || section.first == "xsokoban";
    return wanted.empty() ? !is_slow : wanted.contains(section.first);
  };
  if (std::ranges::count_if(sections, is_wanted) < std::ssize(wanted)) {
    std::cerr << "usage: tests/bench/run [--O2] [SECTION...]\nThe sections are:";
    for (const auto& section : sections) std::cerr << ' ' << section.first;
    std::cerr << '\n';
    return 2;
  }
  try {
    for (const auto& section : sections) {
      if (is_wanted(section)) section.second();
    }
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
  }
}
