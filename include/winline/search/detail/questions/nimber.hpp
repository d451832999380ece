#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/game_sum.hpp>

namespace winline::detail {

/// The Sprague-Grundy value: the least that no move leads to, where parts combine by xor.
template <class G>
class NimberQuestion {
 public:
  using Weight = bool;  ///< whether a part is the last that its move leaves
  using Value = std::uint32_t;
  using Answer = std::int64_t;
  struct Tally {
    std::array<std::uint64_t, 2> low_values{};  ///< a bit for each small value that a move leads to
    Id first_large = 0;
    Value parts = 0;  ///< of the move so far
  };
  static constexpr bool lists_successors = true;

  NimberQuestion(const G& game, Meter& meter) : game_(&game), large_(meter) {}

  void reset() { large_.clear(); }
  void discard(const Tally& tally) { large_.truncate(tally.first_large); }
  static Answer answer(Value value) { return value; }
  static std::optional<Value> leaf(const State<G>& /*state*/) { return std::nullopt; }
  Tally begin(const State<G>& /*state*/) const {
    if (large_.size() >= no_id) throw OutOfIds{};
    return {{}, Id(large_.size())};
  }

  template <class Follow>
  void list(const State<G>& state, Tally& tally, const Budget& budget, Follow follow) const {
    std::int64_t listed = 0;
    detail::list_parts(*game_, state,
                       [&](const Move<G>& /*move*/, std::span<const State<G>> parts) {
                         if (++listed % 256 == 0) [[unlikely]]
                           budget.check_list(listed);
                         if (parts.empty()) tally.low_values[0] |= 1;
                         for (const State<G>& part : parts) follow(part, &part == &parts.back());
                       });
  }

  bool add(Tally& tally, bool is_last, Value part) {
    tally.parts ^= part;
    if (!is_last) return false;
    const Value value = std::exchange(tally.parts, 0);
    // Without a branch on the word, which could not be predicted.
    const std::uint64_t bit = std::uint64_t{1} << value % 64;
    tally.low_values[0] |= bit & (0 - std::uint64_t{value / 64 == 0});
    tally.low_values[1] |= bit & (0 - std::uint64_t{value / 64 == 1});
    if (value >= least_large) large_.push(value);
    return false;
  }

  Value finish(const Tally& tally, const State<G>& /*state*/) {
    auto least = Value(std::countr_one(tally.low_values[0]));
    if (least == 64) least += Value(std::countr_one(tally.low_values[1]));
    if (least == least_large) {
      std::vector<bool> seen(large_.size() - tally.first_large + 1);
      for (std::size_t i = tally.first_large; i < large_.size(); ++i) {
        if (large_[i] - least_large < seen.size()) seen[large_[i] - least_large] = true;
      }
      while (seen[least - least_large]) ++least;
    }
    discard(tally);
    return least;
  }

  static void resolve(Component<Weight, Value>& /*component*/, Budget& /*budget*/) {
    throw RulesError(
        "play can return to an earlier state, but a Grundy value needs a game that always ends: "
        "use who_wins");
  }

 private:
  static constexpr Value least_large = 128;

  const G* game_;
  Array<Value> large_;  ///< the other values, of each open state in turn
};

/// Calls `use(part, move, parts left)` for each move that brings a solved sum's nimber to 0.
template <class G, class Use>
void each_winning_move(Memo<G, NimberQuestion<G>>& memo, const std::vector<State<G>>& parts,
                       std::uint32_t nimber, Budget& budget, Use use) {
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::uint32_t goal = memo.value_of(parts[part]).value() ^ nimber;
    detail::list_parts(memo.game, parts[part],
                       [&](const Move<G>& move, std::span<const State<G>> left) {
                         budget.tick();
                         std::uint32_t value = 0;
                         for (const State<G>& state : left) value ^= memo.value_of(state).value();
                         if (value == goal) use(part, move, left);
                       });
  }
}

}  // namespace winline::detail
