#include "command_line.hpp"

#include <charconv>
#include <chrono>

#include <fmt/format.h>

namespace examples {

std::int64_t whole_number(std::string_view name, std::string_view text, std::int64_t least,
                          std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
    throw UsageError(
        fmt::format("{} must be a whole number, {} to {}, found {}", name, least, most, text));
  }
  return value;
}

std::string help_text(const About& about) {
  std::string text = fmt::format("usage: {} [OPTION...]{}\n{}\n", about.name,
                                 about.input ? " [FILE]" : "", about.text);
  text += about.input ? "Without FILE it reads standard input.\n\n" : "\n";
  if (about.explain) text += "  --explain           show the line of play after each answer\n";
  if (about.greedy) text += "  --greedy            fire each skill as soon as it is ready\n";
  if (about.any) text += "  --any               print any solution, which is much faster\n";
  if (about.goal) text += "  --goal GOAL         blank-first (unless told) or blank-last\n";
  if (about.dot) text += "  --dot FILE          draw the first case as a Graphviz graph\n";
  if (about.html) text += "  --html FILE         write the first case as a page to walk through\n";
  if (about.report) text += "  --report            tell how hard each case is\n";
  if (about.tables) {
    text += "  --save FILE         keep the tables in a file\n";
    text += "  --load FILE         start from the tables in a file\n";
  }
  if (about.threads) text += "  --threads N         search on this many threads\n";
  return text + R"(  --stats             print each search's statistics on standard error
  --max-states N      give up on a case after N states,
  --max-memory MIB    or this much memory (2048 unless told),
  --max-time SECONDS  or this much time
  --help              print this text

Exit status: 0 answered, 2 bad input or usage, 3 stopped by a limit or Ctrl-C.
)";
}

Flags parse_flags(const About& about, std::span<char*> words) {
  Flags flags;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto value = [&] {
      if (++i == words.size()) throw UsageError(fmt::format("{} needs a value", word));
      return words[i];
    };
    if (word == "--help" || word == "-h") {
      flags.help = true;
    } else if (word == "--stats") {
      flags.stats = true;
    } else if (word == "--explain" && about.explain) {
      flags.explain = true;
    } else if (word == "--greedy" && about.greedy) {
      flags.greedy = true;
    } else if (word == "--any" && about.any) {
      flags.any = true;
    } else if (word == "--goal" && about.goal) {
      const std::string_view goal = value();
      flags.blank_last = goal == "blank-last";
      if (!flags.blank_last && goal != "blank-first")
        throw UsageError(fmt::format("--goal must be blank-first or blank-last, found {}", goal));
    } else if (word == "--dot" && about.dot) {
      flags.dot_file = value();
    } else if (word == "--html" && about.html) {
      flags.html_file = value();
    } else if (word == "--report" && about.report) {
      flags.report = true;
    } else if (word == "--save" && about.tables) {
      flags.save_file = value();
    } else if (word == "--load" && about.tables) {
      flags.load_file = value();
    } else if (word == "--threads" && about.threads) {
      flags.options.threads = whole_number(word, value(), 1, 64);
    } else if (word == "--max-states") {
      flags.options.max_states = whole_number(word, value());
    } else if (word == "--max-memory") {
      flags.options.max_memory = whole_number(word, value()) << 20;
    } else if (word == "--max-time") {
      flags.options.max_time = std::chrono::seconds(whole_number(word, value()));
    } else if (!about.input || (word.starts_with('-') && word != "-")) {
      throw UsageError(fmt::format("unknown option {}; --help lists the options", word));
    } else if (!flags.input_file.empty()) {
      throw UsageError(fmt::format("one input file at most, found a second: {}", word));
    } else {
      flags.input_file = word;
    }
  }
  return flags;
}

}  // namespace examples
