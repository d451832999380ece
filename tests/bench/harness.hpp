#pragma once

// Runs each contender in a process of its own, so that its peak memory is its own.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {

/// Returns a number that sums up its answer.
using Work = std::function<std::int64_t()>;

struct Measure {
  double seconds = 0;
  double bytes = 0;  ///< how far the peak resident memory rose
  std::int64_t answer = 0;
};

inline double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * double(usage.ru_maxrss);
}

inline Measure measure(const Work& work) {
  std::array<int, 2> channel{};
  if (std::fflush(stdout) != 0 || pipe(channel.data()) != 0) throw std::runtime_error("no pipe");
  Measure result;
  const pid_t child = fork();
  if (child == 0) {
    const double before = peak_bytes();
    const auto start = std::chrono::steady_clock::now();
    result.answer = work();
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.bytes = peak_bytes() - before;
    _exit(write(channel[1], &result, sizeof result) == sizeof result ? 0 : 1);
  }
  close(channel[1]);
  const bool reported = read(channel[0], &result, sizeof result) == sizeof result;
  close(channel[0]);
  waitpid(child, nullptr, 0);
  if (!reported) throw std::runtime_error("a contender failed");
  return result;
}

/// Medians of three rounds, in which the contenders take turns. Each must give `answer`, or if that
/// is 0, the same as the first.
inline std::vector<Measure> race(const std::vector<Work>& contenders, std::int64_t answer = 0) {
  std::vector<std::array<Measure, 3>> rounds(contenders.size());
  for (std::size_t round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const Measure result = rounds[i][round] = measure(contenders[i]);
      if (answer == 0) answer = result.answer;
      if (result.answer == answer) continue;
      throw std::runtime_error(
          fmt::format("contender {} gave {}, not {}", i, result.answer, answer));
    }
  }
  std::vector<Measure> medians;
  for (auto& results : rounds) {
    std::ranges::sort(results, {}, &Measure::seconds);
    medians.push_back(results[1]);
  }
  return medians;
}

inline Measure faster(const Measure& a, const Measure& b) { return a.seconds < b.seconds ? a : b; }

/// A comparison with a peer, printed as a Markdown table.
class Table {
 public:
  explicit Table(std::string title) : title_(std::move(title)) {}

  /// Memory is left out where `states` is 0.
  void add(const std::string& workload, const Measure& ours, const Measure& peer,
           double states = 0) {
    const double speed = peer.seconds / ours.seconds;
    rows_ += fmt::format("| {} | {:.3f} | {:.3f} | {:.2f} |", workload, ours.seconds, peer.seconds,
                         speed);
    log_speed_ += std::log(speed);
    ++count_;
    if (states > 0) {
      rows_ += fmt::format(" {:.1f} | {:.1f} | {:.2f} |", ours.bytes / states, peer.bytes / states,
                           peer.bytes / ours.bytes);
      log_memory_ += std::log(peer.bytes / ours.bytes);
      has_memory_ = true;
    }
    rows_ += "\n";
  }

  void print() const {
    fmt::print("\n### {}\n| workload | seconds | peer's | speed-up |{}\n|---|--:|--:|--:|{}\n{}",
               title_, has_memory_ ? " bytes a state | peer's | saving |" : "",
               has_memory_ ? "--:|--:|--:|" : "", rows_);
    if (count_ < 2) return;
    fmt::print("| geometric mean | | | {:.2f} |{}\n", std::exp(log_speed_ / count_),
               has_memory_ ? fmt::format(" | | {:.2f} |", std::exp(log_memory_ / count_)) : "");
  }

 private:
  std::string title_, rows_;
  double log_speed_ = 0, log_memory_ = 0, count_ = 0;
  bool has_memory_ = false;
};

/// The folder of other people's data for an example. Without one, it says that a section is
/// skipped.
inline std::optional<std::filesystem::path> cases_of(const std::string& example) {
  const char* cases = std::getenv("WINLINE_CASES");
  if (cases != nullptr) return std::filesystem::absolute(cases) / example;
  fmt::print("\nSkipped {}: WINLINE_CASES is not set\n", example);
  return std::nullopt;
}

// The sections.
void integer_states();
void indexed_states();
void struct_states();
void two_threads();
void shared_memo();
void tiny_searches();
void depth_first();
void least_cost();
void deepening();
void dense_memos();
void contests();
void nimbers();
void dice_loops();
void passing_states();
void leduc();
void liars_dice();
void large_poker();
void oshi_zumo();
void saved_tables();
void submissions();
void rogue_pruning();
void worst_inputs();
void memory_limit();
void compile_time();
void scale();
void cubes();
void freecell();
void connect_four();
void choosing_against_random();
void choosing_keeps_outcome();
void korf();
void microban();
void xsokoban();

}  // namespace bench
