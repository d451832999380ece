#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

inline constexpr Id passing_bit = Id{1} << 31;

/// Adds passing states to a table of lasting ones. They lie on a stack, and their numbers have the
/// `passing_bit`. When the walk leaves a lasting state, the passing states that came after it go,
/// but for those that a cycle has pinned.
template <class G, class Lasting>
class PassingTable {
 public:
  using Value = typename Lasting::Value;
  using Address = typename Lasting::Address;
  static constexpr bool is_shared = Lasting::is_shared, renumbers = Lasting::renumbers;

  template <class... Argument>
  PassingTable(const G& game, Meter& meter, Argument&... arguments)
      : lasting(game, meter, arguments...),
        game_(&game),
        cells_(meter, path_chains),
        turns_(meter) {}

  std::int64_t size() const { return lasting.size() + cells_.size(); }
  Id passing_count() const { return cells_.size(); }
  Address address_of(const State<G>& state) const { return lasting.address_of(state); }

  bool is_near(const State<G>& state) const {
    return game_->passing(state) || lasting.is_near(state);
  }
  void prefetch_bucket(const Address& address) const { lasting.prefetch_bucket(address); }
  void prefetch_entry(const Address& address) const { lasting.prefetch_entry(address); }

  Found find(const State<G>& state, const Address& address) const {
    return game_->passing(state) ? find_passing(address) : lasting.find(address);
  }
  Found find_passing(const Address& address) const {
    const Id place = cells_.find(address.key, address.hash());
    return place != no_id ? at(place + bit) : Found{};
  }
  Found at(Id id) const { return id >= bit ? Found{id, cells_[id - bit].status} : lasting.at(id); }
  Identity<G> key(Id id) const { return id >= bit ? cells_.key(id - bit) : lasting.key(id); }
  typename Lasting::Reading value(Found found) const {
    return found.id >= bit ? cells_[found.id - bit].value : lasting.value(found);
  }

  Id add(const State<G>& state, const Address& address, Found found, Renumber renumber) {
    return game_->passing(state) ? add_passing(address) : add(address, found, renumber);
  }
  /// For a lasting state.
  Id add(const Address& address, Found found, Renumber renumber) {
    if (is_recalling_) throw Stopped{Limit::states};
    if (lasting.size() + 1 >= bit) throw OutOfIds{};
    return lasting.add(address, found, [&](NewIds new_id) {
      for (Id place = 0; place < pinned_; ++place)
        cells_[place].choice = new_id(cells_[place].choice);
      renumber(new_id);
    });
  }
  Id add_passing(const Address& address) { return cells_.add(address.key, address.hash()) + bit; }

  void mark(Id id, Word status) {
    id >= bit ? void(cells_[id - bit].status = status) : lasting.mark(id, status);
  }
  Found solve(Id id, Value value) {
    if (id < bit) return lasting.solve(id, std::move(value));
    cells_[id - bit].value = std::move(value);
    return {id, cells_[id - bit].status = WordRange::solved};
  }

  void enter(Id id) {
    if (id < bit) turns_.push(cells_.size());
  }
  void leave(Id id, bool waits) {
    if (waits) pin();
    if (id >= bit) return;
    forget_from(turns_.back());
    turns_.pop();
  }

  /// A choice is only kept between states that stay.
  Id choice(Id id) const { return id >= bit ? cells_[id - bit].choice : lasting.choice(id); }
  void set_choice(Id id, Id choice) {
    if (!stays(choice)) choice = no_id;
    if (id < bit) return lasting.set_choice(id, choice);
    if (stays(id)) cells_[id - bit].choice = choice;
  }

  /// Keeps the states so far for good.
  void pin() { pinned_ = cells_.size(); }

  void begin_search() {
    is_recalling_ = false;
    turns_.clear();
    forget_from(0);
  }

  /// For solving a passing state again, which must meet no new lasting state. Its neighbours will
  /// be asked for next, so what earlier calls have solved stays until it is a few times as much as
  /// one of them added.
  void begin_recall() {
    constexpr std::int64_t recalls_to_keep = 4;
    most_added_ = std::max<Id>(most_added_, cells_.size() - std::min<Id>(before_, cells_.size()));
    if (cells_.size() - pinned_ > recalls_to_keep * most_added_ + (1 << 16)) forget_from(0);
    is_recalling_ = true;
    turns_.clear();
    before_ = cells_.size();
  }

  Lasting lasting;

 private:
  static constexpr Id bit = passing_bit;

  struct Cell {
    Value value{};
    Word status = WordRange::met;
    Id choice = no_id;
  };

  bool stays(Id id) const { return id < bit || id - bit < pinned_; }

  void forget_from(Id place) {
    while (cells_.size() > place && cells_.size() > pinned_) cells_.pop();
  }

  const G* game_;
  StackStore<Identity<G>, Cell> cells_;
  Array<Id> turns_;  ///< for each open lasting state, how many cells there were before it
  bool is_recalling_ = false;
  Id pinned_ = 0;
  Id before_ = 0, most_added_ = 0;
};

template <class G, class Ask, class Lasting>
auto table_type() {
  if constexpr (Forgets<Ask, G>) {
    return std::type_identity<PassingTable<G, Lasting>>{};
  } else {
    return std::type_identity<Lasting>{};
  }
}

/// `Lasting` itself, unless the question forgets states.
template <class G, class Ask, class Lasting>
using WithPassing = typename decltype(table_type<G, Ask, Lasting>())::type;

/// The part of a table that has no passing states.
template <class Table>
auto& lasting_part(Table& table) {
  if constexpr (requires { table.lasting; }) {
    return table.lasting;
  } else {
    return table;
  }
}

}  // namespace winline::detail
