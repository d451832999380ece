#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <winline/detail/platform/disk.hpp>
#include <winline/io/detail/atomic_file.hpp>
#include <winline/io/detail/limits.hpp>
#include <winline/io/detail/saved/archive.hpp>
#include <winline/io/detail/saved/encoder.hpp>

namespace winline::detail {

/// Adds sections to a file, or replaces them, and keeps its others.
class ArchiveWriter {
 public:
  ArchiveWriter(const std::filesystem::path& path, std::string_view rules)
      : rules_(rules), file_(path, fail), out_([this](std::string_view bytes) { append(bytes); }) {
    // A file that cannot be kept is refused now, and not after a long search.
    with_old_file([](ArchiveReader& /*old*/) {});
    append(std::string(archive_header_size, '\0'));
  }

  /// Adds what `write(encoder)` writes. If that throws, the writer cannot be used again.
  template <class Write>
  void add(std::string_view name, std::optional<MemberDigests> members, Write write) {
    if (entries_.contains(name))
      throw std::invalid_argument("winline: two tables have the name " + excerpt(name));
    begin_step();
    write(out_);
    if (members) std::erase(*members, std::nullopt);
    entries_.emplace(name, ArchiveEntry{std::string(name), end_section(), std::move(members)});
    is_open_ = true;
  }

  /// Copies, byte for byte, each section whose name is still free.
  void add_rest(ArchiveReader& other) {
    for (const ArchiveEntry& entry : other.entries()) {
      if (entries_.contains(entry.name)) continue;
      other.require_rules(rules_);
      add(entry.name, entry.members, [&](Encoder& out) {
        Decoder in = other.section(entry);
        for (std::uint64_t left = entry.section.size; left > 0; --left) out.byte(in.byte());
        in.finish();
      });
    }
  }

  void commit() {
    // Another writer must not commit between this one's reading the file and replacing it.
    const FolderLock lock(file_.target().parent_path());
    with_old_file([&](ArchiveReader& old) { add_rest(old); });
    begin_step();
    write_directory();
    const std::string header = archive_header(end_section());
    file_.attempt([](std::ostream& draft) { draft.seekp(0); });
    append(header);
    file_.commit();
  }

 private:
  [[noreturn]] static void fail(const std::string& problem, std::error_code cause) {
    throw TableError(TableFault::cannot_write, problem + ": " + cause.message());
  }

  /// Calls `use(reader)`, unless the file is absent or empty.
  template <class Use>
  void with_old_file(Use use) {
    std::error_code error;
    if (std::filesystem::file_size(file_.target(), error) == 0 ||
        error == std::errc::no_such_file_or_directory)
      return;
    try {
      ArchiveReader old;
      detail::within_limits([&] { old.open(file_.target(), {}); });
      use(old);
    } catch (const TableError& refusal) {
      if (refusal.fault == TableFault::cannot_write) throw;
      constexpr std::string_view prefix = "winline: ";
      throw TableError(refusal.fault, std::string(refusal.what() + prefix.size()) +
                                          ", so it is not replaced: remove it, or save elsewhere");
    }
  }

  void write_directory() {
    out_.text(rules_);
    out_.natural(entries_.size());
    for (const auto& [name, entry] : entries_) {
      out_.text(name);
      out_.natural(entry.section.offset);
      out_.natural(entry.section.size);
      out_.fixed(entry.section.checksum);
      out_.flag(entry.members.has_value());
      if (!entry.members) continue;
      out_.natural(entry.members->size());
      for (const std::optional<std::uint64_t>& digest : *entry.members) out_.fixed(*digest);
    }
  }

  void append(std::string_view bytes) {
    file_.attempt(
        [&](std::ostream& draft) { draft.write(bytes.data(), std::streamsize(bytes.size())); });
  }

  void begin_step() {
    if (!std::exchange(is_open_, false))
      throw std::logic_error("winline: this TableWriter has committed, or has failed");
  }

  Section end_section() {
    Section section = out_.finish();
    section.offset = std::exchange(end_, end_ + section.size);
    return section;
  }

  std::string rules_;
  AtomicFile file_;
  Encoder out_;
  std::map<std::string, ArchiveEntry, std::less<>> entries_;
  std::uint64_t end_ = archive_header_size;
  bool is_open_ = true;
};

}  // namespace winline::detail
