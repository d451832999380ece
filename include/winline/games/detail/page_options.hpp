#pragma once

#include <string>
#include <utility>
#include <vector>

#include <winline/io/page_options.hpp>

namespace winline::detail {

/// Fills in a built-in game's own words, wherever the caller has given none.
inline PageOptions explained(PageOptions options, std::string about, std::vector<HelpEntry> help) {
  if (options.about.empty()) options.about = std::move(about);
  if (options.help.empty()) options.help = std::move(help);
  return options;
}

}  // namespace winline::detail
