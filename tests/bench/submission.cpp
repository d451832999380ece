// A bundled search, against the same search over std::unordered_map and against the full library.

#include <cstdlib>

#include "harness.hpp"

namespace bench {

void submissions() {
  const std::string folder = WINLINE_BINARY_DIR "/";
  const std::string source = WINLINE_SOURCE_DIR "/tests/bench/minimal/contest.cpp";
  const std::string compiler = WINLINE_COMPILER " -std=c++20 -O2 ";
  const auto run = [](const std::string& command) {
    if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
    return 1;
  };
  run(folder + "bundle " + source + " " + folder + "contest.cpp");
  run(compiler + folder + "contest.cpp -o " + folder + "contest_bundled");
  run(compiler + "-I " WINLINE_SOURCE_DIR "/include " + source + " -o " + folder + "contest_full");

  Table map("A bundle at -O2, against std::unordered_map");
  Table full("The same, against the full library");
  for (const std::string search : {"shortest", "cheapest", "score"}) {
    for (const std::string size : {"2000 1", "8 100000"}) {
      const auto program = [&](const std::string& name, const char* peer) -> Work {
        return [=] {
          return run(fmt::format("{}contest_{} {} {} {}", folder, name, search, size, peer));
        };
      };
      const auto results =
          race({program("bundled", ""), program("bundled", "map"), program("full", "")});
      const std::string name =
          search + (size[0] == '8' ? ", 100,000 of 64 states" : ", 4 million states");
      map.add(name, results[0], results[1]);
      full.add(name, results[0], results[2]);
    }
  }
  map.print();
  full.print();
}

}  // namespace bench
