#pragma once

// What every judge-style example does around its rules: flags, input, limits, Ctrl-C, exit status.

#include <atomic>
#include <concepts>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <winline/games/explanation.hpp>
#include <winline/io/format.hpp>
#include <winline/io/progress.hpp>
#include <winline/io/reader.hpp>

#include "command_line.hpp"

namespace examples {

inline std::atomic<bool> searching = false;
inline std::atomic<bool> interrupted = false;

/// Ctrl-C stops a search. Anywhere else, as while waiting for input, it ends the program as usual.
inline void on_interrupt(int number) {
  static_cast<void>(std::signal(number, SIG_DFL));
  interrupted = true;
  if (!searching) static_cast<void>(std::raise(number));
}

class Unfinished : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Judge {
 public:
  Judge(Flags flags, std::istream& input) : flags_(std::move(flags)), reader_(input) {
    flags_.options.stop = &interrupted;
    flags_.options.progress = std::ref(display_);
  }

  const Flags& flags() const { return flags_; }
  winline::Reader& reader() { return reader_; }

  /// Reads the number of cases, and calls `solve(1)`, `solve(2)`, ...
  void counted_cases(const std::function<void(int)>& solve) {
    const int count = reader_.integer("the number of cases", 0, 1'000'000);
    for (int number = 1; number <= count; ++number) solve(number);
  }

  /// Calls `solve()` once, and again for as long as there is input.
  void cases_until_end(const std::function<void()>& solve) {
    do {
      solve();
    } while (!reader_.at_end());
  }

  /// Returns `search(options)`. If that reaches a limit, the program ends with the best so far.
  template <std::invocable<const winline::Options&> Search>
  auto ask(Search search) {
    auto result = interruptibly(search);
    if (flags_.stats) fmt::print(stderr, "{}\n", result.stats);
    if (result.limit != winline::Limit::none) stop(result.limit, fmt::format("{}", result));
    return result;
  }

  /// Under --explain, prints `tell(options)`.
  void explain(const std::function<winline::Explanation(const winline::Options&)>& tell) {
    if (!flags_.explain) return;
    const winline::Explanation explanation = interruptibly(tell);
    if (explanation.limit != winline::Limit::none) stop(explanation.limit, explanation.text);
    fmt::print("{}\n", explanation.text);
  }

  /// Under --dot, and for the first case, writes `graph()` to the file.
  void draw(const std::function<std::string()>& graph) {
    if (flags_.dot_file.empty()) return;
    const std::string path = std::exchange(flags_.dot_file, "");
    const std::string text = graph();
    if (!(std::ofstream(path) << text << std::flush)) throw UsageError("cannot write " + path);
  }

 private:
  template <std::invocable<const winline::Options&> Work>
  std::invoke_result_t<Work&, const winline::Options&> interruptibly(Work& work) {
    searching = true;
    auto result = work(flags_.options);
    searching = false;
    display_.clear();
    return result;
  }

  [[noreturn]] static void stop(winline::Limit limit, const std::string& best) {
    throw Unfinished(fmt::format("stopped by a {} before the answer was proved. Best so far: {}",
                                 limit, best.empty() ? "nothing" : best));
  }

  Flags flags_;
  winline::Reader reader_;
  winline::ProgressDisplay display_;
};

inline void answer_input(const Flags& flags, const std::function<void(Judge&)>& answer) {
  std::ios::sync_with_stdio(false);
  std::ifstream file;
  if (!flags.input_file.empty() && flags.input_file != "-") {
    if (!std::filesystem::is_directory(flags.input_file)) file.open(flags.input_file);
    if (!file.is_open()) throw UsageError("cannot read " + flags.input_file);
  }
  static_cast<void>(std::signal(SIGINT, on_interrupt));
  Judge judge(flags, file.is_open() ? file : std::cin);
  answer(judge);
  judge.reader().expect_end();
}

/// The body of `main`: runs `answer` on the input, and returns the exit status.
inline int run(int argc, char** argv, const About& about, void (*answer)(Judge&)) {
  const auto fail = [&](const std::exception& error, int status) {
    static_cast<void>(std::fflush(stdout));
    std::cerr << (status == 2 ? "" : std::string(about.name) + ": ") << error.what() << '\n';
    return status;
  };
  try {
    const Flags flags = parse_flags(about, {argv, argv + argc});
    if (flags.help) {
      fmt::print("{}", help_text(about));
    } else {
      answer_input(flags, answer);
    }
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the answers");
    return 0;
  } catch (const winline::InputError& error) {
    return fail(error, 2);
  } catch (const UsageError& error) {
    return fail(error, 2);
  } catch (const Unfinished& error) {
    return fail(error, 3);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace examples
