#pragma once

// Words the faults of a game with a view.

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/enumerator.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/search/view_error.hpp>

namespace winline::detail::hidden {

inline constexpr const char* forgets =
    "a side forgets what it knew or did: view() is the same in two states, though its earlier "
    "views or moves differ";
inline constexpr const char* forgets_common_knowledge =
    "a side forgets what it knew: view() is the same in two states, though the last states of "
    "common_knowledge() before them differ";
inline constexpr const char* moves_differ =
    "view() is the same in two states that have different moves, or list them in another order";
inline constexpr const char* has_cycle =
    "a game with a view() must end, but play can go round a cycle and come to the same state again";
inline constexpr const char* strategy_peeks =
    "the strategy uses what its side cannot see: it differs in two states with the same view()";

// NOLINTBEGIN(misc-no-recursion): as deep as the type
/// A move as text, as far as that goes without fmt.
template <class T>
std::string plain_text([[maybe_unused]] const T& value) {
  if constexpr (std::is_enum_v<T>) {
    const std::string_view name = detail::enumerator_name(value);
    return name.empty() ? std::to_string(+std::underlying_type_t<T>(value)) : std::string(name);
  } else if constexpr (std::same_as<T, char>) {
    return value > ' ' && value <= '~' ? std::string{value} : std::to_string(+value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::constructible_from<std::string, const T&>) {
    return std::string(value);
  } else if constexpr (HasParts<T> || kind_of<T> == Kind::array) {
    std::string list;
    const auto add = [&](const auto& part) {
      list += (list.empty() ? "" : ", ") + hidden::plain_text(part);
    };
    if constexpr (HasParts<T>) {
      detail::with_parts(value, [&](const auto&... parts) { (add(parts), ...); });
    } else {
      for (const auto& element : value) add(element);
    }
    return "{" + list + "}";
  } else {
    return "?";
  }
}
// NOLINTEND(misc-no-recursion)

template <class G>
std::string moves_text([[maybe_unused]] const G& game, const State<G>& start, const Line<G>& line) {
  constexpr std::size_t shown_at_each_end = 40;
  std::string text = line.empty() ? "at the start" : "after ";
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i == shown_at_each_end && line.size() > 2 * shown_at_each_end) {
      text += ", ...";
      i = line.size() - shown_at_each_end;
    }
    if (i > 0) text += ", ";
    [[maybe_unused]] const State<G>& from = i == 0 ? start : line[i - 1].state;
    if constexpr (requires { std::string(game.move_name(from, line[i].move)); }) {
      text += std::string(game.move_name(from, line[i].move));
    } else {
      text += hidden::plain_text(line[i].move);
    }
  }
  return text;
}

/// Throws a `ViewError`. A cycle in `line` also makes a side forget, and is named as the cause.
template <class G>
[[noreturn]] void refuse_lines(const G& game, const State<G>& start, const char* problem,
                               Line<G> line, Line<G> other) {
  Meter meter;
  Store<Identity<G>> met(meter);
  for (std::size_t length = 0; length <= line.size(); ++length) {
    const auto key = identity_of(game, length == 0 ? start : line[length - 1].state);
    if (const Id first = met.find(key); first != no_id) {
      problem = has_cycle;
      line.erase(line.begin() + std::ptrdiff_t(length), line.end());
      other.assign(line.begin(), line.begin() + std::ptrdiff_t(first));
      break;
    }
    met.add(key, hash_of(key));
  }
  const std::string moves = "\n  one is " + hidden::moves_text(game, start, other) +
                            "\n  the other " + hidden::moves_text(game, start, line);
  throw ViewError<G>(problem, moves, std::move(line), std::move(other));
}

}  // namespace winline::detail::hidden
