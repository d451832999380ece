#pragma once

// A memo's solved states as a numbered list, whichever way its table keeps them.

#include <bit>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

/// Lasting states come first, and then passing ones. A choice is a place in the list, `no_id`, or
/// `forgotten`.
template <class G, class Ask>
class MemoEntries {
  using Table = MemoTable<G, Ask>;

 public:
  using Value = typename Ask::Value;

  class Listing {
   public:
    Listing(const Table& table, Meter& meter) : table_(table), groups_(meter) {
      lasting_ids_ = table.lasting_.store.size();
      if (table.is_dense_) lasting_ids_ = Id(declared_last_key(*table.game_) + 1);
      ids_ = lasting_ids_;
      if constexpr (Table::forgets) ids_ += table.passing_.size();
      for (Id slot = 0; slot < ids_; ++slot) {
        if (slot % 32 == 0) groups_.push(Id{0}, lasting + passing);
        if (!table.is_solved(id_in(slot))) continue;
        groups_.back().solved |= Id{1} << slot % 32;
        ++(slot < lasting_ids_ ? lasting : passing);
      }
    }

    /// Calls `use(key, value, choice)` for each entry in turn.
    template <class Use>
    void for_each(Use use) const {
      for (Id slot = 0; slot < ids_; ++slot) {
        const Id id = id_in(slot);
        if (table_.is_solved(id))
          use(table_.key(id), table_.value(id), Chooses<Ask> ? choice_of(id) : no_id);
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

    Id id_in(Id slot) const {
      return slot < lasting_ids_ ? slot : (slot - lasting_ids_) | Table::passing_bit;
    }

    Id choice_of(Id from) const {
      const Id id = table_.choice(from);
      if (id >= forgotten) return id;
      const bool is_passing = Table::forgets && Table::numbers_passing(id);
      const Id slot = is_passing ? id - Table::passing_bit + lasting_ids_ : id;
      const Group& group = groups_[slot / 32];
      return group.before + Id(std::popcount(group.solved & ((Id{1} << slot % 32) - 1)));
    }

    const Table& table_;
    Array<Group> groups_;
    Id lasting_ids_ = 0;
    Id ids_ = 0;
  };

  /// Puts such a list into an empty memo.
  class Filling {
   public:
    Filling(Memo<G, Ask>& memo, Id lasting, Id passing)
        : table_(memo.table), lasting_(lasting), dense_keys_(memo.meter) {
      if (Table::forgets && (lasting >= Table::passing_bit || passing >= Table::passing_bit))
        throw OutOfIds{};
      memo.states_ = std::int64_t{lasting} + passing;
      if constexpr (Table::can_be_dense)
        table_.is_dense_ = table_.open_dense_for(lasting, memo.meter);
      if (!table_.is_dense_) {
        table_.lasting_.store.reserve(lasting);
        table_.lasting_.solved.reach(lasting);
      } else if (Chooses<Ask>) {
        dense_keys_.reserve(lasting);
      }
    }

    void prefetch_for(const typename Table::Address& address) const {
      if (!table_.is_dense_) table_.lasting_.store.prefetch_bucket(address.hash());
    }

    /// False if the key has come up before.
    bool add(const typename Table::Address& address, Value value, Id choice) {
      const Id id = claim(address);
      if (id == no_id) return false;
      ++added_;
      if (Table::forgets && choice < forgotten && choice >= lasting_)
        choice = (choice - lasting_) | Table::passing_bit;
      // Every passing state will be pinned, so no choice may be forgotten here.
      table_.solve(id, std::move(value), Table::forgets ? no_id : choice);
      if constexpr (Table::forgets) table_.cell(id).link = choice;
      return true;
    }

    void finish() {
      if constexpr (Table::forgets) table_.passing_.pin();
      // In the array a state's number is its key, which a choice had to wait for.
      for (const Id id : dense_keys_) {
        const Id choice = table_.choice(id);
        if (choice != no_id) table_.solve(id, table_.value(id), dense_keys_[choice]);
      }
    }

   private:
    Id claim(const typename Table::Address& address) {
      if constexpr (Table::can_be_dense) {
        if (table_.is_dense_) {
          if (Chooses<Ask>) dense_keys_.push(Id(address.key));
          return table_.dense_.has_met(Id(address.key)) ? no_id : Id(address.key);
        }
      }
      const std::uint64_t hash = address.hash();
      if constexpr (Table::forgets) {
        if (added_ >= lasting_) {
          if (table_.passing_.find(address.key, hash) != no_id) return no_id;
          return table_.passing_.add(address.key, hash);
        }
      }
      if (table_.lasting_.store.find(address.key, hash) != no_id) return no_id;
      return table_.lasting_.store.add(address.key, hash);
    }

    Table& table_;
    Id lasting_;
    Id added_ = 0;
    Array<Id> dense_keys_;
  };
};

}  // namespace winline::detail
