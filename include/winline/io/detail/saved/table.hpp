#pragma once

// What every saved table starts with: its question, the outline of its keys, and a sample of the
// rules. Then come its entries.

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/members/digest.hpp>
#include <winline/io/detail/saved/atlas.hpp>
#include <winline/io/detail/saved/distances.hpp>
#include <winline/io/detail/saved/memo.hpp>
#include <winline/io/detail/saved/minimax.hpp>
#include <winline/io/detail/saved/outcome_table.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/detail/values/insider.hpp>

namespace winline::detail {

template <class Table>
using SavedTable = Saved<typename SavedAs<Table>::type>;

/// A solver, a result that shares a solver's memo, an `Atlas`, a report, a `DistanceTable` or an
/// `OutcomeTable`.
template <class Table>
concept Savable = requires { typename SavedTable<Table>::Game; };

template <class Table>
using GameOf = typename SavedTable<Table>::Game;

/// A `DistanceTable` of a game that can be played backwards.
template <class Table>
concept SavableFromGoal =
    is_a<Table, DistanceTable> && HasUndo<GameOf<Table>> && HasGoal<GameOf<Table>>;

/// A table that has no start.
template <class Table>
concept SavableWhole = Savable<Table> && SavedTable<Table>::walk == Walk::by_index;

/// Throws if the table cannot be saved, before anything is written.
template <class Table>
const GameOf<Table>& game_to_save(const Table& table) {
  if (const auto* game = Insider::game_of(table)) return *game;
  throw std::invalid_argument(
      "winline: there is nothing to save: this table was never filled, or is an atlas that a limit "
      "stopped");
}

template <Walk How, class Table, class G>
void write_table(Encoder& out, const Table& table, [[maybe_unused]] const G& game,
                 [[maybe_unused]] const std::vector<State<G>>& roots) {
  using Kept = SavedTable<Table>;
  out.text(Kept::question());
  out.text(outline_of<typename KeyRun<G>::Key>());
  out.natural(How == Walk::backwards ? 1 : 0);
  if constexpr (How != Walk::by_index) {
    const Options no_limits;
    Meter meter;
    Budget budget(no_limits, meter);
    const auto rate = [&](const State<G>& from) {
      if constexpr (requires { Kept::leads_from(table, from); }) {
        return Kept::leads_from(table, from);
      } else {
        return [&](const State<G>& next) { return Kept::lead(table, from, next); };
      }
    };
    SampleWriter<G, How, decltype(rate)>(game, budget, rate)
        .write(out, roots, std::uint64_t(Kept::size_of(table)));
  }
  Kept::write(out, table);
}

template <Walk How, class Table, class G>
void check_heading(Decoder& in, const std::optional<MemberDigests>& members, const G& game,
                   [[maybe_unused]] const std::vector<State<G>>& roots, const Options& options) {
  Meter meter;
  Budget budget(options, meter);
  const auto expect = [&](const std::string& ours, TableFault fault, const std::string& problem) {
    if (const std::string saved = in.text(meter); saved != ours)
      in.refuse(fault, problem + excerpt(saved) + ", not " + excerpt(ours));
  };
  expect(SavedTable<Table>::question(), TableFault::other_question, "answers another question: ");
  expect(outline_of<typename KeyRun<G>::Key>(), TableFault::other_game,
         "is from another game: its keys are ");
  if (const bool from_goal = in.natural_up_to(1) == 1; from_goal != (How == Walk::backwards)) {
    in.refuse(TableFault::other_question, from_goal ? "was saved with from_goal, not with a start"
                                                    : "was saved with a start, not with from_goal");
  }
  if (members) {
    if (const auto problem = detail::difference(detail::member_digests(game), *members))
      in.refuse(TableFault::other_game, "is from another game: " + *problem);
  }
  if constexpr (How != Walk::by_index) detail::check_sample<How>(in, game, roots, budget);
}

template <Walk How, class Table, class G>
Table read_table(Decoder& in, const std::optional<MemberDigests>& members, const G& game,
                 const std::vector<State<G>>& roots, const Options& options) {
  detail::check_heading<How, Table>(in, members, game, roots, options);
  Table table = SavedTable<Table>::template read<Table>(in, game, roots, options);
  in.finish();
  return table;
}

}  // namespace winline::detail
