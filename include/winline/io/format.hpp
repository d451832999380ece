#pragma once

// fmt formatters for verdicts, statistics, lines and results. They take a string's format options.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <winline/io/describe.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>

namespace winline {

// Declared here so that printing does not pull in the searches that define them.
enum class Outcome;
enum class Amount;

namespace detail {

template <class Enum>
  requires std::is_enum_v<Enum>
std::string text_of(Enum value) {
  const auto pick = [&](auto... names) { return std::array{names...}.at(std::size_t(value)); };
  if constexpr (std::same_as<Enum, Verdict>) return pick("win", "no win", "unknown");
  if constexpr (std::same_as<Enum, Limit>) {
    return pick("no limit", "state limit", "memory limit", "time limit", "stop request");
  }
  if constexpr (std::same_as<Enum, Outcome>) return pick("win", "loss", "draw", "unknown");
  return pick("finite", "too many", "infinitely many");
}

inline std::string text_of(const Stats& stats) {
  return fmt::format("{} states, {} expanded, depth {}, {:.1f} MiB, {:.3f} s", stats.states,
                     stats.expanded, stats.depth, double(stats.memory) / (1 << 20), stats.seconds);
}

inline std::string text_of(const Replay& played) {
  if (!played.legal) return fmt::format("illegal after {} steps", played.steps);
  return fmt::format("legal, {}, cost {}, gain {}", played.won ? "won" : "not won", played.cost,
                     played.gain);
}

template <class State, class Move>
std::string text_of(const Step<State, Move>& step) {
  return winline::describe(step.move) + " -> " + winline::describe(step.state);
}

template <class State, class Move>
std::string text_of(const std::vector<Step<State, Move>>& line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    text += fmt::format("{}{}. {}", i == 0 ? "" : "\n", i + 1, text_of(line[i]));
  }
  return text;
}

inline std::string total_text(std::int64_t total) {
  return is_finite(total) ? fmt::to_string(total) : total > 0 ? "infinity" : "-infinity";
}

template <class G>
void accept_result(const Result<G>& result);
template <class R>
concept AnyResult = requires(const R& result) { detail::accept_result(result); };

/// What a result says beyond its verdict.
template <AnyResult R>
std::string answer_text(const R& result) {
  const bool finished = result.limit == Limit::none;
  if constexpr (requires { result.cost; }) {
    if (!finished) return ", cost " + total_text(result.bound) + " to " + total_text(result.cost);
    return result.cost == infinity ? "" : ", cost " + total_text(result.cost);
  } else if constexpr (requires { result.score; }) {
    return ", score " + total_text(result.score) +
           (finished ? "" : " to " + total_text(result.bound));
  } else if constexpr (requires { result.chance; }) {
    if (finished) return ", chance " + winline::describe(result.chance);
    return ", chance " + winline::describe(result.lower) + " to " + winline::describe(result.upper);
  } else if constexpr (requires { result.amount; }) {
    const bool finite = result.amount == Amount{};
    return fmt::format(", ways {}{}", finished ? "" : "at least ",
                       finite ? winline::describe(result.count) : text_of(result.amount));
  } else if constexpr (requires { result.outcome; }) {
    const std::string outcome =
        finished && result.verdict != Verdict::win ? ", a " + text_of(result.outcome) : "";
    return result.distance > 0 ? fmt::format("{} at move {}", outcome, result.distance) : outcome;
  } else if constexpr (requires { result.gain; }) {
    return result.verdict == Verdict::win ? ", gain " + winline::describe(result.gain) : "";
  } else if constexpr (requires { result.by_depth; }) {
    return fmt::format(", states by depth {}", result.by_depth);
  } else {
    return "";
  }
}

template <AnyResult R>
std::string text_of(const R& result) {
  std::string text = text_of(result.verdict);
  if (result.limit != Limit::none) text += " (" + text_of(result.limit) + ")";
  text += answer_text(result);
  if (!result.line.empty()) text += "\n" + text_of(result.line);
  if constexpr (requires { result.loop; }) {
    if (!result.loop.empty()) text += "\nthen for ever:\n" + text_of(result.loop);
  }
  if constexpr (requires { result.repeats; }) {
    if (result.repeats > 0) {
      text += fmt::format("\nthen {} times:\n{}\nthen:\n{}", result.repeats,
                          text_of(result.repeated), text_of(result.ending));
    }
  }
  return text;
}

template <class T>
concept AnyRulesReport = requires(const T& report) {
  report.violations[0].law;
  report.complete;
};

template <AnyRulesReport Report>
std::string text_of(const Report& report) {
  std::string text = fmt::format("checked {} {} states: {}", report.complete ? "all" : "the first",
                                 report.states, report ? "no fault" : "the rules break a law");
  for (const auto& violation : report.violations) {
    const auto place = [](const auto& line) {
      return line.empty() ? " at the start" : " after\n" + text_of(line);
    };
    text += "\n" + violation.message + "," + place(violation.line);
    if (violation.law == decltype(violation.law)::key ||
        violation.law == decltype(violation.law)::dominance) {
      text += "\nThe other state is" + place(violation.other);
    }
  }
  return text;
}

template <class T>
struct TextFormatter : fmt::formatter<fmt::string_view> {
  auto format(const T& value, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(detail::text_of(value), context);
  }
};

template <class T>
concept HasText = std::same_as<T, Verdict> || std::same_as<T, Limit> || std::same_as<T, Outcome> ||
                  std::same_as<T, Amount> || std::same_as<T, Stats> || std::same_as<T, Replay> ||
                  AnyResult<T> || AnyRulesReport<T>;

}  // namespace detail
}  // namespace winline

template <winline::detail::HasText T>
struct fmt::formatter<T> : winline::detail::TextFormatter<T> {};

template <class State, class Move>
struct fmt::formatter<winline::Step<State, Move>>
    : winline::detail::TextFormatter<winline::Step<State, Move>> {};

template <class State, class Move>
struct fmt::is_range<std::vector<winline::Step<State, Move>>, char> : std::false_type {};

template <class State, class Move>
struct fmt::formatter<std::vector<winline::Step<State, Move>>>
    : winline::detail::TextFormatter<std::vector<winline::Step<State, Move>>> {};
