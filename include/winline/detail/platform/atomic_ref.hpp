#pragma once

// `std::atomic_ref` for integers, which libc++ lacks before version 19.

#include <atomic>

namespace winline::detail {

#if defined(_LIBCPP_VERSION) && !defined(__cpp_lib_atomic_ref)
template <class T>
class AtomicRef {
  using Order = std::memory_order;

 public:
  explicit AtomicRef(T& value) : at_(&value) {}

  T load(Order order) const { return __atomic_load_n(at_, int(order)); }
  void store(T value, Order order) const { __atomic_store_n(at_, value, int(order)); }
  T exchange(T value, Order order) const { return __atomic_exchange_n(at_, value, int(order)); }
  T fetch_add(T value, Order order) const { return __atomic_fetch_add(at_, value, int(order)); }
  T fetch_or(T value, Order order) const { return __atomic_fetch_or(at_, value, int(order)); }
  /// The order must be one that a load can have.
  bool compare_exchange_weak(T& expected, T value, Order order) const {
    return __atomic_compare_exchange_n(at_, &expected, value, true, int(order), int(order));
  }

 private:
  T* at_;
};
#else
template <class T>
using AtomicRef = std::atomic_ref<T>;
#endif

template <class T>
AtomicRef<T> atomically(T& value) {
  return AtomicRef<T>(value);
}

}  // namespace winline::detail
