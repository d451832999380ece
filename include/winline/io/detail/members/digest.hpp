#pragma once

// Digests a game's data members, by which one level is told from another. Files depend on the
// digests, so they must never change, and hold nothing that a target decides. See
// docs/contributing/table-format.md.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <winline/detail/keys/kind.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/detail/members/aggregates.hpp>
#include <winline/io/detail/saved/portable.hpp>
#include <winline/result.hpp>

namespace winline::detail {

/// A standard container, which unlike a view owns its elements.
template <class T>
concept Container = requires(const T& container) {
  typename T::allocator_type;
  typename T::value_type;
  container.begin() != container.end();
};

enum class MemberKind { none, number, bits, elements, optional, variant, tuple, members };

// NOLINTBEGIN(bugprone-branch-clone): each test compiles only if those before it fail
template <class T>
constexpr MemberKind member_kind() {
  const auto if_readable = []<class Part>(std::type_identity<Part>, MemberKind kind) {
    return member_kind<std::remove_const_t<Part>>() == MemberKind::none ? MemberKind::none : kind;
  };
  if constexpr (std::is_volatile_v<T> || std::is_function_v<T> || !requires { sizeof(T); }) {
    return MemberKind::none;
  } else if constexpr (std::is_floating_point_v<T> || std::is_enum_v<T> ||
                       (!std::is_class_v<T> && std::numeric_limits<std::decay_t<T>>::is_integer)) {
    return MemberKind::number;
  } else if constexpr (has_no_room<T> || std::is_same_v<T, Stats>) {
    return MemberKind::none;  // statistics differ from run to run
  } else if constexpr (ListsFields<T>) {
    return MemberKind::members;
  } else if constexpr (is_bitset<T>) {
    return MemberKind::bits;
  } else if constexpr (is_array<T>) {
    using Element = std::remove_reference_t<decltype(std::declval<T&>()[0])>;
    return if_readable(std::type_identity<Element>{}, MemberKind::elements);
  } else if constexpr (std::is_class_v<T> && std::is_aggregate_v<T>) {
    return MemberKind::members;
  } else if constexpr (is_a<T, std::optional>) {
    return if_readable(std::type_identity<typename T::value_type>{}, MemberKind::optional);
  } else if constexpr (is_a<T, std::variant>) {
    return MemberKind::variant;
  } else if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
    return MemberKind::tuple;
  } else if constexpr (Container<T>) {
    // The elements of a JSON value are of its own type.
    if constexpr (std::is_same_v<T, typename T::value_type>) {
      return MemberKind::none;
    } else {
      return if_readable(std::type_identity<typename T::value_type>{}, MemberKind::elements);
    }
  } else {
    return MemberKind::none;
  }
}
// NOLINTEND(bugprone-branch-clone)

/// A digest for each data member in order, those of the bases first. An unreadable one has none.
using MemberDigests = std::vector<std::optional<std::uint64_t>>;

// NOLINTBEGIN(misc-no-recursion): as deep as a member that is a tree
class Digester {
 public:
  template <class T>
  MemberDigests members_of(const T& value) {
    MemberDigests members;
    static char type = 0;  // its address stands for T
    const Place place{std::addressof(value), &type};
    // A reference may lead back to a struct that holds it.
    if (std::find(within_.begin(), within_.end(), place) != within_.end()) return members;
    within_.push_back(place);
    add_members(members, value);
    within_.pop_back();
    return members;
  }

 private:
  using Place = std::pair<const void*, const char*>;

  using Digest = std::optional<std::uint64_t>;

  /// A field of a const struct. Unless it is `mutable`, it is const itself.
  struct Field {
    // NOLINTBEGIN(*-explicit-*): the fields are passed as they are
    template <class T>
      requires(std::is_const_v<T> || !std::is_arithmetic_v<T>)
    Field([[maybe_unused]] T& field) {
      if constexpr (std::is_const_v<T> && !std::is_volatile_v<T>) {
        address = static_cast<const void*>(std::addressof(field));
        digest = [](Digester& by, const void* at) { return by.digest_of(*static_cast<T*>(at)); };
      }
    }
    /// For a `mutable` number, which may be a bit-field that no reference can bind.
    Field(...) {}
    // NOLINTEND(*-explicit-*)

    const void* address = nullptr;
    Digest (*digest)(Digester&, const void*) = nullptr;
  };

  template <class T>
  void add_members([[maybe_unused]] MemberDigests& members, [[maybe_unused]] const T& value) {
    if constexpr (member_kind<T>() != MemberKind::members) {
      if (const Digest digest = digest_of(value)) members.push_back(digest);
    } else if constexpr (ListsFields<T>) {
      std::apply([&](const auto&... field) { (members.push_back(digest_of(field)), ...); },
                 winline_fields(value));
    } else {
      add_elements(members, value, BasesOf<T>{});
    }
  }

