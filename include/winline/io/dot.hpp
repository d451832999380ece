#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/game.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/checked_values.hpp>
#include <winline/io/detail/page/ratings.hpp>
#include <winline/io/detail/utf8.hpp>
#include <winline/io/picture.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Quotes a text for Graphviz, which would read backslashes as commands and ampersands as HTML
/// entities. It also refuses a string of over 16 KiB unless that comes in parts, and a node that is
/// far too wide or high.
inline std::string dot_string(std::string_view text, std::string_view line_end = "\\n") {
  constexpr std::size_t longest_part = 8000;
  constexpr int widest = 2000;
  constexpr int highest = 1000;
  std::string quoted = "\"";
  std::size_t part_start = 0;
  for (int column = 0, row = 0; !text.empty() && row < highest; ++column) {
    const std::size_t length = character_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '\n' || column == widest) {
      quoted.append(line_end).append(++row < highest ? "" : "...");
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

/// A function that makes labels. While it is the default, the game's own hook takes its place.
template <class T>
struct Label : std::function<std::string(const T&)> {
  Label() : Label::function(describe<T>), is_default(true) {}
  template <std::convertible_to<std::function<std::string(const T&)>> Function>
    requires(!std::same_as<Function, Label>)
  Label(Function given) : Label::function(std::move(given)) {}  // NOLINT(*-explicit-*)

  bool is_default = false;
};

template <class G, class Style>
class DotWriter {
 public:
  /// `remark(state)`, if it is given, goes under the label of each state.
  DotWriter(const G& game, const Style& style, Budget& budget,
            std::function<std::string(const State<G>&)> remark = nullptr)
      : game_(game),
        style_(style),
        budget_(budget),
        remark_(std::move(remark)),
        state_graph_(budget.meter()) {}

  std::string draw(const State<G>& start, const Line<G>& line) {
    Id from = state_graph_.add_start(game_, start, budget_);
    for (const StepOf<G>& step : line) {
      const Id to = state_graph_.add_start(game_, step.state, budget_);
      if (!is_shown(to)) break;
      line_edges_.push_back({from, to, label_of(state_graph_.states[from], step.move)});
      from = to;
    }
    const Id on_line = state_graph_.store.size();
    for (const Edge& edge : line_edges_) write(edge, line_edge_style);

    std::vector<Edge> edges;
    const auto goes_on = [&](Id node, const State<G>& state) {
      return is_shown(node) && !is_won(game_, state) && !cannot_win(game_, state);
    };
    state_graph_.draw(game_, budget_, goes_on, [&](Id node, const StepOf<G>& step, Id to) {
      edges.push_back({node, to, label_of(state_graph_.states[node], step.move)});
    });
    Id shown = 0;
    for (auto edge = edges.begin(); shown < state_graph_.store.size() && is_shown(shown); ++shown) {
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
  static constexpr const char* green = "#8ff0a4";
  static constexpr const char* grey = "#deddda";
  static constexpr const char* line_node_style = R"(, color="#1a5fb4", penwidth=2)";
  static constexpr const char* line_edge_style =
      R"(, color="#1a5fb4", fontcolor="#1a5fb4", penwidth=2.5, weight=4)";

  struct Edge {
    Id from = no_id, to = no_id;
    std::string label;
    bool operator==(const Edge&) const = default;
  };

  bool is_shown(Id node) const { return node < style_.max_nodes; }

  std::string label_of([[maybe_unused]] const State<G>& from, const Move<G>& move) const {
    if constexpr (NamesMoves<G>) {
      if (style_.move_label.is_default) return std::string(game_.move_name(from, move));
    }
    return style_.move_label(move);
  }

  /// A picture keeps its columns: its font has a fixed width, and its lines start at the left.
  std::string label_of(const State<G>& state) const {
    const auto with_remark = [&](std::string text) {
      if (remark_ && !text.ends_with('\n')) text += '\n';
      return remark_ ? text + remark_(state) : text;
    };
    if constexpr (Draws<G>) {
      if (style_.state_label.is_default) {
        std::string text = with_remark(winline::picture_text(game_, state));
        if (!text.ends_with('\n')) text += '\n';
        return dot_string(text, "\\l") + ", fontname=Courier";
      }
    }
    return dot_string(with_remark(style_.state_label(state)));
  }

  void draw_node(Id node, bool on_line) {
    const State<G>& state = state_graph_.states[node];
    const auto moves = state_graph_.graph.edges(node);
    const bool hides_moves =
        std::ranges::any_of(moves, [&](auto move) { return !is_shown(move.to); });
    complete_ = complete_ && !hides_moves;
    const char* const colour = is_won(game_, state) ? green : moves.empty() ? grey : "white";
    body_ += fmt::format("  n{} [label={}, style=\"rounded,filled{}\", fillcolor=\"{}\"{}];\n",
                         node, label_of(state), hides_moves ? ",dashed" : "", colour,
                         on_line ? line_node_style : "");
  }

  void write(const Edge& edge, std::string_view style) {
    body_ += fmt::format("  n{} -> n{} [label={}{}];\n", edge.from, edge.to,
                         dot_string(" " + edge.label), style);
  }

  const G& game_;
  const Style& style_;
  Budget& budget_;
  std::function<std::string(const State<G>&)> remark_;
  StateGraph<G> state_graph_;
  std::vector<Edge> line_edges_;
  std::string body_;
  bool complete_ = true;
};

}  // namespace winline::detail

namespace winline {

/// Designated initializers must follow this order: new options go at the end.
template <Game G>
struct DotOptions {
  std::int64_t max_nodes = 60;
  detail::Label<typename G::State> state_label{};  ///< any function, in place of `picture`
  detail::Label<typename G::Move> move_label{};    ///< likewise, in place of `move_name`
  Options limits{};  ///< for the work, and for what a solver has still to solve
};

namespace detail {

/// Returns `draw(budget)`.
template <class G, class Draw>
std::string draw_within(const DotOptions<G>& options, Draw draw) {
  if (options.max_nodes < 1) throw std::invalid_argument("winline: max_nodes must be at least 1");
  Meter meter;
  Budget budget(options.limits, meter);
  std::string graph;
  detail::within_limits([&] { graph = draw(budget); });
  return graph;
}

}  // namespace detail

/// The game as a Graphviz graph: the line, then the states nearest to it, up to the cap. Throws
/// `LimitError` at a limit.
template <Game G>
std::string to_dot(const G& game, const typename G::State& start, const Line<G>& line = {},
                   const DotOptions<G>& options = {}) {
  return detail::draw_within(options, [&](detail::Budget& budget) {
    return detail::DotWriter<G, DotOptions<G>>(game, options, budget).draw(start, line);
  });
}

/// The same around the best line of a table or solver, with each state's value.
template <Game G, class Solved>
  requires(!std::convertible_to<Solved, Line<G>>) && detail::HasValues<Solved, G>
std::string to_dot(const G& game, const typename G::State& start, Solved&& solved,
                   const DotOptions<G>& options = {}) {
  using namespace detail;
  return detail::draw_within(options, [&](Budget& budget) {
    CheckedEvaluator<G, std::remove_reference_t<Solved>> values(game, solved, budget);
    const auto remark = [&](const State<G>& state) {
      using Scale = typename decltype(values)::Scale;
      return rating_of<Scale>(values.evaluate(state, values.is_doomed(state)).value).text;
    };
    return DotWriter<G, DotOptions<G>>(game, options, budget, remark)
        .draw(start, values.best_line(start, options.max_nodes));
  });
}

}  // namespace winline
