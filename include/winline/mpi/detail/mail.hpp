#pragma once

// Values as bytes, between processes of the same program.

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/keys/unpack.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// A state that is compared through `key` may hold anything, but one that is sent may not.
template <class State>
constexpr bool require_sendable() {
  constexpr Fault fault = shape_of<State>().fault;
  static_assert(fault != Fault::pointer,
                "winline: a State with a pointer or a view cannot be sent to another rank, where "
                "it would point at nothing; keep that data in the game, and an index in the State");
  static_assert(fault == Fault::none || fault == Fault::pointer,
                "winline: to be sent to another rank, a State must be one that needs no key(): "
                "integers, containers and structs of those, or a class with winline_fields");
  return fault == Fault::none;
}

/// Others are sent packed.
template <class T>
concept SentAsItIs = std::is_trivially_copyable_v<T>;

class Outbox {
 public:
  explicit Outbox(Meter& meter) : bytes(meter) {}

  template <class T>
  void put(const T& value) {
    put_each(std::span(&value, 1));
  }

  template <class T>
  void put(const Array<T>& values) {
    put(values.size());
    put_each(std::span<const T>(values));
  }

  template <class T>
  void put_each(std::span<const T> values) {
    const auto write = [&](const void* first, std::size_t count) {
      const std::size_t size = bytes.size();
      bytes.make_room(size + count);
      if (count > 0) std::memcpy(bytes.end(), first, count);
      bytes.adopt(size + count);
    };
    if constexpr (SentAsItIs<T>) {
      write(values.data(), values.size_bytes());
    } else {
      for (const T& value : values) detail::write_bytes(value, write);
    }
  }

  Array<char> bytes;
};

class Inbox {
 public:
  Inbox(const char* first, std::size_t size) : at_(first), end_(first + size) {}

  template <class T>
  void get(T& value) {
    if constexpr (SentAsItIs<T>) {
      read(&value, 1);
    } else {
      detail::unpack_into(value, at_);
    }
  }

  template <class T>
  void get(Array<T>& values) {
    std::size_t count = 0;
    get(count);
    values.clear();
    if constexpr (SentAsItIs<T>) {
      append_bytes(values, count);
    } else {
      for (T value{}; count > 0; --count) append_one(values, value);
    }
  }

  /// For what `put_each` has put. The values start as copies of `model`.
  template <class T>
  void append_rest(Array<T>& values, const T& model) {
    if constexpr (SentAsItIs<T>) {
      append_bytes(values, std::size_t(end_ - at_) / sizeof(T));
    } else {
      for (T value = model; at_ != end_;) append_one(values, value);
    }
  }

 private:
  template <class T>
  void read(T* values, std::size_t count) {
    if (count > 0) std::memcpy(static_cast<void*>(values), at_, count * sizeof(T));
    at_ += count * sizeof(T);
  }

  template <class T>
  void append_bytes(Array<T>& values, std::size_t count) {
    const std::size_t size = values.size();
    values.make_room(size + count);
    read(values.end(), count);
    values.adopt(size + count);
  }

  template <class T>
  void append_one(Array<T>& values, T& scratch) {
    get(scratch);
    values.push(scratch);
  }

  const char* at_;
  const char* end_;
};

}  // namespace winline::detail
