#pragma once

// Keeps what a solver or a table knows in a file, for another process.

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/all_states.hpp>
#include <winline/io/detail/members/digest.hpp>
#include <winline/io/detail/saved/archive.hpp>
#include <winline/io/detail/saved/distances.hpp>
#include <winline/io/detail/saved/memo.hpp>
#include <winline/io/detail/saved/minimax.hpp>
#include <winline/io/detail/saved/outcome_table.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/io/table_error.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline {

/// Stands in for the start of a table that `distance_table_from_goal` made.
struct FromGoal {
  /// It takes an argument, so that `{}` is always a state.
  constexpr explicit FromGoal(detail::Nothing /*tag*/) {}
};
inline constexpr FromGoal from_goal{detail::Nothing{}};

namespace detail {

template <class Table>
using FormatOf = Saved<typename SavedAs<Table>::type>;

/// A solver, a result that shares a solver's memo, an `Atlas`, a report, a `DistanceTable` or an
/// `OutcomeTable`.
template <class Table>
concept Savable = requires { typename FormatOf<Table>::Game; };

template <class Table>
using GameOf = typename FormatOf<Table>::Game;
template <class Table>
using SavedState = State<GameOf<Table>>;

/// A state, `from_goal` for a `DistanceTable` of a game that can be played backwards, or
/// `all_states` for a table that has no start.
template <class Start, class Table>
concept StartOf = std::is_convertible_v<const Start&, SavedState<Table>> ||
                  (std::is_same_v<Start, FromGoal> && is_a<Table, DistanceTable> &&
                   HasUndo<GameOf<Table>> && HasGoal<GameOf<Table>>) ||
                  (std::is_same_v<Start, AllStates> && FormatOf<Table>::walk == Walk::by_index);

template <class Table, class Start>
inline constexpr Walk walk_of =
    std::is_same_v<Start, FromGoal> ? Walk::backwards : FormatOf<Table>::walk;

/// The states from which the sample of the rules grows.
template <class G, class Start>
std::vector<State<G>> roots_of([[maybe_unused]] const G& game,
                               [[maybe_unused]] const Start& start) {
  if constexpr (std::is_same_v<Start, FromGoal>) {
    return detail::goals_of(game);
  } else if constexpr (std::is_same_v<Start, AllStates>) {
    return {};
  } else {
    return {static_cast<State<G>>(start)};
  }
}

/// Writes the table's question, the outline of its keys, a sample of the rules, and its entries.
template <class Format, Walk How, class G>
void write_table(Encoder& out, const typename Format::Table& table, [[maybe_unused]] const G& game,
                 [[maybe_unused]] const std::vector<State<G>>& roots) {
  out.text(Format::question());
  out.text(outline_of<typename KeyRun<G>::Key>());
  out.flag(How == Walk::backwards);
  if constexpr (How != Walk::by_index) SampleWriter<Format, How>(table, game).write(out, roots);
  Format::write(out, table);
}

/// Reads what comes before the entries, and refuses a table of another question or game.
template <class Format, Walk How, class G>
void check_heading(Decoder& in, const std::optional<MemberDigests>& members, const G& game,
                   [[maybe_unused]] const std::vector<State<G>>& roots, const Options& options) {
  Meter meter;
  Budget budget(options, meter);
  const auto expect = [&](const std::string& ours, TableFault fault, const std::string& problem) {
    if (const std::string saved = in.text(meter); saved != ours)
      in.refuse(fault, problem + excerpt(saved) + ", not " + excerpt(ours));
  };
  expect(Format::question(), TableFault::other_question, "answers another question: ");
  expect(outline_of<typename KeyRun<G>::Key>(), TableFault::other_game,
         "is from another game: its keys are ");
  if (const bool is_backwards = in.flag(); is_backwards != (How == Walk::backwards)) {
    in.refuse(TableFault::other_question, is_backwards
                                              ? "was saved with from_goal, not with a start"
                                              : "was saved with a start, not with from_goal");
  }
  if (members) {
    if (const auto problem = detail::difference(detail::member_digests(game), *members))
      in.refuse_game(*problem);
  }
  if constexpr (How != Walk::by_index) detail::check_sample<How>(in, game, roots, budget);
}

}  // namespace detail

