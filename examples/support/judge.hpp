#pragma once

// What every judge-style example does around its rules: flags, input, limits, Ctrl-C, exit status.

#include <concepts>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <winline/games/explanation.hpp>
#include <winline/io/format.hpp>
#include <winline/io/progress.hpp>
#include <winline/io/reader.hpp>

#include "command_line.hpp"

namespace examples {

class Judge {
 public:
  Judge(std::string_view name, Flags flags, std::istream& input);

  const Flags& flags() const { return flags_; }
  winline::Reader& reader() { return reader_; }
  std::istream& input() { return input_; }  ///< for a format that is not made of words

  /// Reads the number of cases, and calls `solve(1)`, `solve(2)`, ...
  void counted_cases(const std::function<void(int)>& solve);

  /// Calls `solve()` once, and again for as long as there is input.
  void cases_until_end(const std::function<void()>& solve);

  /// Calls `solve()`, and tells whether it answered. After bad input or a limit, it prints a word
  /// in place of the answer and the cause on standard error, and the program goes on.
  bool attempt(const std::function<void()>& solve);

  /// The exit status that the attempts so far call for.
  int status() const { return status_; }

  /// Returns `search(options)`. If that reaches a limit, the program ends with the best so far.
  template <std::invocable<const winline::Options&> Search>
  auto ask(Search search) {
    auto result = search(begin_search());
    end_search();
    show(result.stats);
    if (result.limit != winline::Limit::none) stop(result.limit, fmt::format("{}", result));
    return result;
  }

  /// Prints a line on standard error, after the answers so far.
  static void remark(const std::string& text);

  /// Under --explain, prints `tell(options)`.
  void explain(const std::function<winline::Explanation(const winline::Options&)>& tell);

  /// Under --dot, and for the first case, writes `graph()` to the file.
  void draw(const std::function<std::string()>& graph);

  /// Under --report or --html, asks `survey(options)` for a level report. It prints that, or passes
  /// it to `write(file, report, options)` as `page` does, or both.
  template <std::invocable<const winline::Options&> Survey, class Write>
  void report(Survey survey, Write write) {
    if (!flags_.report && flags_.html_file.empty()) return;
    const auto found = survey(begin_search());
    end_search();
    show(found.stats);
    if (found.limit != winline::Limit::none) stop_before(found.limit, "the level was surveyed");
    if (flags_.report) fmt::print("{}\n\n", found);
    page([&](auto& file, auto& options) { write(file, found, options); });
  }

  /// Under --html, and for the first case, calls `write(file, options)`.
  void page(const std::function<void(const std::string&, const winline::Options&)>& write);

 private:
  const winline::Options& begin_search();
  void end_search();
  void show(const winline::Stats& stats) const;
  [[noreturn]] static void stop(winline::Limit limit, const std::string& best);
  [[noreturn]] static void stop_before(winline::Limit limit, const std::string& event);

  std::string name_;
  Flags flags_;
  std::istream& input_;
  winline::Reader reader_;
  winline::ProgressDisplay display_;
  int status_ = 0;
};

/// A page's options, with these limits.
auto within(const winline::Options& limits, auto page) {
  page.limits = limits;
  return page;
}

/// The body of `main`: runs `answer` on the input, and returns the exit status.
int run(int argc, char** argv, const About& about, void (*answer)(Judge&));

}  // namespace examples
