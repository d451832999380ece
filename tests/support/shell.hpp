#pragma once

// Runs programs as a user would.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include <sys/wait.h>
#include <unistd.h>

#include "cases.hpp"

inline std::string quote(const std::string& word) {
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? std::string("'\\''") : std::string{letter};
  return quoted + "'";
}

inline std::string program(const std::string& name) { return quote(WINLINE_BINARY_DIR "/" + name); }

struct Run {
  int status;
  std::string out, err;
};

/// An empty folder to run commands in, which goes away afterwards.
class Shell {
 public:
  Shell() {
    std::string pattern = std::filesystem::temp_directory_path() / "winline-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::filesystem::path path_of(const std::string& name) const { return folder_ / name; }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder_ / name, std::ios::binary) << text;
  }
  std::string read(const std::string& name) const { return read_file(folder_ / name); }

  Run run(const std::string& command, const std::string& input = "") const {
    write("stdin", input);
    const std::string line =
        "cd " + quote(folder_) + " && (" + command + ") <stdin >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout"), read("stderr")};
  }

 private:
  std::filesystem::path folder_;
};

/// The project's compiler, as a judge would call it.
inline std::string compiler() { return quote(WINLINE_COMPILER) + " -std=c++20 "; }
inline std::string include_flag() { return " -I " + quote(in_project("include")) + " "; }
