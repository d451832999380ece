#include "judge.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <winline/io/destination.hpp>

namespace examples {
namespace {

std::atomic<bool> searching = false;
std::atomic<bool> interrupted = false;

/// Ctrl-C stops a search. Anywhere else, as while waiting for input, it ends the program as usual.
void on_interrupt(int number) {
  static_cast<void>(std::signal(number, SIG_DFL));
  interrupted = true;
  if (!searching) static_cast<void>(std::raise(number));
}

class Unfinished : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse_file(const std::string& path, const std::system_error& error) {
  throw UsageError(fmt::format("cannot write {}: {}", path, error.code().message()));
}

int answer_input(const About& about, const Flags& flags,
                 const std::function<void(Judge&)>& answer) {
  std::ios::sync_with_stdio(false);
  std::ifstream file;
  if (!flags.input_file.empty() && flags.input_file != "-") {
    if (!std::filesystem::is_directory(flags.input_file)) file.open(flags.input_file);
    if (!file.is_open()) throw UsageError("cannot read " + flags.input_file);
  }
  static_cast<void>(std::signal(SIGINT, on_interrupt));
  Judge judge(about.name, flags, file.is_open() ? file : std::cin);
  answer(judge);
  if (about.input) judge.reader().expect_end();
  return judge.status();
}

}  // namespace

Judge::Judge(std::string_view name, Flags flags, std::istream& input)
    : name_(name), flags_(std::move(flags)), input_(input), reader_(input) {
  flags_.options.stop = &interrupted;
  flags_.options.progress = std::ref(display_);
}

void Judge::counted_cases(const std::function<void(int)>& solve) {
  const int count = reader_.integer("the number of cases", 0, 1'000'000);
  for (int number = 1; number <= count; ++number) solve(number);
}

void Judge::cases_until_end(const std::function<void()>& solve) {
  do {
    solve();
  } while (!reader_.at_end());
}

bool Judge::attempt(const std::function<void()>& solve) {
  try {
    solve();
    return true;
  } catch (const winline::InputError& error) {
    fmt::print("REFUSED\n");
    remark(error.what());
    status_ = 2;
  } catch (const Unfinished& error) {
    if (interrupted) throw;
    fmt::print("UNKNOWN\n");
    remark(name_ + ": " + error.what());
    if (status_ == 0) status_ = 3;
  }
  return false;
}

void Judge::remark(const std::string& text) {
  static_cast<void>(std::fflush(stdout));
  std::cerr << text << '\n';
}

void Judge::explain(const std::function<winline::Explanation(const winline::Options&)>& tell) {
  if (!flags_.explain) return;
  const winline::Explanation explanation = tell(begin_search());
  end_search();
  if (explanation.limit != winline::Limit::none) stop(explanation.limit, explanation.text);
  fmt::print("{}\n", explanation.text);
}

void Judge::draw(const std::function<std::string()>& graph) {
  if (flags_.dot_file.empty()) return;
  const std::string path = std::exchange(flags_.dot_file, "");
  const std::string text = graph();
  try {
    winline::Destination(path).write([&](std::ostream& out) { out << text; });
  } catch (const std::system_error& error) {
    refuse_file(path, error);
  }
}

void Judge::page(const std::function<void(const std::string&, const winline::Options&)>& write) {
  if (flags_.html_file.empty()) return;
  const std::string path = std::exchange(flags_.html_file, "");
  try {
    write(path, begin_search());
  } catch (const std::system_error& error) {
    refuse_file(path, error);
  } catch (const winline::LimitError& error) {
    stop_before(error.limit, path + " was written");
  }
  end_search();
}

const winline::Options& Judge::begin_search() {
  searching = true;
  return flags_.options;
}

void Judge::end_search() {
  searching = false;
  display_.clear();
}

void Judge::show(const winline::Stats& stats) const {
  if (flags_.stats) fmt::print(stderr, "{}\n", stats);
}

void Judge::stop(winline::Limit limit, const std::string& best) {
  throw Unfinished(fmt::format("stopped by a {} before the answer was proved. Best so far: {}",
                               limit, best.empty() ? "nothing" : best));
}

void Judge::stop_before(winline::Limit limit, const std::string& event) {
  throw Unfinished(fmt::format("stopped by a {} before {}", limit, event));
}

int run(int argc, char** argv, const About& about, void (*answer)(Judge&)) {
  const auto fail = [&](const std::exception& error, int status) {
    Judge::remark((status == 2 ? "" : std::string(about.name) + ": ") + error.what());
    return status;
  };
  try {
    const Flags flags = parse_flags(about, {argv, argv + argc});
    if (flags.help) fmt::print("{}", help_text(about));
    const int status = flags.help ? 0 : answer_input(about, flags, answer);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::runtime_error("cannot write the answers");
    return status;
  } catch (const winline::InputError& error) {
    return fail(error, 2);
  } catch (const UsageError& error) {
    return fail(error, 2);
  } catch (const Unfinished& error) {
    return fail(error, 3);
  } catch (const winline::LimitError& error) {
    return fail(error, 3);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace examples
