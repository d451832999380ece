#pragma once

// A memo's solved states as a numbered list, whichever way its table keeps them. Lasting states
// come first, and then passing ones. A choice is a place in the list, or `no_id`.

#include <bit>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

template <class G, class Ask>
class MemoListing {
  using Table = typename Memo<G, Ask>::Table;

 public:
  MemoListing(const Table& table, Meter& meter)
      : table_(table),
        groups_(meter),
        lasting_ids_(lasting_part(table).id_count()),
        ids_(lasting_ids_) {
    if constexpr (Forgets<Ask, G>) ids_ += table.passing_count();
    for (Id slot = 0; slot < ids_; ++slot) {
      if (slot % 32 == 0) groups_.push(Id{0}, lasting + passing);
      if (!is_solved(table.at(id_in(slot)))) continue;
      groups_.back().solved |= Id{1} << slot % 32;
      ++(slot < lasting_ids_ ? lasting : passing);
    }
  }

  /// Calls `use(key, value, choice)` for each entry in turn.
  template <class Use>
  void for_each(Use use) const {
    for (Id slot = 0; slot < ids_; ++slot) {
      if (const Found found = table_.at(id_in(slot)); is_solved(found))
        use(table_.key(found.id), table_.value(found), place_of(table_.choice(found.id)));
    }
  }

  Id lasting = 0;
  Id passing = 0;

 private:
  /// Of 32 slots, which are solved, and how many are before them.
  struct Group {
    Id solved;
    Id before;
  };

  Id id_in(Id slot) const { return slot < lasting_ids_ ? slot : slot - lasting_ids_ + passing_bit; }

  Id place_of(Id id) const {
    if (id == no_id) return no_id;
    const Id slot = id < lasting_ids_ ? id : id - passing_bit + lasting_ids_;
    const Group& group = groups_[slot / 32];
    return group.before + Id(std::popcount(group.solved & ((Id{1} << slot % 32) - 1)));
  }

  const Table& table_;
  Array<Group> groups_;
  Id lasting_ids_;
  Id ids_;
};

/// Puts such a list into an empty memo.
template <class G, class Ask>
class MemoFilling {
 public:
  MemoFilling(Memo<G, Ask>& memo, Id lasting)
      : table_(memo.table), lasting_(lasting), entries_(memo.meter) {
    if (Forgets<Ask, G> && lasting >= passing_bit) throw OutOfIds{};
  }

  /// False if the key has come up before.
  bool add(const Hashed<Identity<G>>& address, typename Ask::Value value,
           [[maybe_unused]] Id choice) {
    const Id id = claim(address);
    if (id == no_id) return false;
    table_.solve(id, std::move(value));
    if constexpr (Chooses<Ask> && KeepsChoices<Ask, G>) entries_.push(id, choice);
    return true;
  }

  void finish() {
    if constexpr (Forgets<Ask, G>) table_.pin();
    for (const Entry& entry : entries_) {
      if (entry.choice != no_id) table_.set_choice(entry.id, entries_[entry.choice].id);
    }
  }

 private:
  struct Entry {
    Id id;
    Id choice;
  };

  Id claim(const Hashed<Identity<G>>& address) {
    if constexpr (Forgets<Ask, G>) {
      if (table_.size() >= lasting_)
        return table_.find_passing(address).id == no_id ? table_.add_passing(address) : no_id;
    }
    auto& table = lasting_part(table_);
    const Found found = table.find(address);
    if (found.word != WordRange::absent) return no_id;
    return table.add(address, found, [&](NewIds new_id) {
      for (Entry& entry : entries_) entry.id = new_id(entry.id);
    });
  }

  typename Memo<G, Ask>::Table& table_;
  Id lasting_;
  Array<Entry> entries_;
};

}  // namespace winline::detail
