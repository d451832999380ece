#pragma once

// Tables hold values as `pack` makes them, with the target's widths, byte order and bit-fields.
// Files hold the values of their fields. This translates between the two without making the value.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include <winline/detail/keys/unpack.hpp>
#include <winline/io/detail/saved/codec.hpp>

namespace winline::detail {

/// An integer in a file has a value and no width, since that of `long` depends on the target.
template <class T>
struct Scalar {
  using Integer = typename IntegerFor<T>::type;
  static constexpr bool is_wide = sizeof(T) > 8;
  /// Whether an enum has a sign is up to the compiler.
  static constexpr bool has_sign = std::is_enum_v<T> || Integer(-1) < Integer(1);

  static std::string name() {
    if (std::is_same_v<T, bool>) return "bool";
    if (Character<T>) return "char";
    return std::string(std::is_enum_v<T> ? "enum"
                       : has_sign        ? "int"
                                         : "uint") +
           (is_wide ? "128" : "");
  }

  /// The value modulo 2^64.
  static std::uint64_t to_word(Integer value) { return std::uint64_t(value); }

  static Integer from_word(const Decoder& in, std::uint64_t word) {
    if (to_word(Integer(word)) != word) [[unlikely]]
      refuse(in, word);
    return Integer(word);
  }

  static void write(Encoder& out, Integer value) {
    if constexpr (is_wide) {
      out.natural(to_word(value));
      out.natural(to_word(value >> 64));
    } else if constexpr (has_sign) {
      out.integer(std::int64_t(to_word(value)));
    } else {
      out.natural(value);
    }
  }

  static Integer read(Decoder& in) {
    if constexpr (is_wide) {
      const std::uint64_t low = in.natural();
      return Integer(in.natural()) << 64 | Integer(low);
    } else {
      return from_word(in, has_sign ? std::uint64_t(in.integer()) : in.natural());
    }
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(const Decoder& in, std::uint64_t word) {
    in.refuse(TableFault::too_wide,
              "holds the number " +
                  (has_sign ? std::to_string(std::int64_t(word)) : std::to_string(word)) +
                  ", which does not fit its type here");
  }
};

/// How many containers may lie within each other, as in a state that is a tree.
inline constexpr int deepest_nesting = 1000;

template <class... Part>
constexpr std::size_t bytes_apart(Types<Part...> /*parts*/) {
  return (packed_bytes<Part> + ... + 0);
}

/// A struct that is packed as it lies in memory, where its bit-fields share bytes.
template <class T>
concept SharesBytes =
    kind_of<T> == Kind::record && Unpadded<T> && bytes_apart(PartsOf<T>{}) != sizeof(T);

/// A bitset's bits from the lowest, eight a byte. That is how a little-endian target keeps them.
template <std::size_t N>
struct BitBytes {
  explicit BitBytes(const std::bitset<N>& bits = {}) {
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(bytes.data(), &bits, bytes.size());
    } else {
      for (std::size_t i = 0; i < N; ++i) bytes[i / 8] |= std::uint8_t(bits[i] << i % 8);
    }
  }

  std::bitset<N> bits() const {
    std::bitset<N> bits;
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(static_cast<void*>(&bits), bytes.data(), bytes.size());
    } else {
      for (std::size_t i = 0; i < N; ++i) bits[i] = (bytes[i / 8] >> i % 8 & 1) != 0;
    }
    return bits;
  }

  std::array<std::uint8_t, (N + 7) / 8> bytes{};
};

// NOLINTBEGIN(misc-no-recursion): at most `deepest_nesting` levels
/// Translates packed bytes for a file.
class PackedWriter {
 public:
  PackedWriter(Encoder& out, const char* packed) : out_(out), at_(packed) {}

  template <class T>
  void write() {
    constexpr Kind kind = kind_of<T>;
    if constexpr (kind == Kind::scalar) {
      Scalar<T>::write(out_, unpack<typename Scalar<T>::Integer>(at_));
    } else if constexpr (kind == Kind::bits) {
      for (const std::uint8_t byte : BitBytes(unpack<T>(at_)).bytes) out_.byte(byte);
    } else if constexpr (kind == Kind::array) {
      for (std::size_t i = 0; i < length_of<T>; ++i) write<ElementOf<T>>();
    } else if constexpr (kind == Kind::sequence || kind == Kind::collection) {
      if (++depth_ > deepest_nesting)
        throw std::length_error("winline: cannot save a key with containers over 1000 levels deep");
      const std::size_t length = unpack_length(at_);
      out_.natural(length);
      for (std::size_t i = 0; i < length; ++i) write<typename T::value_type>();
      --depth_;
    } else if constexpr (kind == Kind::optional) {
      if (copy_tag() != 0) write<std::remove_cv_t<typename T::value_type>>();
    } else if constexpr (kind == Kind::variant) {
      write_choice(static_cast<const T*>(nullptr));
    } else if constexpr (SharesBytes<T>) {
      const T value = unpack<T>(at_);
      detail::with_parts(value, [&](const auto&... parts) { (write_value(out_, parts), ...); });
    } else if constexpr (kind != Kind::empty) {
      write_each(PartsOf<T>{});
    }
  }

