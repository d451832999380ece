#pragma once

// A file of named sections: a header, the sections, and a directory. See docs/table-format.md.

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/disk.hpp>
#include <winline/io/detail/saved/atomic_file.hpp>
#include <winline/io/detail/saved/decoder.hpp>
#include <winline/io/detail/saved/encoder.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

inline constexpr std::string_view archive_magic = "\x89winline";
inline constexpr std::uint64_t archive_format = 1;
inline constexpr std::size_t archive_header_size = 44;

inline std::string archive_header(const Section& directory) {
  std::string header(archive_magic);
  Encoder out([&](std::string_view bytes) { header += bytes; });
  out.fixed(archive_format, 4);
  for (const std::uint64_t field : {directory.offset, directory.size, directory.checksum})
    out.fixed(field);
  out.finish();
  out.fixed(checksum_of(header));
  out.finish();
  return header;
}

class ArchiveWriter {
 public:
  ArchiveWriter(const std::filesystem::path& path, std::string_view rules)
      : rules_(rules), file_(path), out_([this](std::string_view bytes) { file_.append(bytes); }) {
    file_.append(std::string(archive_header_size, '\0'));
  }

  /// Adds what `write(encoder)` writes. If that throws, the archive is of no more use.
  template <class Write>
  void add(std::string_view name, Write write) {
    if (contains(name))
      throw std::invalid_argument("winline: two tables have the name " + excerpt(name));
    begin_step();
    write(out_);
    sections_.emplace(name, end_section());
    is_open_ = true;
  }

  bool contains(std::string_view name) const { return sections_.contains(name); }
  const std::string& rules() const { return rules_; }

  void commit() {
    begin_step();
    out_.text(rules_);
    out_.natural(sections_.size());
    for (const auto& [name, section] : sections_) {
      out_.text(name);
      out_.natural(section.offset);
      out_.natural(section.size);
      out_.fixed(section.checksum);
    }
    file_.commit(archive_header(end_section()));
  }

 private:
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
  std::map<std::string, Section, std::less<>> sections_;
  std::uint64_t end_ = archive_header_size;
  bool is_open_ = true;
};

class ArchiveReader {
 public:
  ArchiveReader() : entries_(meter_) {}

  /// Reads the whole file, so that no part of it is used unless all are sound.
  void open(const std::filesystem::path& path, std::string_view rules, const Options& options) {
    Budget budget(options, meter_);
    name_ = name_of_file(path);
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    if (exists(status) && !is_regular_file(status)) cannot_read("it is not a plain file");
    errno = 0;
    buffer_ = open_to_read(path);
    file_.rdbuf(buffer_.get());
    if (!file_) cannot_read(stream_failure());

    const Section directory = read_header();
    verify(directory, budget);
    rules_ = read_directory(directory);
    for (const Entry& entry : entries_) verify(entry.section, budget);
    if (rules_ != rules) refuse_rules(rules);
  }

  bool contains(std::string_view name) const { return find(name) != entries_.end(); }

  Decoder section(std::string_view name) {
    if (contains(name)) return {file_, name_, find(name)->section};
    std::string problem = "has no table named " + excerpt(name);
    for (std::size_t i = 0; i < entries_.size() && i <= 5; ++i)
      problem += (i == 0 ? ", only " : ", ") + (i < 5 ? excerpt(entries_[i].name) : "...");
    refuse(TableFault::no_such_table, problem);
  }

  /// Copies, byte for byte, each section whose name `writer` has not used.
  void copy_rest_to(ArchiveWriter& writer) {
    if (writer.rules() != rules_) refuse_rules(writer.rules());
    for (const Entry& entry : entries_) {
      if (writer.contains(entry.name)) continue;
      writer.add(entry.name, [&](Encoder& out) {
        Decoder in(file_, name_, entry.section);
        for (std::uint64_t left = entry.section.size; left > 0; --left) out.byte(in.byte());
        in.finish();
      });
    }
  }

 private:
  struct Entry {
    std::string name;
    Section section;
  };

  const Entry* find(std::string_view name) const {
    return std::ranges::find(entries_, name, &Entry::name);
  }

  /// Returns where the directory is.
  Section read_header() {
    std::array<char, archive_header_size> bytes{};
    file_.read(bytes.data(), archive_header_size);
    if (file_.bad()) cannot_read(stream_failure());
    const std::string_view header(bytes.data(), std::size_t(file_.gcount()));
    if (!archive_magic.starts_with(header.substr(0, archive_magic.size())))
      refuse(TableFault::not_tables, "is not a file of saved tables");
    if (const std::uint64_t format = little_endian(&bytes[8], 4); format > archive_format) {
      refuse(TableFault::newer, "has format " + std::to_string(format) +
                                    ", which is newer than this release's format " +
                                    std::to_string(archive_format));
    }
    if (header.size() < archive_header_size)
      refuse(TableFault::cut_short, header.empty() ? "is empty" : "is cut short in its header");

    const Section directory{little_endian(&bytes[12], 8), little_endian(&bytes[20], 8),
                            little_endian(&bytes[28], 8)};
    const std::uint64_t end = directory.offset + directory.size;
    if (header != archive_header(directory) || directory.offset < archive_header_size ||
        end < directory.offset)
      refuse(TableFault::damaged, "is damaged in its header");
    const auto size = std::uint64_t(std::streamoff(file_.seekg(0, std::ios::end).tellg()));
    if (!file_) cannot_read(stream_failure());
    if (size == end) return directory;
    const std::string sizes =
        ": it has " + std::to_string(size) + " bytes, not " + std::to_string(end);
    if (size < end) refuse(TableFault::cut_short, "is cut short" + sizes);
    refuse(TableFault::damaged, "is damaged" + sizes);
  }

  /// Returns the name of the rules.
  std::string read_directory(const Section& directory) {
    Decoder in(file_, name_, directory);
    std::string rules = in.text(meter_);
    // Sections do not overlap, so checking them all takes no longer than reading the file.
    std::uint64_t unclaimed = directory.offset - archive_header_size;
    for (Id left = in.count(); left > 0; --left) {
      Entry entry{in.text(meter_), {}};
      entry.section.offset = in.natural_up_to(directory.offset);
      entry.section.size = in.natural_up_to(
          std::min<std::uint64_t>(unclaimed, directory.offset - entry.section.offset));
      entry.section.checksum = in.fixed();
      unclaimed -= entry.section.size;
      entries_.push(std::move(entry));
    }
    in.finish();
    return rules;
  }

  void verify(const Section& section, Budget& budget) {
    Decoder in(file_, name_, section);
    while (in.skip_block()) budget.tick(256);
    in.finish();
  }

  [[noreturn]] void refuse(TableFault fault, const std::string& problem) const {
    throw TableError(fault, name_ + " " + problem);
  }
  [[noreturn]] void refuse_rules(std::string_view wanted) const {
    refuse(TableFault::other_rules,
           "was saved under the rules " + excerpt(rules_) + ", not " + excerpt(wanted));
  }
  [[noreturn]] void cannot_read(const std::string& cause) const {
    throw TableError(TableFault::cannot_read, "cannot read " + name_ + ": " + cause);
  }

  std::string name_;
  std::string rules_;
  std::unique_ptr<std::streambuf> buffer_;
  std::istream file_{nullptr};
  Meter meter_;
  Array<Entry> entries_;
};

}  // namespace winline::detail
