#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Returns `work()`, or throws a `LimitError` if that reaches a limit.
template <class Work>
auto within_limits(Work work) {
  using Product = decltype(work());
  std::optional<std::conditional_t<std::is_void_v<Product>, Nothing, Product>> product;
  const auto run = [&] {
    if constexpr (std::is_void_v<Product>) {
      work();
    } else {
      product.emplace(work());
    }
  };
  if (const Limit limit = detail::limit_reached_by(run); limit != Limit::none)
    throw LimitError(limit);
  if constexpr (!std::is_void_v<Product>) return Product(*std::move(product));
}

}  // namespace winline::detail
