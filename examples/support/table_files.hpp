#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <winline/io/saved.hpp>

#include "command_line.hpp"

namespace examples {

/// The files of --load and --save, if there are any. A fault in either is a `UsageError`.
class TableFiles {
 public:
  TableFiles(const Flags& flags, std::string_view rules) {
    winline::Options limits = flags.options;
    limits.progress = nullptr;  // only a search clears its display
    as_usage([&] {
      if (!flags.load_file.empty()) reader_.emplace(flags.load_file, rules, limits);
      if (!flags.save_file.empty()) writer_.emplace(flags.save_file, rules);
    });
  }

  bool are_named() const { return reader_ || writer_; }

  /// The file may lack the table only if that is going to be saved.
  template <class Table>
  std::optional<Table> load(const std::string& name, const auto& game, const auto& start) {
    std::optional<Table> table;
    if (reader_ && (!writer_ || reader_->contains(name)))
      as_usage([&] { table = reader_->read<Table>(name, game, start); });
    return table;
  }

  /// Keeps the first table of each name.
  void save(const std::string& name, const auto& table, const auto& start) {
    if (writer_ && saved_.insert(name).second) as_usage([&] { writer_->add(name, table, start); });
  }

  /// The loaded file's other tables are saved too.
  void commit() {
    if (!writer_) return;
    as_usage([&] {
      if (reader_) writer_->add_rest(*reader_);
      writer_->commit();
    });
  }

 private:
  static void as_usage(auto act) {
    try {
      act();
    } catch (const winline::TableError& error) {
      throw UsageError(error.what());
    }
  }

  std::optional<winline::TableReader> reader_;
  std::optional<winline::TableWriter> writer_;
  std::set<std::string> saved_;
};

}  // namespace examples
