#pragma once

#include <cmath>
#include <iterator>
#include <sstream>

#include "catch.hpp"
#include "shell.hpp"

/// Feeds `NAME.in` to the command, and compares its words with those of `NAME.ans`. Numbers with a
/// decimal point may differ by 1e-6.
inline void check_answers(const std::string& command, std::filesystem::path path) {
  CAPTURE(path);
  const Run run = Shell().run(command, read_file(path));
  REQUIRE(run.err.empty());
  REQUIRE(run.status == 0);
  const auto words = [](const std::string& text) {
    std::istringstream stream(text);
    return std::vector(std::istream_iterator<std::string>(stream), {});
  };
  const std::vector<std::string> given = words(run.out);
  const std::vector<std::string> expected = words(read_file(path.replace_extension(".ans")));
  REQUIRE(given.size() == expected.size());
  for (std::size_t word = 0; word < given.size(); ++word) {
    CAPTURE(word);
    if (contains(given[word], ".")) {
      REQUIRE(std::abs(std::stod(given[word]) - std::stod(expected[word])) <= 1e-6);
    } else {
      REQUIRE(given[word] == expected[word]);
    }
  }
}

inline void check_folder(const std::string& command, const std::filesystem::path& folder) {
  int files = 0;
  for (const std::filesystem::path& path :
       std::vector<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
    if (path.extension() != ".in" || path.stem() == "korf100") continue;  // that one is a benchmark
    check_answers(command, path);
    ++files;
  }
  REQUIRE(files > 0);
}
