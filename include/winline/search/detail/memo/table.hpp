#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/memo/cells.hpp>
#include <winline/search/detail/memo/dense_cells.hpp>
#include <winline/search/detail/memo/forgetting.hpp>
#include <winline/search/detail/memo/question.hpp>

namespace winline::detail {

/// What the memo knows of each state that it has met.
///
/// States start in a hash table. With a perfect index they move to a plain array once there are
/// enough of them. Passing states lie apart.
template <class G, class Ask>
class MemoTable {
 public:
  using Value = typename Ask::Value;
  using Reading = std::conditional_t<std::is_trivially_copyable_v<Value>, Value, const Value&>;

  static constexpr bool forgets = Forgets<Ask, G>;
  static constexpr bool can_be_dense =
      HasKeyCount<G> && !HasResources<G> && !forgets && std::is_trivially_copyable_v<Value>;

  /// Whether it pays to ask for memory before it is needed.
  static constexpr bool plans_ahead = is_tuned;
  static constexpr bool has_near_states = is_tuned && (can_be_dense || forgets);

  using Address = Hashed<Identity<G>>;

  MemoTable(const G& game, Meter& meter)
      : game_(&game), lasting_(meter), passing_(meter), dense_(meter) {}

  Address address_of(const State<G>& state) const { return Address(identity_of(*game_, state)); }

  bool is_passing([[maybe_unused]] const State<G>& state) const {
    if constexpr (forgets) return game_->passing(state);
    return false;
  }

  /// Whether a look-up waits for memory once at most, so that there is no need to put it off.
  bool is_near(const State<G>& state) const {
    return (can_be_dense && is_dense_) || is_passing(state);
  }

