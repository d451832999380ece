#pragma once

// The parts that all kinds of saved table are made of: keys, links, counts and limits.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/saved/codec.hpp>
#include <winline/io/detail/saved/outline.hpp>
#include <winline/io/detail/saved/packed.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// The type that an `Identity` is packed from.
template <class G>
struct WholeKey : std::type_identity<KeyOrState<G>> {};
template <HasResources G>
struct WholeKey<G> {
  using type = decltype(std::make_tuple(
      std::declval<const G&>().key(std::declval<const State<G>&>()),
      std::declval<const G&>().resources(std::declval<const State<G>&>())));
};

/// Writes or reads a run of keys. An integer goes as its difference from the one before, which
/// takes one byte in a table that is in order.
template <class G>
class KeyRun {
 public:
  using Key = typename WholeKey<G>::type;

  explicit KeyRun(const G& game) : last_(declared_last_key(game)) {}

  /// Writes a key in full, outside of any run.
  static void write_alone(Encoder& out, const Identity<G>& identity) {
    if constexpr (is_index) {
      PackedWriter::write_value(out, Key(identity));
    } else {
      PackedWriter(out, bytes_of(identity)).write<Key>();
    }
  }

  void write(Encoder& out, const Identity<G>& identity) {
    if constexpr (is_word) {
      const std::uint64_t word = word_of(identity);
      out.integer(std::int64_t(word - std::exchange(previous_, word)));
    } else {
      write_alone(out, identity);
    }
  }

  Identity<G> read(Decoder& in, const Meter& meter) {
    if constexpr (is_word) {
      previous_ += std::uint64_t(in.integer());
      return identity_for(in, Scalar<Key>::from_word(in, previous_));
    } else if constexpr (is_index) {
      return identity_for(in, Scalar<Key>::read(in));
    } else {
      return read_packed<Key>(in, meter);
    }
  }

 private:
  /// The identity is the key's value, and not its bytes.
  static constexpr bool is_index = DeclaresRange<G> && !HasResources<G>;
  static constexpr bool is_word = kind_of<Key> == Kind::scalar && sizeof(Key) <= 8;

  static std::uint64_t word_of(const Identity<G>& identity) {
    const char* at = bytes_of(identity);
    using Integer = typename Scalar<Key>::Integer;
    return Scalar<Key>::to_word(is_index ? Integer(identity) : unpack<Integer>(at));
  }

  Identity<G> identity_for([[maybe_unused]] const Decoder& in, auto integer) const {
    if constexpr (is_index) {
      const auto index = std::uint64_t(Key(integer));
      if (index > last_) [[unlikely]]
        in.refuse_game("a key is beyond state_bits or key_count()");
      return index;
    } else {
      return detail::pack(integer);
    }
  }

  std::uint64_t last_;
  std::uint64_t previous_ = 0;
};

/// Calls `keep(read())` for each of `count` entries. It calls `prefetch(entry)` some entries ahead,
/// so that `keep` need not wait for memory.
template <class Read, class Prefetch, class Keep>
[[gnu::flatten]] void read_entries(Id count, Budget& budget, Read read, Prefetch prefetch,
                                   Keep keep) {
  constexpr Id batch_size = 256;
  constexpr std::size_t lead = 16;
  Array<decltype(read())> batch(budget.meter());
  for (Id done = 0; done < count; done += Id(batch.size())) {
    batch.clear();
    for (Id left = std::min<Id>(count - done, batch_size); left > 0; --left) batch.push(read());
    for (std::size_t i = 0; i < batch.size() + lead; ++i) {
      if (i < batch.size()) prefetch(batch[i]);
      if (i >= lead) keep(batch[i - lead]);
    }
    budget.tick(std::int64_t(batch.size()));
  }
}

/// Reads a number of entries, and holds it against `max_states` before room is made for them.
inline Id read_count(Decoder& in, Budget& budget) {
  const Id count = in.count();
  budget.stats().states += count;
  if (budget.stats().states > budget.options().max_states) throw Stopped{Limit::states};
  return count;
}

/// A link names the entry that a best move leads to. It is 0 for none, and else 2 more than the
/// difference as an `integer`. Format 1 also has 1, for a move to a forgotten passing state.
inline void write_link(Encoder& out, Id from, Id to) {
  if (to == no_id) return out.natural(0);
  out.natural(2 + (to >= from ? 2 * std::uint64_t{to - from} : 2 * std::uint64_t{from - to} - 1));
}

inline Id read_link(Decoder& in, Id from, Id count, bool may_be_forgotten) {
  const std::uint64_t code = in.natural();
  if (code == 0 || (code == 1 && may_be_forgotten)) return no_id;
  const std::uint64_t to = code % 2 == 0 ? from + (code / 2 - 1) : from - code / 2;
  in.require(code != 1 && to < count, "a best move leads nowhere");
  return Id(to);
}

inline constexpr std::array saved_limits{Limit::none, Limit::states, Limit::memory, Limit::time,
                                         Limit::stop};

inline void write_limit(Encoder& out, Limit limit) {
  out.natural(std::uint64_t(std::ranges::find(saved_limits, limit) - saved_limits.begin()));
}

inline Limit read_limit(Decoder& in) {
  return saved_limits[std::size_t(in.natural_up_to(saved_limits.size() - 1))];
}

}  // namespace winline::detail
