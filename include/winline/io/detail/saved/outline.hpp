#pragma once

// Spells out what a type holds, with nothing in it that a compiler or a target decides.

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include <winline/detail/keys/unpack.hpp>
#include <winline/io/detail/saved/packed.hpp>

namespace winline::detail {

// NOLINTBEGIN(misc-no-recursion): as deep as a type is nested
class Outliner {
 public:
  template <class T>
  std::string of() {
    constexpr Kind kind = kind_of<T>;
    if constexpr (kind == Kind::scalar) {
      return Scalar<T>::name();
    } else if constexpr (kind == Kind::empty) {
      return "()";
    } else if constexpr (kind == Kind::bits) {
      return "bits(" + std::to_string(T().size()) + ")";
    } else if constexpr (kind == Kind::array) {
      return "array(" + std::to_string(length_of<T>) + "," + of<ElementOf<T>>() + ")";
    } else if constexpr (kind == Kind::sequence || kind == Kind::collection) {
      return (Sorted<T> ? "set" : "list") + of_each(Types<typename T::value_type>{});
    } else if constexpr (kind == Kind::optional) {
      return "optional" + of_each(Types<typename T::value_type>{});
    } else if constexpr (kind == Kind::variant) {
      return "variant" + of_each(static_cast<const T*>(nullptr));
    } else {
      static char mark = 0;  // its address stands for T
      const auto outer = std::ranges::find(within_, &mark);
      if (outer != within_.end()) return "outer(" + std::to_string(within_.end() - outer) + ")";
      within_.push_back(&mark);
      std::string parts = of_each(PartsOf<T>{});
      within_.pop_back();
      return parts;
    }
  }

 private:
  template <class... Part>
  std::string of_each(Types<Part...> /*parts*/) {
    std::string text = "(";
    ((text += text.size() > 1 ? "," : "", text += of<std::remove_cv_t<Part>>()), ...);
    return text + ")";
  }
  template <class... Choice>
  std::string of_each(const std::variant<Choice...>* /*variant*/) {
    return of_each(Types<Choice...>{});
  }

  std::vector<const char*> within_;
};
// NOLINTEND(misc-no-recursion)

/// Returns a text such as `(array(2,int),bool)`.
template <class T>
std::string outline_of() {
  return Outliner().of<T>();
}

}  // namespace winline::detail
