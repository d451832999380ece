#pragma once

// Runs the compiler that the bundler was built with, or the one named by CXX.

#include <cstdlib>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

#include "lexer.hpp"

namespace bundle {

struct Compilation {
  bool ok;
  std::string messages;
};

inline Compilation compiles(const std::string& source, const std::string& flags) {
  const auto quoted = [](const std::string& word) {
    std::string text = "'";
    for (const char letter : word)
      text += letter == '\'' ? std::string("'\\''") : std::string{letter};
    return text + "'";
  };
  fs::path folder;
  do {
    folder =
        fs::temp_directory_path() / ("winline-bundle-" + std::to_string(std::random_device{}()));
  } while (!fs::create_directory(folder));
  std::ofstream(folder / "bundle.cpp", std::ios::binary) << source;
  const char* const chosen = std::getenv("CXX");
  const std::string command =
      (chosen != nullptr ? chosen : quoted(WINLINE_COMPILER)) + " -std=c++20 " + flags + " " +
      quoted((folder / "bundle.cpp").string()) + " >" + quoted((folder / "output").string()) +
      " 2>" + quoted((folder / "messages").string());
  Compilation compilation{std::system(command.c_str()) == 0, ""};
  std::getline(std::ifstream(folder / "messages"), compilation.messages, '\0');
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  return compilation;
}

}  // namespace bundle
