#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include <winline/options.hpp>

namespace examples {

/// What an example says of itself under --help, and which of the optional flags it takes.
struct About {
  std::string_view name;
  std::string_view text;
  bool explain = false;
  bool dot = false;
  bool greedy = false;
  bool any = false;
  bool html = false;
  bool report = false;
  bool tables = false;  ///< --save and --load
  bool threads = false;
  bool goal = false;
  bool input = true;
};

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Flags {
  bool help = false;
  bool explain = false;
  bool stats = false;
  bool greedy = false;
  bool any = false;
  bool report = false;
  bool blank_last = false;
  std::string input_file;
  std::string dot_file;
  std::string html_file;
  std::string save_file;
  std::string load_file;
  winline::Options options{.max_memory = std::int64_t{2048} << 20};
};

/// `name` is for the error.
std::int64_t whole_number(std::string_view name, std::string_view text, std::int64_t least = 0,
                          std::int64_t most = 1'000'000'000'000);
std::string help_text(const About& about);
Flags parse_flags(const About& about, std::span<char*> words);

}  // namespace examples
