#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>

namespace winline::detail {

template <class Resources>
bool no_worse(const Resources& a, const Resources& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] < b[i]) return false;
  }
  return true;
}

/// For each key, the states that no other beats in both resources and cost.
/// In a game without `resources`, nothing dominates.
template <class G>
class Fronts {
 public:
  Fronts(const G& /*game*/, Meter& /*meter*/) {}
  bool dominate(const State<G>& /*state*/, std::int64_t /*cost*/) const { return false; }
  void add(const State<G>& /*state*/, std::int64_t /*cost*/) {}
};

template <HasResources G>
class Fronts<G> {
 public:
  Fronts(const G& game, Meter& meter) : game_(&game), heads_(meter), members_(meter) {}

  bool dominate(const State<G>& state, std::int64_t cost) const {
    const Id front = heads_.find(detail::pack(game_->key(state)));
    if (front == no_id) return false;
    const Resources resources = game_->resources(state);
    for (Id at = heads_[front]; at != no_id; at = members_[at].next) {
      if (members_[at].cost <= cost && no_worse(members_[at].resources, resources)) return true;
    }
    return false;
  }

  void add(const State<G>& state, std::int64_t cost) {
    const auto key = detail::pack(game_->key(state));
    Id front = heads_.find(key);
    if (front == no_id) front = heads_.add(key, hash_of(key), no_id);
    if (members_.size() == no_id) throw OutOfIds{};
    members_.push(game_->resources(state), cost, heads_[front]);
    heads_[front] = Id(members_.size() - 1);

    // Searches add states in order of cost, or nearly, so the newcomer replaces all that it beats
    // in resources. At worst that prunes less.
    const Resources& resources = members_.back().resources;
    for (Id* link = &members_.back().next; *link != no_id;) {
      Member& member = members_[*link];
      if (no_worse(resources, member.resources)) {
        *link = member.next;
      } else {
        link = &member.next;
      }
    }
  }

 private:
  using Resources = std::remove_cvref_t<decltype(std::declval<const G&>().resources(
      std::declval<const State<G>&>()))>;
  struct Member {
    Resources resources;
    std::int64_t cost;
    Id next;
  };

  const G* game_;
  Store<Packed<KeyOrState<G>>, Id> heads_;
  Array<Member> members_;
};

}  // namespace winline::detail
