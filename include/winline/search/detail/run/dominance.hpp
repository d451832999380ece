#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/point_forest.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>

namespace winline::detail {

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
