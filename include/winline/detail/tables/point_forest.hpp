#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <winline/detail/memory/array.hpp>

namespace winline::detail {

template <class Point>
bool no_worse(const Point& a, const Point& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] < b[i]) return false;
  }
  return true;
}

/// Points with costs, in k-d trees. A tree is a stretch of one array with its root in the middle,
/// and is rebuilt together with the later ones once they are half as large.
template <class Point>
class PointForest {
 public:
  explicit PointForest(Meter& meter) : nodes_(meter), ends_(meter) {}

  /// Adds what `fill(add)` passes to `add(point, cost)`.
  template <class Fill>
  void add_all(Fill fill) {
    fill([&](const Point& point, std::int64_t cost) { nodes_.push(point, point, point, cost); });
    const auto first_of = [&](std::size_t tree) { return tree == 0 ? 0 : ends_[tree - 1]; };
    while (!ends_.empty() &&
           ends_.back() - first_of(ends_.size() - 1) <= 2 * (nodes_.size() - ends_.back())) {
      ends_.pop();
    }
    Node* const first = nodes_.begin() + first_of(ends_.size());
    Node* const end = std::remove_if(first, nodes_.end(), [](const Node& n) { return n.erased; });
    nodes_.truncate(std::size_t(end - nodes_.begin()));
    build({first, end});
    ends_.push(nodes_.size());
  }

  bool has_no_worse(const Point& point, std::int64_t cost) const {
    return any([&](const Node& root) { return no_worse(root.most, point); },
               [&](const Node& node) { return node.cost <= cost && no_worse(node.point, point); });
  }

  void erase_no_better(const Point& point) {
    any([&](const Node& root) { return no_worse(point, root.least); },
        [&](Node& node) {
          node.erased = no_worse(point, node.point);
          return false;
        });
  }

 private:
  struct Node {
    Point point;
    Point least, most;  ///< the corners of the box around its subtree
    std::int64_t cost{};
    bool erased = false;
  };
  using Tree = std::span<Node>;

  // NOLINTBEGIN(misc-no-recursion): each call halves the tree
  static void build(Tree tree) {
    if (tree.empty()) return;
    Point least = tree[0].point;
    Point most = least;
    std::size_t widest = 0;
    const auto width = [&](std::size_t i) { return double(most[i]) - double(least[i]); };
    for (std::size_t i = 0; i < least.size(); ++i) {
      for (const Node& node : tree) {
        if (node.point[i] < least[i]) least[i] = node.point[i];
        if (node.point[i] > most[i]) most[i] = node.point[i];
      }
      if (width(i) > width(widest)) widest = i;
    }
    const std::size_t middle = tree.size() / 2;
    std::nth_element(
        tree.data(), tree.data() + middle, tree.data() + tree.size(),
        [&](const Node& a, const Node& b) { return a.point[widest] < b.point[widest]; });
    tree[middle].least = least;
    tree[middle].most = most;
    build(tree.first(middle));
    build(tree.subspan(middle + 1));
  }

  template <class MayHold, class Test>
  static bool any_in(Tree tree, MayHold may_hold, Test test) {
    const std::size_t middle = tree.size() / 2;
    if (tree.empty() || !may_hold(tree[middle])) return false;
    return (!tree[middle].erased && test(tree[middle])) ||
           any_in(tree.subspan(middle + 1), may_hold, test) ||
           any_in(tree.first(middle), may_hold, test);
  }
  // NOLINTEND(misc-no-recursion)

  /// Does `test` hold for any point? It looks only below the nodes that `may_hold` one.
  template <class MayHold, class Test>
  bool any(MayHold may_hold, Test test) const {
    Node* first = nodes_.begin();
    for (const std::size_t end : ends_) {
      if (any_in({first, nodes_.begin() + end}, may_hold, test)) return true;
      first = nodes_.begin() + end;
    }
    return false;
  }

  Array<Node> nodes_;
  Array<std::size_t> ends_;  ///< of the trees
};

}  // namespace winline::detail