  void prefetch_bucket(const State<G>& state, const Address& address) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.prefetch_cell(Id(address.key));
    }
    if (!is_passing(state)) lasting_.store.prefetch_bucket(address.hash());
  }
  void prefetch_entry(const State<G>& state, const Address& address) const {
    if (!is_near(state)) lasting_.store.prefetch_entry(address.hash());
  }

  /// For a lasting state.
  void prefetch_cell(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.prefetch_cell(id);
    }
    lasting_.store.prefetch_entry_at(id);
  }

  Id find([[maybe_unused]] const State<G>& state, const Address& address) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.has_met(Id(address.key)) ? Id(address.key) : no_id;
    }
    if constexpr (forgets) {
      if (is_passing(state)) return passing_.find(address.key, address.hash());
    }
    return lasting_.store.find(address.key, address.hash());
  }
  Id find_state(const State<G>& state) const { return find(state, address_of(state)); }

  Id add([[maybe_unused]] const State<G>& state, const Address& address) {
    if constexpr (can_be_dense) {
      if (is_dense_) {
        dense_.set_rank(Id(address.key), no_id);
        return Id(address.key);
      }
    }
    if constexpr (forgets) {
      if (is_passing(state)) return passing_.add(address.key, address.hash());
      if (lasting_.store.size() == passing_bit) throw OutOfIds{};
    }
    return lasting_.add(address.key, address.hash());
  }

  Identity<G> key(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return id;
    }
    if constexpr (forgets) {
      if (numbers_passing(id)) return passing_.key(id);
    }
    return lasting_.store.key(id);
  }

  bool is_solved(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.is_solved(id);
    }
    if constexpr (forgets) {
      if (numbers_passing(id)) return passing_.is_solved(id);
    }
    return lasting_.solved.contains(id);
  }

  Reading value(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.value(id);
    }
    return cell(id).value;
  }

  Id choice(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.choice(id);
    }
    return cell(id).link;
  }

  /// For a state that is not solved: its place among the open ones, or `no_id`.
  Id rank(Id id) const {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.rank(id);
    }
    return cell(id).link;
  }

  void set_rank(Id id, Id rank) {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.set_rank(id, rank);
    }
    cell(id).link = rank;
  }

  void solve(Id id, Value value, [[maybe_unused]] Id choice) {
    if constexpr (can_be_dense) {
      if (is_dense_) return dense_.solve(id, value, choice);
    }
    cell(id).value = std::move(value);
    if constexpr (Chooses<Ask>) cell(id).link = choice;
    if constexpr (forgets) {
      if (numbers_passing(id)) return passing_.mark_solved(id);
      if (choice != no_id && numbers_passing(choice) && !passing_.is_pinned(choice))
        cell(id).link = forgotten;
    }
    lasting_.solved.insert(id);
  }

  /// Calls `use(key)` for each lasting state that is solved.
  template <class Use>
  void each_solved_key(Use use) const {
    if constexpr (can_be_dense) {
      for (Id id = 0; is_dense_ && id <= declared_last_key(*game_); ++id) {
        if (is_solved(id)) use(Identity<G>{id});
      }
    }
    for (Id id = 0; id < lasting_.store.size(); ++id) {
      if (is_solved(id)) use(lasting_.store.key(id));
    }
  }

  bool may_turn_dense() const { return !is_dense_ && lasting_.store.size() >= next_look_; }

  /// Moves to the array if that is due, and first passes `renumber` a function from the old numbers
  /// to the new. The array is so much faster that it is worth sixteen times the hash table's
  /// memory.
  template <class Renumber>
  [[gnu::noinline]] void consider_dense(Meter& meter, Renumber renumber) {
    const Id count = lasting_.store.size();
    next_look_ = count + count / 4 + 1;
    if (!open_dense_for(count, meter)) return;
    const auto key_of = [&](Id id) { return id == no_id ? id : Id(lasting_.store.key(id)); };
    for (Id id = 0; id < count; ++id) {
      if (!is_solved(id)) dense_.set_rank(key_of(id), rank(id));
      if (is_solved(id))
        dense_.solve(key_of(id), value(id), key_of(Chooses<Ask> ? choice(id) : no_id));
    }
    renumber(key_of);
    lasting_ = decltype(lasting_)(meter);
    is_dense_ = true;
  }

  static bool numbers_passing(Id id) { return id >= passing_bit; }
  auto& passing() { return passing_; }

  /// Has a lasting state solved again, for its choice. `reclose` takes that back.
  void reopen(Id lasting_id) {
    lasting_.solved.erase(lasting_id);
    set_rank(lasting_id, no_id);
  }
  void reclose(Id lasting_id) {
    cell(lasting_id).link = forgotten;
    lasting_.solved.insert(lasting_id);
  }

 private:
  template <class, class>
  friend class MemoEntries;
  template <class, class>
  friend class SharedTable;

  using LastingCell = Cell<Value, Chooses<Ask>>;
  using PassingStack = PassingCells<Identity<G>, LastingCell>;
  static constexpr Id passing_bit = PassingStack::bit;

  bool open_dense_for(Id count, Meter& meter) {
    const std::uint64_t last = declared_last_key(*game_);
    const std::uint64_t bytes = dense_.bytes_for(last + 1);
    const std::uint64_t hashed_bytes = (count + std::uint64_t{32}) * (16 + sizeof(LastingCell));
    if (last >= dense_.most_keys || bytes > 16 * hashed_bytes || !meter.affords(2 * bytes))
      return false;
    dense_.open(last + 1);
    return true;
  }

  LastingCell& cell(Id id) const {
    if constexpr (forgets) {
      if (numbers_passing(id)) return passing_[id];
    }
    return lasting_.store[id];
  }

  const G* game_;
  HashedCells<Store<Identity<G>, LastingCell>> lasting_;
  IfNeeded<forgets, PassingStack> passing_;
  IfNeeded<can_be_dense, DenseCells<Value>> dense_;
  bool is_dense_ = false;
  Id next_look_ = 0;
};

}  // namespace winline::detail