class TableReader;

/// Writes tables to a file, each under a name, and keeps the file's other tables. The file changes
/// only in `commit`, and then at once. A `TableError` leaves it as it was.
class TableWriter {
 public:
  /// `rules` names the version of the rules, and must be given again to read the file. Refuses a
  /// file that is read-only, or that holds anything but sound tables.
  TableWriter(const std::filesystem::path& path, std::string_view rules)
      : archive_(std::make_unique<detail::ArchiveWriter>(path, rules)) {}

  /// Records the game's data members and how it plays from `start`, so that a reader can refuse
  /// another game. `start` is a state, `from_goal` or `all_states`.
  template <detail::Savable Table, detail::StartOf<Table> Start = detail::SavedState<Table>>
  void add(std::string_view name, const Table& table, const Start& start) {
    using namespace detail;
    using Format = FormatOf<Table>;
    if constexpr (is_a<Table, LevelReport>) {
      add(name, table.atlas(), start);
    } else {
      const auto* const game = TableAccess::game_of(table);
      if (game == nullptr) {
        throw std::invalid_argument(
            "winline: there is nothing to save: this table was never filled, or is an atlas that a "
            "limit stopped");
      }
      const auto roots = detail::roots_of(*game, start);
      if constexpr (is_a<Table, Atlas>) Format::check_start(table, roots[0]);
      archive_->add(name, detail::member_digests(*game), [&](Encoder& out) {
        detail::write_table<Format, walk_of<Table, Start>>(out, table, *game, roots);
      });
    }
  }

  /// Adds each table of another file whose name has not been added yet.
  void add_rest(TableReader& other);

  /// Refuses if a table that it would keep has another name for the rules.
  void commit() { archive_->commit(); }

 private:
  std::unique_ptr<detail::ArchiveWriter> archive_;
};

/// Reads the tables of one file, in any order. It throws a `TableError` to refuse the file, and a
/// `LimitError` at a limit. The limits hold for each table by itself.
class TableReader {
 public:
  /// Checks the whole file for damage.
  TableReader(const std::filesystem::path& path, std::string_view rules, Options options = {})
      : options_(std::move(options)) {
    detail::within_limits([&] {
      archive_ = std::make_unique<detail::ArchiveReader>();
      archive_->open(path, options_);
      archive_->require_rules(rules);
    });
  }

  bool contains(std::string_view name) const { return archive_->contains(name); }

  /// `start` is the one that the table was saved with.
  template <detail::Savable Table, detail::StartOf<Table> Start = detail::SavedState<Table>>
  Table read(std::string_view name, const detail::GameOf<Table>& game, const Start& start) {
    using namespace detail;
    using Format = FormatOf<Table>;
    const auto roots = detail::roots_of(game, start);
    std::optional<Table> table;
    detail::within_limits([&] {
      const ArchiveEntry& entry = archive_->entry(name);
      Decoder in = archive_->section(entry);
      detail::check_heading<Format, walk_of<Table, Start>>(in, entry.members, game, roots,
                                                           options_);
      table.emplace(Format::template read<Table>(in, game, roots, options_));
      in.finish();
    });
    return *std::move(table);
  }

 private:
  friend TableWriter;

  Options options_;
  std::unique_ptr<detail::ArchiveReader> archive_;
};

inline void TableWriter::add_rest(TableReader& other) { archive_->add_rest(*other.archive_); }

/// Writes the table whose name is empty, and keeps the file's others.
template <detail::Savable Table, detail::StartOf<Table> Start = detail::SavedState<Table>>
void save_table(const std::filesystem::path& path, const Table& table, const Start& start,
                std::string_view rules) {
  TableWriter file(path, rules);
  file.add("", table, start);
  file.commit();
}

/// Reads what `save_table` wrote, as in `load_table<ChanceSolver<Pig>>(path, game, start, "pig")`.
template <detail::Savable Table, detail::StartOf<Table> Start = detail::SavedState<Table>>
Table load_table(const std::filesystem::path& path, const detail::GameOf<Table>& game,
                 const Start& start, std::string_view rules, const Options& options = {}) {
  return TableReader(path, rules, options).read<Table>("", game, start);
}

}  // namespace winline
