#pragma once

// Keeps what a solver or a table knows in a file, for another process.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <winline/all_states.hpp>
#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/members/digest.hpp>
#include <winline/io/detail/saved/archive.hpp>
#include <winline/io/detail/saved/archive_writer.hpp>
#include <winline/io/detail/saved/atlas.hpp>
#include <winline/io/detail/saved/distances.hpp>
#include <winline/io/detail/saved/memo.hpp>
#include <winline/io/detail/saved/minimax.hpp>
#include <winline/io/detail/saved/outcome_table.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/io/table_error.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline::detail {

// What every saved table starts with: its question, the outline of its keys, and a sample of the
// rules. Then come its entries.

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
  if (const auto* game = TableAccess::game_of(table)) return *game;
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

namespace winline {

/// Stands in for the start of a table that `distance_table_from_goal` made.
struct FromGoal {
  /// It takes an argument, so that `{}` is always a state.
  constexpr explicit FromGoal(detail::Nothing /*tag*/) {}
};
inline constexpr FromGoal from_goal{detail::Nothing{}};

class TableReader;

/// Writes tables to a file, each under a name, and keeps the file's other tables. The file changes
/// only in `commit`, and then at once. A `TableError` leaves it as it was.
class TableWriter {
 public:
  /// `rules` names their version, and must be given again to read the file. It refuses a file
  /// that is read-only, or that has any content but sound tables.
  TableWriter(const std::filesystem::path& path, std::string_view rules)
      : archive_(std::make_unique<detail::ArchiveWriter>(path, rules)) {}

  /// It records the game's data members, and how it plays from `start`. By those a reader tells it
  /// from another.
  template <detail::Savable Table>
  void add(std::string_view name, const Table& table,
           const typename detail::GameOf<Table>::State& start) {
    using Kept = detail::SavedTable<Table>;
    const auto& game = detail::game_to_save(table);
    if constexpr (requires { Kept::check_start(table, start); }) Kept::check_start(table, start);
    archive_->add(name, detail::member_digests(game), [&](detail::Encoder& out) {
      detail::write_table<Kept::walk>(out, table, game, {start});
    });
  }

  template <detail::SavableFromGoal Table>
  void add(std::string_view name, const Table& table, FromGoal /*start*/) {
    const auto& game = detail::game_to_save(table);
    archive_->add(name, detail::member_digests(game), [&](detail::Encoder& out) {
      detail::write_table<detail::Walk::backwards>(out, table, game, detail::goals_of(game));
    });
  }

  template <detail::SavableWhole Table>
  void add(std::string_view name, const Table& table, AllStates /*start*/) {
    const auto& game = detail::game_to_save(table);
    archive_->add(name, detail::member_digests(game), [&](detail::Encoder& out) {
      detail::write_table<detail::Walk::by_index>(out, table, game, {});
    });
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
      : options_(std::move(options)), archive_(detail::within_limits([&] {
          auto archive = std::make_unique<detail::ArchiveReader>();
          archive->open(path, options_);
          archive->require_rules(rules);
          return archive;
        })) {}

  bool contains(std::string_view name) const { return archive_->contains(name); }

  /// `start` is the one that the table was saved with.
  template <detail::Savable Table>
  Table read(std::string_view name, const detail::GameOf<Table>& game,
             const typename detail::GameOf<Table>::State& start) {
    return read_from<detail::SavedTable<Table>::walk, Table>(name, game, {start});
  }

  template <detail::SavableFromGoal Table>
  Table read(std::string_view name, const detail::GameOf<Table>& game, FromGoal /*start*/) {
    return read_from<detail::Walk::backwards, Table>(name, game, detail::goals_of(game));
  }

  template <detail::SavableWhole Table>
  Table read(std::string_view name, const detail::GameOf<Table>& game, AllStates /*start*/) {
    return read_from<detail::Walk::by_index, Table>(name, game, {});
  }

 private:
  friend TableWriter;

  template <detail::Walk How, class Table, class G>
  Table read_from(std::string_view name, const G& game,
                  const std::vector<typename G::State>& roots) {
    return detail::within_limits([&] {
      const detail::ArchiveEntry& entry = archive_->entry(name);
      detail::Decoder in = archive_->section(entry);
      return detail::read_table<How, Table>(in, entry.members, game, roots, options_);
    });
  }

  Options options_;
  std::unique_ptr<detail::ArchiveReader> archive_;
};

inline void TableWriter::add_rest(TableReader& other) { archive_->add_rest(*other.archive_); }

/// Writes the table whose name is empty, and keeps the file's others.
template <detail::Savable Table>
void save_table(const std::filesystem::path& path, const Table& table,
                const typename detail::GameOf<Table>::State& start, std::string_view rules) {
  TableWriter file(path, rules);
  file.add("", table, start);
  file.commit();
}

template <detail::SavableFromGoal Table>
void save_table(const std::filesystem::path& path, const Table& table, FromGoal start,
                std::string_view rules) {
  TableWriter file(path, rules);
  file.add("", table, start);
  file.commit();
}

template <detail::SavableWhole Table>
void save_table(const std::filesystem::path& path, const Table& table, AllStates start,
                std::string_view rules) {
  TableWriter file(path, rules);
  file.add("", table, start);
  file.commit();
}

/// Reads what `save_table` wrote, as in `load_table<ChanceSolver<Pig>>(path, game, start, "pig")`.
template <detail::Savable Table>
Table load_table(const std::filesystem::path& path, const detail::GameOf<Table>& game,
                 const typename detail::GameOf<Table>::State& start, std::string_view rules,
                 const Options& options = {}) {
  return TableReader(path, rules, options).read<Table>("", game, start);
}

template <detail::SavableFromGoal Table>
Table load_table(const std::filesystem::path& path, const detail::GameOf<Table>& game,
                 FromGoal start, std::string_view rules, const Options& options = {}) {
  return TableReader(path, rules, options).read<Table>("", game, start);
}

template <detail::SavableWhole Table>
Table load_table(const std::filesystem::path& path, const detail::GameOf<Table>& game,
                 AllStates start, std::string_view rules, const Options& options = {}) {
  return TableReader(path, rules, options).read<Table>("", game, start);
}

}  // namespace winline