  template <class T>
  static void write_value(Encoder& out, const T& value) {
    const Packed<T> packed = detail::pack(value);
    PackedWriter(out, bytes_of(packed)).write<T>();
  }

 private:
  std::uint8_t copy_tag() {
    const auto tag = unpack<std::uint8_t>(at_);
    out_.natural(tag);
    return tag;
  }

  template <class... Choice>
  void write_choice(const std::variant<Choice...>* /*variant*/) {
    int left = copy_tag();
    ((left-- == 0 ? write<std::remove_cv_t<Choice>>() : void()), ...);
  }

  template <class... Part>
  void write_each(Types<Part...> /*parts*/) {
    (write<Part>(), ...);
  }

  Encoder& out_;
  const char* at_;
  int depth_ = 0;
};

/// Translates from a file to packed bytes, which it passes to `append(address, size)`.
template <class Append>
class PackedReader {
 public:
  PackedReader(Decoder& in, Append append) : in_(in), append_(append) {}

  template <class T>
  void read() {
    constexpr Kind kind = kind_of<T>;
    if constexpr (kind == Kind::scalar) {
      add(Scalar<T>::read(in_));
    } else if constexpr (kind == Kind::bits) {
      read_bits(T());
    } else if constexpr (kind == Kind::array) {
      for (std::size_t i = 0; i < length_of<T>; ++i) read<ElementOf<T>>();
    } else if constexpr (kind == Kind::sequence || kind == Kind::collection) {
      read_elements<typename T::value_type>();
    } else if constexpr (kind == Kind::optional) {
      if (copy_tag(1) != 0) read<std::remove_cv_t<typename T::value_type>>();
    } else if constexpr (kind == Kind::variant) {
      read_choice(static_cast<const T*>(nullptr));
    } else if constexpr (SharesBytes<T>) {
      read_bit_fields<T>();
    } else if constexpr (kind != Kind::empty) {
      read_each(PartsOf<T>{});
    }
  }

  template <class... Part>
  void read_each(Types<Part...> /*parts*/) {
    (read<Part>(), ...);
  }

 private:
  void add(const auto& value) { append_(&value, sizeof value); }

  std::uint8_t copy_tag(std::size_t last) {
    const auto tag = std::uint8_t(in_.natural_up_to(last));
    add(tag);
    return tag;
  }

  template <std::size_t N>
  void read_bits(const std::bitset<N>& /*type*/) {
    BitBytes<N> saved;
    for (std::uint8_t& byte : saved.bytes) byte = in_.byte();
    in_.require(saved.bytes.back() >> ((N - 1) % 8 + 1) == 0, "a bitset has too many bits");
    add(saved.bits());
  }

  template <class Element>
  void read_elements() {
    in_.require(++depth_ <= deepest_nesting, "a key is nested too deeply");
    const std::uint64_t length = in_.natural();
    std::uint64_t rest = length;
    for (; rest >= 128; rest /= 128) add(std::uint8_t(rest | 128));
    add(std::uint8_t(rest));
    // Any other element takes a byte, so a false length soon runs into the end.
    if constexpr (shape_of<Element>().bytes > 0 || shape_of<Element>().varies) {
      for (std::uint64_t i = 0; i < length; ++i) read<Element>();
    }
    --depth_;
  }

  template <class... Choice>
  void read_choice(const std::variant<Choice...>* /*variant*/) {
    int left = copy_tag(sizeof...(Choice) - 1);
    ((left-- == 0 ? read<std::remove_cv_t<Choice>>() : void()), ...);
  }

  template <class T>
  void read_bit_fields();

  Decoder& in_;
  Append append_;
  int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

struct AppendAt {
  char* end;
  void operator()(const void* bytes, std::size_t size) {
    std::memcpy(std::exchange(end, end + size), bytes, size);
  }
};

template <class Append>
template <class T>
void PackedReader<Append>::read_bit_fields() {
  using Fields = std::array<char, bytes_apart(PartsOf<T>{})>;
  Fields saved{};
  PackedReader<AppendAt>(in_, {saved.data()}).read_each(PartsOf<T>{});
  const char* at = saved.data();
  const T value = detail::unpack_fields<T>(PartsOf<T>{}, at);

  Fields kept{};
  AppendAt keep{kept.data()};
  detail::with_parts(value, [&](const auto&... parts) { (detail::write_bytes(parts, keep), ...); });
  if (kept != saved) in_.refuse(TableFault::too_wide, "holds a number too wide for its bit-field");
  add(value);
}

/// Reads a T into the form that `pack` gives. It must fit into the room that `meter` has left.
template <class T>
Packed<T> read_packed(Decoder& in, [[maybe_unused]] const Meter& meter) {
  Packed<T> packed{};
  if constexpr (shape_of<T>().varies) {
    const auto room = std::uint64_t(meter.room()) / 3;  // a string doubles, and then copies
    const auto append = [&](const void* bytes, std::size_t size) {
      if (packed.size() + size > room) throw std::bad_alloc();
      packed.append(static_cast<const char*>(bytes), size);
    };
    PackedReader(in, append).template read<T>();
  } else {
    PackedReader(in, AppendAt{reinterpret_cast<char*>(&packed)}).template read<T>();
  }
  return packed;
}

}  // namespace winline::detail
