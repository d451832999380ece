#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include <winline/game.hpp>
#include <winline/io/detail/utf8.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/chart.hpp>

namespace winline::detail {

/// Graphviz would read backslashes as commands and ampersands as HTML entities. It also refuses a
/// string of over 16 KiB unless it comes in parts, and a node that is far too wide or high.
inline std::string dot_string(std::string_view text) {
  constexpr std::size_t longest_part = 8000;
  constexpr int widest = 2000;
  constexpr int highest = 1000;
  std::string quoted = "\"";
  std::size_t part_start = 0;
  for (int column = 0, row = 0; !text.empty() && row < highest; ++column) {
    const std::size_t length = character_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '\n' || column == widest) {
      quoted += ++row < highest ? "\\n" : "\\n...";
      column = byte == '\n' ? -1 : 0;
    }
    if (length == 0) {
      quoted += fmt::format("\\\\x{:02X}", byte);
    } else if (byte == '"' || byte == '\\') {
      quoted += {'\\', text[0]};
    } else if (byte == '&') {
      quoted += "&amp;";
    } else if (byte != '\n') {
      quoted += byte < ' ' ? " " : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
    if (quoted.size() < part_start + longest_part) continue;
    quoted += "\" + \"";
    part_start = quoted.size();
  }
  return quoted + '"';
}

template <class G, class Style>
class Drawing {
 public:
  Drawing(const G& game, const Style& style)
      : game_(game), style_(style), budget_(no_limits_, meter_), chart_(meter_) {}

  std::string draw(const State<G>& start, const Line<G>& line) {
    Id from = chart_.add_start(game_, start, budget_);
    for (const StepOf<G>& step : line) {
      const Id to = chart_.add_start(game_, step.state, budget_);
      if (!is_shown(to)) break;
      line_edges_.push_back({from, to, style_.move_label(step.move)});
      from = to;
    }
    const Id on_line = chart_.store.size();
    for (const Edge& edge : line_edges_)
      write(edge, R"(, color="#1a5fb4", fontcolor="#1a5fb4", penwidth=2.5, weight=4)");

    std::vector<Edge> edges;
    const auto goes_on = [&](Id node, const State<G>& state) {
      return is_shown(node) && !is_won(game_, state) && !cannot_win(game_, state);
    };
    chart_.draw(game_, budget_, goes_on, [&](Id node, const StepOf<G>& step, Id to) {
      edges.push_back({node, to, style_.move_label(step.move)});
    });
    Id shown = 0;
    for (auto edge = edges.begin(); shown < chart_.store.size() && is_shown(shown); ++shown) {
      for (; edge != edges.end() && edge->from == shown; ++edge) {
        if (is_shown(edge->to) && std::ranges::find(line_edges_, *edge) == line_edges_.end())
          write(*edge, "");
      }
      draw_node(shown, shown < on_line);
    }

    const std::string caption = fmt::format(
        "{} {} state{}, with a cap of {}\nblue: the line    green: won    grey: dead end{}",
        complete_ ? "All" : "Only", shown, shown == 1 ? "" : "s", style_.max_nodes,
        complete_ ? "" : "    dashed: has moves to states not shown");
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

  bool is_shown(Id node) const { return node < style_.max_nodes; }

  void draw_node(Id node, bool on_line) {
    const State<G>& state = chart_.states[node];
    const auto moves = chart_.graph.edges(node);
    const bool hides_moves =
        std::ranges::any_of(moves, [&](auto move) { return !is_shown(move.to); });
    complete_ = complete_ && !hides_moves;
    const char* const colour = is_won(game_, state) ? "#8ff0a4"
                               : moves.empty()      ? "#deddda"
                                                    : "white";
    body_ += fmt::format("  n{} [label={}, style=\"rounded,filled{}\", fillcolor=\"{}\"{}];\n",
                         node, dot_string(style_.state_label(state)), hides_moves ? ",dashed" : "",
                         colour, on_line ? R"(, color="#1a5fb4", penwidth=2)" : "");
  }

  void write(const Edge& edge, std::string_view style) {
    body_ += fmt::format("  n{} -> n{} [label={}{}];\n", edge.from, edge.to,
                         dot_string(" " + edge.label), style);
  }

  const G& game_;
  const Style& style_;
  Options no_limits_;
  Meter meter_;
  Budget budget_;
  Chart<G> chart_;
  std::vector<Edge> line_edges_;
  std::string body_;
  bool complete_ = true;
};

}  // namespace winline::detail
