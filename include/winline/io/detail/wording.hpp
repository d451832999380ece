#pragma once

// Writes numbers for people, in the same way in a report and on a page.

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <winline/io/detail/text.hpp>

namespace winline::detail {

WINLINE_COLD inline std::string counted(std::int64_t count, std::string_view thing) {
  return joined({count, " ", thing, count == 1 ? "" : "s"});
}

WINLINE_COLD inline std::string to_digits(double number, int digits) {
  return fmt::vformat("{:.{}g}", fmt::make_format_args(number, digits));
}

/// Gives four digits, or two for a tiny share. A share just below 1 gets more, so that it does not
/// read as 100%.
WINLINE_COLD inline std::string percent(double share) {
  constexpr double tiny_share = 1e-4;
  constexpr int most_digits = 10;
  for (int digits = share < tiny_share ? 2 : 4;; ++digits) {
    const std::string number = to_digits(100 * share, digits);
    if (std::string_view(number) != "100" || share == 1 || digits == most_digits)
      return joined({number, "%"});
  }
}

}  // namespace winline::detail
