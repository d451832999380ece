#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/word_table.hpp>
#include <winline/search/detail/memo/question.hpp>

namespace winline::detail {

/// What a state's word says. Each constant is the first of its range.
struct WordRange {
  static constexpr Word absent = 0;
  static constexpr Word met = 1;              ///< and neither open nor solved
  static constexpr Word open = 2;             ///< plus its rank
  static constexpr Word solved = 1U << 30;    ///< plus the position of its value
  static constexpr Word in_place = 1U << 31;  ///< plus its value, packed
};

inline bool is_solved(Found found) { return found.word >= WordRange::solved; }

/// Turns values into words and back. A small value is its own word.
template <class Value>
class MemoValues {
 public:
  using Reading = std::conditional_t<std::is_trivially_copyable_v<Value>, Value, const Value&>;

  explicit MemoValues(Meter& meter) : large_(meter) {}

  Word keep(Value value) {
    if constexpr (packs) {
      // Once large values are common, all later ones are treated so, which keeps the reading
      // predictable.
      const std::uint64_t code = packed(value);
      if (code < WordRange::in_place && small_count_ >= rarity * large_.size()) {
        ++small_count_;
        return WordRange::in_place + Word(code);
      }
    }
    if (large_.size() == (packs ? WordRange::in_place : no_id) - WordRange::solved)
      throw OutOfIds{};
    large_.push(std::move(value));
    return WordRange::solved + Word(large_.size() - 1);
  }

  Reading operator[](Word word) const {
    if constexpr (std::integral<Value>) {
      if (word >= WordRange::in_place)
        return Value(std::int64_t{word} - WordRange::in_place - bias);
    } else if constexpr (packs) {
      if (word >= WordRange::in_place) return Value::unpacked(word - WordRange::in_place);
    }
    return large_[word - WordRange::solved];
  }

 private:
  static constexpr bool packs = std::integral<Value> || requires(Value value) { value.packed(); };
  /// Large values are rare while there are this many small ones for each.
  static constexpr std::size_t rarity = 8;
  /// Makes room for negative numbers.
  static constexpr std::int64_t bias = 1 << 30;

  static std::uint64_t packed(const Value& value) {
    if constexpr (std::integral<Value>) {
      return std::uint64_t(value) + bias;
    } else {
      return value.packed();
    }
  }

  Array<Value> large_;
  std::size_t small_count_ = 0;
};

template <class G>
auto words_type() {
  constexpr bool is_short = std::is_trivially_copyable_v<Identity<G>> && sizeof(Identity<G>) <= 32;
  if constexpr (has_tiles && is_short) {
    return std::type_identity<
        WordTable<Identity<G>, is_tuned && HasKeyCount<G> && !HasResources<G>>>{};
  } else {
    return std::type_identity<HashedWords<Identity<G>>>{};
  }
}

/// What the memo knows of each state that it has met.
///
/// Most best moves can be worked out from the values. The others are kept as a `choice`: the number
/// of the state that they lead to.
template <class G, class Ask>
class MemoTable {
  using Words = typename decltype(words_type<G>())::type;

 public:
  using Value = typename Ask::Value;
  using Address = Hashed<Identity<G>>;
  using Reading = typename MemoValues<Value>::Reading;
  static constexpr bool is_shared = false, renumbers = Words::renumbers;

  MemoTable(const G& game, Meter& meter)
      : game_(&game),
        meter_(&meter),
        words_(meter, key_count(game)),
        values_(meter),
        choices_(meter) {}

  std::int64_t size() const { return words_.size(); }
  Id id_count() const { return words_.id_count(); }
  Address address_of(const State<G>& state) const { return Address(identity_of(*game_, state)); }

  /// Whether a look-up is so quick that there is no need to put it off.
  bool is_near(const State<G>& /*state*/) const { return words_.is_near(); }
  void prefetch_bucket(const Address& address) const { words_.prefetch_bucket(address); }
  void prefetch_entry(const Address& address) const { words_.prefetch_entry(address); }

  Found find(const State<G>& /*state*/, const Address& address) const { return find(address); }
  Found find(const Address& address) const { return words_.find(address); }
  Found at(Id id) const { return {id, words_[id]}; }
  Identity<G> key(Id id) const { return words_.key(id); }
  Reading value(Found found) const { return values_[found.word]; }

  /// For a state that `find` has not found.
  Id add(const State<G>& /*state*/, const Address& address, Found found, Renumber renumber) {
    return add(address, found, renumber);
  }
  Id add(const Address& address, Found found, [[maybe_unused]] Renumber renumber) {
    if constexpr (renumbers) {
      if (words_.is_due_for_review()) [[unlikely]] {
        words_.review(address.key, [&](NewIds new_id) {
          if constexpr (KeepsChoices<Ask, G>) renumber_choices(new_id);
          renumber(new_id);
        });
        found = find(address);
      }
    }
    const Id id = words_.add(address, found.id);
    words_[id] = WordRange::met;
    return id;
  }

  void mark(Id id, Word status) { words_[id] = status; }
  Found solve(Id id, Value value) { return {id, words_[id] = values_.keep(std::move(value))}; }

  /// The walk calls these as it enters a state, and as it leaves one that perhaps waits on a cycle.
  static void enter(Id /*id*/) {}
  static void leave(Id /*id*/, bool /*waits*/) {}

  Id choice(Id id) const { return id < choices_.size() ? choices_[id] : no_id; }
  void set_choice(Id id, Id choice) { put(choices_, id, choice); }

 private:
  static std::uint64_t key_count([[maybe_unused]] const G& game) {
    if constexpr (HasKeyCount<G>) return detail::declared_last_key(game) + 1;
    return 0;
  }

  static void put(Array<Id>& choices, Id id, Id choice) {
    if (id >= choices.size()) {
      if (choice == no_id) return;
      choices.make_room(id + std::size_t{1});
      choices.extend(id + std::size_t{1}, no_id);
    }
    choices[id] = choice;
  }

  void renumber_choices(NewIds new_id) {
    Array<Id> choices(*meter_);
    for (Id id = 0; id < choices_.size(); ++id) {
      if (choices_[id] != no_id) put(choices, new_id(id), new_id(choices_[id]));
    }
    choices_.swap(choices);
  }

  const G* game_;
  Meter* meter_;
  Words words_;
  MemoValues<Value> values_;
  Array<Id> choices_;
};

}  // namespace winline::detail
