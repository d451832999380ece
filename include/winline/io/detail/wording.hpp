#pragma once

// Figures for people, alike in a report and on a page.

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace winline::detail {

/// One finding of a report.
struct Fact {
  std::string label;
  std::string figure;
  std::string remark{};
};

inline std::string counted(std::int64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

/// Four digits; two of a tiny share, and as many as tell a large one from a certainty.
inline std::string percent(double share) {
  std::string text = fmt::format("{:.{}g}%", 100 * share, share < 1e-4 ? 2 : 4);
  for (int digits = 5; text == "100%" && digits <= 10; ++digits)
    text = fmt::format("{:.{}g}%", 100 * share, digits);
  return text;
}

}  // namespace winline::detail
