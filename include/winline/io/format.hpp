#pragma once

// fmt formatters for verdicts, statistics, lines and results. They take a string's format options.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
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
enum class Extent;
template <std::int64_t Modulus>
  requires(Modulus >= 2 && Modulus <= INT32_MAX)
class Modular;

namespace detail {

template <class Enum>
std::string name_of(Enum value, auto... names) {
  return joined({std::array{names...}.at(std::size_t(value))});
}

inline std::string text_of(Verdict verdict) { return name_of(verdict, "win", "no win", "unknown"); }
inline std::string text_of(Limit limit) { return limit_text(limit); }
inline std::string text_of(Outcome outcome) {
  return name_of(outcome, "win", "loss", "draw", "unknown");
}
inline std::string text_of(Amount amount) {
  return name_of(amount, "finite", "too many", "infinitely many");
}
inline std::string text_of(Extent extent) {
  return name_of(extent, "finite", "infinity", "-infinity", "without a value");
}

template <std::int64_t Modulus>
std::string text_of(const Modular<Modulus>& number) {
  return joined({number.val()});
}

template <class Pile, class = typename Pile::IsAPile>
std::string text_of(const Pile& pile) {
  return winline::describe(pile);
}

inline std::string text_of(const Stats& stats) {
  return joined({stats.states, " states, ", stats.expanded, " expanded, depth ", stats.depth, ", ",
                 formatted(double(stats.memory) / (1 << 20), "{:.1f} MiB, "),
                 formatted(stats.seconds, "{:.3f} s")});
}

inline std::string text_of(const Replay& played) {
  if (!played.legal) return joined({"illegal after ", played.steps, " steps"});
  return joined(
      {"legal, ", played.won ? "won" : "not won", ", cost ", played.cost, ", gain ", played.gain});
}

template <class State, class Move>
WINLINE_COLD std::string text_of(const Step<State, Move>& step) {
  return joined({winline::describe(step.move), " -> ", winline::describe(step.state)});
}

template <class State, class Move>
WINLINE_COLD std::string text_of(const std::vector<Step<State, Move>>& line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i)
    append(text, {i == 0 ? "" : "\n", i + 1, ". ", detail::text_of(line[i])});
  return text;
}

/// What a type's `winline_print(value, out)` writes to. That needs no fmt where it is defined.
class Printer {
 public:
  explicit Printer(std::string line = {}) : line_(std::move(line)) {}

  Printer& operator<<(const char* words) { return add(words); }
  template <class State, class Move>
  Printer& operator<<(const std::vector<Step<State, Move>>& line) {
    return add(detail::text_of(line));
  }
  template <class T>
  WINLINE_COLD Printer& operator<<(const T& value) {
    if constexpr (requires { detail::text_of(value); }) {
      return add(detail::text_of(value));
    } else if constexpr (std::same_as<T, std::string>) {
      return add(value);
    } else {
      return add(winline::describe(value));
    }
  }

  void total(const char* name, std::int64_t value) {
    append(text_, {", ", name, " ", total_piece(value)});
  }
  void totals(const char* name, std::int64_t least, std::int64_t most) {
    append(text_, {", ", name, " ", total_piece(least), " to ", total_piece(most)});
  }

  /// Writes the result's line, which otherwise comes last.
  Printer& after_line() {
    if (!line_.empty()) add("\n").add(line_);
    line_.clear();
    return *this;
  }
  void clear() {
    text_.clear();
    line_.clear();
  }
  std::string text() {
    if (text_.starts_with(", ")) text_.erase(0, 2);  // no verdict came first
    return std::move(after_line().text_);
  }

 private:
  static Piece total_piece(std::int64_t total) {
    return is_finite(total) ? Piece(total) : total > 0 ? "infinity" : "-infinity";
  }
  Printer& add(std::string_view words) {
    append_plain(text_, words);
    return *this;
  }

  std::string text_;
  std::string line_;
};

template <class T>
concept PrintsItself = requires(const T& value, Printer& out) { winline_print(value, out); };

template <class G>
Printer printer_for(const BasicResult<G>* result, Verdict verdict = Verdict::unknown) {
  Printer out(detail::text_of(result->line));
  if (verdict != Verdict::unknown || !result->finished()) out << verdict;
  if (!result->finished()) out << " (" << result->limit << ")";
  return out;
}
template <class G>
Printer printer_for(const Result<G>* result) {
  return detail::printer_for<G>(result, result->verdict);
}
inline Printer printer_for(const void* /*other*/) { return Printer(); }

template <PrintsItself T>
WINLINE_COLD std::string text_of(const T& value) {
  Printer out = detail::printer_for(&value);
  winline_print(value, out);
  return out.text();
}

template <class T>
struct TextFormatter : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const T& value, Context& context) const {
    return fmt::formatter<fmt::string_view>::format(detail::text_of(value), context);
  }
};

template <class T>
concept HasText = std::same_as<T, Verdict> || std::same_as<T, Limit> || std::same_as<T, Outcome> ||
                  std::same_as<T, Amount> || std::same_as<T, Extent> || std::same_as<T, Stats> ||
                  std::same_as<T, Replay> || PrintsItself<T> || requires { typename T::IsAPile; };

}  // namespace detail
}  // namespace winline

template <winline::detail::HasText T>
struct fmt::formatter<T> : winline::detail::TextFormatter<T> {};

template <class State, class Move>
struct fmt::formatter<winline::Step<State, Move>>
    : winline::detail::TextFormatter<winline::Step<State, Move>> {};

template <std::int64_t Modulus>
struct fmt::formatter<winline::Modular<Modulus>>
    : winline::detail::TextFormatter<winline::Modular<Modulus>> {};

// A result may be a range, but prints as a result.
template <winline::detail::PrintsItself T>
struct fmt::is_range<T, char> : std::false_type {};

template <class State, class Move>
struct fmt::is_range<std::vector<winline::Step<State, Move>>, char> : std::false_type {};

template <class State, class Move>
struct fmt::formatter<std::vector<winline::Step<State, Move>>>
    : winline::detail::TextFormatter<std::vector<winline::Step<State, Move>>> {};
