#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/describe.hpp>
#include <winline/result.hpp>

namespace winline {

template <Game G>
struct DotOptions {
  std::int64_t max_nodes = 60;
  std::function<std::string(const typename G::State&)> state_label = describe<typename G::State>;
  std::function<std::string(const typename G::Move&)> move_label = describe<typename G::Move>;
};

namespace detail {

/// Graphviz would read backslashes as commands and ampersands as HTML entities.
inline std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') {
      quoted += {'\\', byte};
    } else if (byte == '&') {
      quoted += "&amp;";
    } else if (byte == '\n') {
      quoted += "\\n";
    } else {
      quoted += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
  }
  return quoted + '"';
}

template <class G>
class Drawing {
 public:
  Drawing(const G& game, const DotOptions<G>& options)
      : game_(game), options_(options), store_(meter_) {}

  std::string draw(const State<G>& start, const Line<G>& line) {
    Id from = place(start);
    for (const StepOf<G>& step : line) {
      const Id to = place(step.state);
      if (to == no_id) break;
      line_edges_.push_back({from, to, options_.move_label(step.move)});
      from = to;
    }
    const std::size_t on_line = states_.size();
    for (const Edge& edge : line_edges_)
      write(edge, R"(, color="#1a5fb4", fontcolor="#1a5fb4", penwidth=2.5, weight=4)");
    for (Id node = 0; node < states_.size(); ++node) draw_node(node, node < on_line);

    const std::string caption = fmt::format(
        "{} {} state{}, with a cap of {}\nblue: the line    green: won    grey: dead end{}",
        complete_ ? "All" : "Only", states_.size(), states_.size() == 1 ? "" : "s",
        options_.max_nodes, complete_ ? "" : "    dashed: has moves to states not shown");
    return fmt::format(
        "digraph winline {{\n"
        "  graph [label={}, fontname=Helvetica, fontsize=11, nodesep=0.25, ranksep=0.3];\n"
        "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11, height=0.3];\n"
        "  edge [color=\"#9a9996\", fontcolor=\"#5e5c64\", fontname=Helvetica, fontsize=9, "
        "arrowsize=0.7];\n"
        "{}}}\n",
        dot_string(caption), body_);
  }

 private:
  struct Edge {
    Id from = no_id, to = no_id;
    std::string label;
    bool operator==(const Edge&) const = default;
  };

  /// The state's node, or `no_id` if the picture is full.
  Id place(const State<G>& state) {
    const Identity<G> key = identity_of(game_, state);
    if (const Id id = store_.find(key); id != no_id) return id;
    if (std::int64_t(states_.size()) >= options_.max_nodes) return no_id;
    states_.push_back(state);
    return store_.add(key, hash_of(key));
  }

  void draw_node(Id node, bool on_line) {
    const State<G> state = states_[node];  // a copy, as the vector may move
    bool has_moves = false;
    bool hides_moves = false;
    const auto play = [&](const Move<G>& move, const State<G>& next) {
      has_moves = true;
      const Edge edge{node, place(next), options_.move_label(move)};
      hides_moves = hides_moves || edge.to == no_id;
      if (edge.to != no_id && std::ranges::find(line_edges_, edge) == line_edges_.end())
        write(edge, "");
    };
    const bool won = is_won(game_, state);
    if (!won && !cannot_win(game_, state)) game_.moves(state, play);
    complete_ = complete_ && !hides_moves;
    body_ +=
        fmt::format("  n{} [label={}, style=\"rounded,filled{}\", fillcolor=\"{}\"{}];\n", node,
                    dot_string(options_.state_label(state)), hides_moves ? ",dashed" : "",
                    won         ? "#8ff0a4"
                    : has_moves ? "white"
                                : "#deddda",
                    on_line ? R"(, color="#1a5fb4", penwidth=2)" : "");
  }

  void write(const Edge& edge, std::string_view style) {
    body_ += fmt::format("  n{} -> n{} [label={}{}];\n", edge.from, edge.to,
                         dot_string(" " + edge.label), style);
  }

  const G& game_;
  const DotOptions<G>& options_;
  Meter meter_;
  Store<Identity<G>> store_;
  std::vector<State<G>> states_;
  std::vector<Edge> line_edges_;
  std::string body_;
  bool complete_ = true;
};

}  // namespace detail

/// The game as a Graphviz graph: the line, then the states nearest to it, up to the cap.
template <Game G>
std::string to_dot(const G& game, const typename G::State& start, const Line<G>& line = {},
                   const DotOptions<G>& options = {}) {
  if (options.max_nodes < 1) throw std::invalid_argument("winline: max_nodes must be at least 1");
  return detail::Drawing<G>(game, options).draw(start, line);
}

}  // namespace winline
