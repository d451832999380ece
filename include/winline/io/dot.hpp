#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include <winline/game.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/drawing.hpp>
#include <winline/result.hpp>

namespace winline {

template <Game G>
struct DotOptions {
  std::int64_t max_nodes = 60;
  std::function<std::string(const typename G::State&)> state_label = describe<typename G::State>;
  std::function<std::string(const typename G::Move&)> move_label = describe<typename G::Move>;
};

/// The game as a Graphviz graph: the line, then the states nearest to it, up to the cap.
template <Game G>
std::string to_dot(const G& game, const typename G::State& start, const Line<G>& line = {},
                   const DotOptions<G>& options = {}) {
  if (options.max_nodes < 1) throw std::invalid_argument("winline: max_nodes must be at least 1");
  return detail::Drawing<G, DotOptions<G>>(game, options).draw(start, line);
}

}  // namespace winline