  template <class T, class... Base>
  void add_elements(MemberDigests& members, const T& value, [[maybe_unused]] Types<Base...> bases) {
    [[maybe_unused]] const auto add_base = [&]<class B>(std::type_identity<B> /*base*/) {
      if constexpr (std::is_convertible_v<const T*, const B*>) add_members<B>(members, value);
    };
    (add_base(std::type_identity<Base>{}), ...);
    if constexpr (!(std::is_empty_v<Base> && ...)) {
      detail::each_own_number(
          value, [&](const auto& number) { members.push_back(digest_of(number)); }, bases);
    } else if constexpr (constexpr int own = element_count<T>() - int{sizeof...(Base)}; own > 0) {
      add_fields(members, value, std::make_index_sequence<std::size_t{own}>{});
    }
  }

  template <class T, std::size_t... I>
  void add_fields(MemberDigests& members, const T& value, std::index_sequence<I...> /*fields*/) {
    const auto add = [&](Repeated<Field, I>... fields) {
      for (const Field* field : {&fields...})
        members.push_back(field->digest != nullptr ? field->digest(*this, field->address)
                                                   : Digest());
    };
    detail::with_own_fields<int{sizeof...(I)}>(value, add);
  }

  template <class T>
  Digest digest_of([[maybe_unused]] const T& value) {
    constexpr MemberKind kind = member_kind<T>();
    Digest digest;
    [[maybe_unused]] const auto add = [&](const Digest& part) {
      if (part) digest = mixed(digest.value_or(0), *part);
    };
    if constexpr (kind == MemberKind::number) {
      add(word_of(value));
      if constexpr (sizeof(T) > 8 && !std::is_floating_point_v<T>)
        add(std::uint64_t(typename IntegerFor<T>::type(value) >> 64));
    } else if constexpr (kind == MemberKind::bits) {
      for (std::size_t i = 0; i < value.size(); ++i) add(digest_of(value.test(i)));
    } else if constexpr (kind == MemberKind::elements) {
      // The order in a set or a map may depend on the target.
      constexpr bool has_order = !requires { typename T::key_type; };
      std::uint64_t count = 0;
      std::uint64_t sum = 0;
      for (const auto& element : value) {
        sum += mixed(has_order ? count : 0, digest_of_element<T>(element).value_or(0));
        ++count;
      }
      digest = mixed(count, sum);
    } else if constexpr (kind == MemberKind::optional) {
      add(value ? 1U : 0U);
      if (value) add(digest_of(*value));
    } else if constexpr (kind == MemberKind::variant) {
      add(value.index());
      std::visit([&](const auto& choice) { add(digest_of(choice)); }, value);
    } else if constexpr (kind == MemberKind::tuple) {
      std::apply([&](const auto&... part) { (add(digest_of(part)), ...); }, value);
    } else if constexpr (kind == MemberKind::members) {
      for (const Digest& member : members_of(value)) add(member);
    }
    return digest;
  }

  /// A `vector<bool>` may hand out proxies.
  template <class Range, class Element>
  Digest digest_of_element(const Element& element) {
    if constexpr (requires { requires std::is_same_v<typename Range::value_type, bool>; }) {
      return digest_of(bool(element));
    } else {
      return digest_of(element);
    }
  }

  template <class T>
  static std::uint64_t word_of(T number) {
    if constexpr (std::is_floating_point_v<T>) {
      // Both zeros count as one value, and so do all NaNs.
      const std::uint64_t bits = hidden_bits(static_cast<double>(number));
      const std::uint64_t size = bits << 1 >> 1;
      return size == 0 ? 0 : size > bits_of_infinity ? bits_of_infinity + 1 : bits;
    } else {
      return std::uint64_t(typename IntegerFor<T>::type(number));
    }
  }

  static std::uint64_t mixed(std::uint64_t seed, std::uint64_t word) {
    std::array<char, 8> bytes{};
    for (std::size_t i = 0; i < 8; ++i) bytes[i] = char(word >> 8 * i);
    return checksum_of({bytes.data(), bytes.size()}, seed);
  }

  std::vector<Place> within_;
};
// NOLINTEND(misc-no-recursion)

template <class G>
MemberDigests member_digests(const G& game) {
  return Digester().members_of(game);
}

/// Says how a game's members differ from another's, or nothing if they do not. Members that are not
/// read do not count, so a cache may come and go.
inline std::optional<std::string> difference(const MemberDigests& ours,
                                             const MemberDigests& theirs) {
  const auto is_read = [](const std::optional<std::uint64_t>& digest) {
    return digest.has_value();
  };
  auto other = std::find_if(theirs.begin(), theirs.end(), is_read);
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (!ours[i]) continue;
    const std::string member = "the game's data member " + std::to_string(i + 1);
    if (other == theirs.end()) return member + " is new";
    if (*other != ours[i]) return member + " differs";
    other = std::find_if(other + 1, theirs.end(), is_read);
  }
  if (other != theirs.end()) return "the game had more data members";
  return std::nullopt;
}

}  // namespace winline::detail
