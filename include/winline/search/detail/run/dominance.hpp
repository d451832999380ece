#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>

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

/// For each key, the states that no other beats in both resources and cost.
/// In a game without `resources`, nothing dominates.
template <class G>
class Fronts {
 public:
  Fronts(const G& /*game*/, Meter& /*meter*/) {}
  bool dominate(const State<G>& /*state*/, std::int64_t /*cost*/) const { return false; }
  void add(const State<G>& /*state*/, std::int64_t /*cost*/) {}
};

/// Most fronts are short, and are lists. A long one moves its older members to a forest.
template <HasResources G>
class Fronts<G> {
 public:
  Fronts(const G& game, Meter& meter)
      : game_(&game), meter_(&meter), fronts_(meter), members_(meter), forests_(meter) {}

  bool dominate(const State<G>& state, std::int64_t cost) const {
    const Id id = fronts_.find(detail::pack(game_->key(state)));
    if (id == no_id) return false;
    const Resources resources = game_->resources(state);
    for (Id at = fronts_[id].first; at != no_id; at = members_[at].next) {
      if (members_[at].cost <= cost && no_worse(members_[at].resources, resources)) return true;
    }
    return fronts_[id].forest != no_id &&
           forests_[fronts_[id].forest].has_no_worse(resources, cost);
  }

  /// Searches add states in order of cost, or nearly, so the newcomer replaces all that it beats in
  /// resources. At worst that prunes less.
  void add(const State<G>& state, std::int64_t cost) {
    const auto key = detail::pack(game_->key(state));
    const Id id = fronts_.find(key);
    Front& front = fronts_[id != no_id ? id : fronts_.add(key, hash_of(key))];
    if (members_.size() == no_id) throw OutOfIds{};
    members_.push(game_->resources(state), cost, front.first);
    front.first = Id(members_.size() - 1);

    const Resources& resources = members_.back().resources;
    std::size_t length = 0;
    for (Id* link = &members_.back().next; *link != no_id;) {
      Member& member = members_[*link];
      if (no_worse(resources, member.resources)) {
        *link = member.next;
      } else {
        link = &member.next;
        ++length;
      }
    }
    if (front.forest != no_id) forests_[front.forest].erase_no_better(resources);
    if (length >= longest_list) plant(front);
  }

 private:
  static constexpr std::size_t longest_list = 32;

  using Resources = std::remove_cvref_t<decltype(std::declval<const G&>().resources(
      std::declval<const State<G>&>()))>;
  struct Member {
    Resources resources;
    std::int64_t cost;
    Id next;
  };
  struct Front {
    Id first = no_id;
    Id forest = no_id;
  };

  void plant(Front& front) {
    if (front.forest == no_id) {
      forests_.push(PointForest<Resources>(*meter_));
      front.forest = Id(forests_.size() - 1);
    }
    forests_[front.forest].add_all([&](auto add) {
      for (; front.first != no_id; front.first = members_[front.first].next) {
        add(members_[front.first].resources, members_[front.first].cost);
      }
    });
  }

  const G* game_;
  Meter* meter_;
  Store<Packed<KeyOrState<G>>, Front> fronts_;
  Array<Member> members_;
  Array<PointForest<Resources>> forests_;
};

}  // namespace winline::detail
