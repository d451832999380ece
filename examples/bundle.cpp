// Turns a source file into one file to paste into a judge.

#include <cstddef>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "support/bundle/abbreviator.hpp"
#include "support/bundle/inliner.hpp"
#include "support/bundle/writer.hpp"

namespace {

constexpr std::size_t size_limit = 50'000;

constexpr auto help = R"(usage: bundle SOURCE [OUTPUT]

Writes SOURCE as one file, with the winline headers and your own "headers" that it includes.
Your code stays as it is. The library loses its comments and spacing and, if the file would pass
50000 bytes, has its names abbreviated. Without OUTPUT it prints the file.
)";

void write_bundle(const std::vector<std::string>& paths) {
  const auto pieces = bundle::Inliner(WINLINE_INCLUDE_DIR).run(paths[0]);
  const std::string text = bundle::Abbreviator(bundle::strip(pieces)).fit(size_limit);
  std::ofstream file;
  if (paths.size() == 2) {
    if (bundle::fs::exists(paths[1]) && bundle::fs::equivalent(paths[0], paths[1])) {
      throw std::runtime_error("OUTPUT would overwrite SOURCE");
    }
    file.open(paths[1], std::ios::binary);
  }
  if (!((paths.size() == 2 ? file : std::cout) << text << std::flush)) {
    throw std::runtime_error("cannot write the output");
  }
  if (text.find("#include <fmt/") != std::string::npos) {
    std::cerr << "bundle: this program includes fmt, which a judge will not have.\n";
  }
  if (text.size() > size_limit) {
    std::cerr << "bundle: " << text.size() << " bytes may be too many for a judge. Include only "
              << "the search that you need, such as <winline/search/shortest_win.hpp>.\n";
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty() || arguments.size() > 2 || arguments[0].starts_with('-')) {
    const bool asked = arguments.size() == 1 && arguments[0] == "--help";
    (asked ? std::cout : std::cerr) << help;
    return asked ? 0 : 2;
  }
  try {
    write_bundle(arguments);
  } catch (const std::exception& error) {
    std::cerr << "bundle: " << error.what() << '\n';
    return 2;
  }
}
