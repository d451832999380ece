#pragma once

// Reads and writes a file of named sections: a header, the sections, and a directory. See
// docs/contributing/table-format.md.

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/disk.hpp>
#include <winline/io/detail/atomic_file.hpp>
#include <winline/io/detail/members/digest.hpp>
#include <winline/io/detail/saved/codec.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

inline constexpr std::string_view archive_magic = "\x89winline";
inline constexpr std::uint64_t archive_format = 2;
inline constexpr std::size_t archive_header_size = 44;

inline std::string archive_header(const Section& directory, std::uint64_t format = archive_format) {
  std::string header(archive_magic);
  Encoder out([&](std::string_view bytes) { header += bytes; });
  out.fixed(format, 4);
  for (const std::uint64_t field : {directory.offset, directory.size, directory.checksum})
    out.fixed(field);
  out.finish();
  out.fixed(checksum_of(header));
  out.finish();
  return header;
}

/// What the directory says of a table.
struct ArchiveEntry {
  std::string name;
  Section section;
  std::optional<MemberDigests> members;  ///< format 1 has none
};

class ArchiveReader {
 public:
  ArchiveReader() : entries_(meter_) {}

  /// Reads the whole file, so that no part of it is used unless all are sound.
  void open(const std::filesystem::path& path, const Options& options) {
    Budget budget(options, meter_);
    name_ = name_of_file(path);
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    if (exists(status) && !is_regular_file(status)) cannot_read("it is not a plain file");
    errno = 0;
    buffer_ = open_to_read(path);
    file_.rdbuf(buffer_.get());
    if (!file_) cannot_read(stream_failure().message());

    const Section directory = read_header();
    verify(directory, budget);
    read_directory(directory);
    for (const ArchiveEntry& entry : entries_) verify(entry.section, budget);
  }

  void require_rules(std::string_view wanted) const {
    if (rules_ != wanted) {
      refuse(TableFault::other_rules,
             "was saved under the rules " + excerpt(rules_) + ", not " + excerpt(wanted));
    }
  }

  const Array<ArchiveEntry>& entries() const { return entries_; }

  bool contains(std::string_view name) const { return find(name) != entries_.end(); }

  Decoder section(const ArchiveEntry& entry) { return {file_, name_, entry.section}; }

  const ArchiveEntry& entry(std::string_view name) const {
    if (contains(name)) return *find(name);
    std::string problem = "has no table named " + excerpt(name);
    constexpr std::size_t most_named = 5;
    for (std::size_t i = 0; i < entries_.size() && i <= most_named; ++i)
      problem += (i == 0 ? ", only " : ", ") + (i < most_named ? excerpt(entries_[i].name) : "...");
    refuse(TableFault::no_such_table, problem);
  }

 private:
  const ArchiveEntry* find(std::string_view name) const {
    return std::ranges::find(entries_, name, &ArchiveEntry::name);
  }

  /// Returns where the directory is.
  Section read_header() {
    // The magic is followed by the format, and by the offset, size and checksum of the directory.
    std::array<char, archive_header_size> bytes{};
    file_.read(bytes.data(), archive_header_size);
    if (file_.bad()) cannot_read(stream_failure().message());
    const std::string_view header(bytes.data(), std::size_t(file_.gcount()));
    if (!archive_magic.starts_with(header.substr(0, archive_magic.size())))
      refuse(TableFault::not_tables, "is not a file of saved tables");
    format_ = little_endian(&bytes[8], 4);
    if (format_ > archive_format) {
      refuse(TableFault::newer, "has format " + std::to_string(format_) +
                                    ", which is newer than this release's format " +
                                    std::to_string(archive_format));
    }
    if (header.size() < archive_header_size)
      refuse(TableFault::cut_short, header.empty() ? "is empty" : "is cut short in its header");

    const Section directory{little_endian(&bytes[12], 8), little_endian(&bytes[20], 8),
                            little_endian(&bytes[28], 8)};
    const std::uint64_t end = directory.offset + directory.size;
    if (format_ == 0 || header != archive_header(directory, format_) ||
        directory.offset < archive_header_size || end < directory.offset)
      refuse(TableFault::damaged, "is damaged in its header");
    const auto size = std::uint64_t(std::streamoff(file_.seekg(0, std::ios::end).tellg()));
    if (!file_) cannot_read(stream_failure().message());
    if (size == end) return directory;
    const std::string sizes =
        ": it has " + std::to_string(size) + " bytes, not " + std::to_string(end);
    if (size < end) refuse(TableFault::cut_short, "is cut short" + sizes);
    refuse(TableFault::damaged, "is damaged" + sizes);
  }

  void read_directory(const Section& directory) {
    Decoder in(file_, name_, directory);
    rules_ = in.text(meter_);
    // Sections do not overlap, so checking them all takes no longer than reading the file.
    std::uint64_t unclaimed = directory.offset - archive_header_size;
    for (Id left = in.count(); left > 0; --left) {
      ArchiveEntry entry{in.text(meter_), {}, {}};
      entry.section.offset = in.natural_up_to(directory.offset);
      entry.section.size = in.natural_up_to(
          std::min<std::uint64_t>(unclaimed, directory.offset - entry.section.offset));
      entry.section.checksum = in.fixed();
      if (format_ >= 2 && in.flag()) entry.members = read_members(in);
      unclaimed -= entry.section.size;
      entries_.push(std::move(entry));
    }
    in.finish();
  }

  MemberDigests read_members(Decoder& in) const {
    const Id count = in.count();
    if (!meter_.affords(std::uint64_t{count} * sizeof(MemberDigests::value_type)))
      throw std::bad_alloc();
    MemberDigests members(count);
    for (std::optional<std::uint64_t>& digest : members) digest = in.fixed();
    return members;
  }

  void verify(const Section& section, Budget& budget) {
    Decoder in(file_, name_, section);
    constexpr std::int64_t ticks_a_block = 256;
    while (in.skip_block()) budget.tick(ticks_a_block);
    in.finish();
  }

  [[noreturn]] void refuse(TableFault fault, const std::string& problem) const {
    throw TableError(fault, name_ + " " + problem);
  }
  [[noreturn]] void cannot_read(const std::string& cause) const {
    throw TableError(TableFault::cannot_read, "cannot read " + name_ + ": " + cause);
  }

  std::string name_;
  std::uint64_t format_ = 0;
  std::string rules_;
  std::unique_ptr<std::streambuf> buffer_;
  std::istream file_{nullptr};
  Meter meter_;
  Array<ArchiveEntry> entries_;
};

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
