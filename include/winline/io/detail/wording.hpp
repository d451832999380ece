#pragma once

// Figures for people, alike in a report and on a page.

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

/// Four digits; two of a tiny share, and as many as tell a large one from a certainty.
WINLINE_COLD inline std::string percent(double share) {
  for (int digits = share < 1e-4 ? 2 : 4;; ++digits) {
    const std::string number = to_digits(100 * share, digits);
    if (std::string_view(number) != "100" || share == 1 || digits == 10)
      return joined({number, "%"});
  }
}

}  // namespace winline::detail
