#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include <winline/detail/platform/disk.hpp>
#include <winline/io/detail/saved/complaints.hpp>

namespace winline::detail {

/// Writes a draft beside a file, and gives it the file's name only once it is whole.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path)
      : name_(name_of_file(path)), target_(behind_links(path)) {
    std::error_code absent;
    const std::filesystem::file_status old = std::filesystem::status(target_, absent);
    if (!target_.has_filename() || (exists(old) && !is_regular_file(old)))
      fail("it is not a plain file");
    std::random_device random;
    draft_ = target_.parent_path() /
             ("winline-" + std::to_string(random()) + "-" + std::to_string(random()) + ".tmp");
    attempt([&] { stream_.open(draft_, std::ios::binary); });
    // Some file systems have no permissions.
    if (exists(old)) std::filesystem::permissions(draft_, old.permissions(), absent);
  }
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() {
    stream_.close();
    std::error_code gone;
    std::filesystem::remove(draft_, gone);
  }

  void append(std::string_view bytes) {
    attempt([&] { stream_.write(bytes.data(), std::streamsize(bytes.size())); });
  }

  /// Writes `head` over the first bytes, and replaces the file.
  void commit(std::string_view head) {
    attempt([&] { stream_.seekp(0); });
    append(head);
    attempt([&] { stream_.close(); });
    std::error_code error = flush_draft();
    if (!error) error = replace_file(target_, draft_);
    if (error) fail(error.message());
    // If this fails, a power cut may bring back the old file, which is whole as well.
    error = flush_to_disk(target_.parent_path());
  }

 private:
  /// That takes leave to write, which the draft of a read-only file lacks.
  std::error_code flush_draft() const {
    using std::filesystem::perms;
    std::error_code ignored;
    const perms own = std::filesystem::status(draft_, ignored).permissions();
    if ((own & perms::owner_write) != perms::none) return flush_to_disk(draft_);
    std::filesystem::permissions(draft_, own | perms::owner_write, ignored);
    const std::error_code error = flush_to_disk(draft_);
    std::filesystem::permissions(draft_, own, ignored);
    return error;
  }

  /// A link stays a link, and the file that it names is replaced.
  std::filesystem::path behind_links(const std::filesystem::path& link) const {
    std::error_code error;
    std::filesystem::path path = std::filesystem::absolute(link, error);
    for (int hops = 0; std::filesystem::is_symlink(path, error); ++hops) {
      if (hops == 40) fail("its links go round in a circle");
      path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
  }

  template <class Act>
  void attempt(Act act) {
    errno = 0;
    act();
    if (!stream_) fail(stream_failure());
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw TableError(TableFault::cannot_write, "cannot write " + name_ + ": " + cause);
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

}  // namespace winline::detail
