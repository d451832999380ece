#pragma once

// How a type divides into parts. Whatever walks through a value goes by this.

#include <array>
#include <bitset>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <winline/detail/keys/fields.hpp>

namespace winline::detail {

enum class Kind {
  other,
  scalar,
  empty,
  bits,
  array,
  sequence,    ///< a vector or a string
  collection,  ///< a container whose elements lie apart
  optional,
  variant,
  tuple,
  record,  ///< a plain struct
  listed,  ///< a class that lists its fields in `winline_fields`
};

template <class T, template <class...> class Family>
inline constexpr bool is_a = false;
template <template <class...> class Family, class... Argument>
inline constexpr bool is_a<Family<Argument...>, Family> = true;

template <class T>
inline constexpr bool is_array = std::is_array_v<T>;
template <class T, std::size_t N>
inline constexpr bool is_array<std::array<T, N>> = N > 0;

template <class T>
inline constexpr bool is_bitset = false;
template <std::size_t N>
inline constexpr bool is_bitset<std::bitset<N>> = N > 0;

template <class T>
inline constexpr bool has_no_room = std::is_empty_v<T> || std::is_same_v<T, std::bitset<0>>;
template <class T>
inline constexpr bool has_no_room<std::array<T, 0>> = true;

// `class T::set` is T itself only if T is called `set`, and not if it derives from one. So these
// concepts need none of the containers' headers, which are slow to compile.

template <class T>
concept Deque = std::same_as<T, class T::deque> && requires { typename T::allocator_type; };

/// A comparator with a state of its own would be a part that cannot be seen.
template <class T>
concept Sorted = (std::same_as<T, class T::set> || std::same_as<T, class T::multiset> ||
                  std::same_as<T, class T::map> || std::same_as<T, class T::multimap>) &&
                 std::is_empty_v<typename T::key_compare> && requires { typename T::node_type; };

/// Converts to T alone, so that a base class's list cannot pass for that of a class with more.
template <class T>
struct Exactly {
  template <std::same_as<T> Same>
  operator const Same&() const {
    std::abort();
  }
};

template <class T>
concept ListsFields = requires { winline_fields(Exactly<T>{}); };

// NOLINTBEGIN(bugprone-branch-clone): a submission keeps only the branches that it takes
template <class T>
constexpr Kind classify() {
  if constexpr (std::is_enum_v<T> ||
                (std::numeric_limits<std::decay_t<T>>::is_integer && !std::is_class_v<T>)) {
    return Kind::scalar;
  } else if constexpr (has_no_room<T>) {
    return Kind::empty;
  } else if constexpr (is_bitset<T>) {
    return Kind::bits;
  } else if constexpr (is_array<T>) {
    return Kind::array;
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::basic_string>) {
    return Kind::sequence;
  } else if constexpr (Deque<T> || Sorted<T>) {
    return Kind::collection;
  } else if constexpr (is_a<T, std::optional>) {
    return Kind::optional;
  } else if constexpr (is_a<T, std::variant>) {
    return Kind::variant;
  } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
    return Kind::tuple;
  } else if constexpr (ListsFields<T>) {
    return Kind::listed;
  } else {
    return field_count<T>() > 0 ? Kind::record : Kind::other;
  }
}
// NOLINTEND(bugprone-branch-clone)

template <class T>
inline constexpr Kind kind_of = classify<T>();

template <class T>
concept HasParts = kind_of<T> == Kind::tuple || kind_of<T> == Kind::listed ||
                   (kind_of<T> == Kind::record && field_count<T>() <= max_fields);

/// Returns `use(parts...)`.
template <class T, class Use>
auto with_parts(const T& value, Use use) {
  if constexpr (kind_of<T> == Kind::tuple) {
    return std::apply(use, value);
  } else if constexpr (kind_of<T> == Kind::listed) {
    return std::apply(use, winline_fields(value));
  } else {
    return detail::with_fields(value, use);
  }
}

}  // namespace winline::detail
