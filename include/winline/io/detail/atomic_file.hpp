#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <random>
#include <string>
#include <system_error>

#include <winline/detail/platform/disk.hpp>

namespace winline::detail {

inline std::string name_of_file(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

/// Why a stream has just failed, if `errno` was 0 before.
inline std::error_code stream_failure() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// The file that a path names, behind any links. It is empty unless that is a plain file, or none
/// yet. A name for an open descriptor, such as /dev/stdout, is no plain file wherever it leads.
inline std::filesystem::path plain_file_at(const std::filesystem::path& link) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::path path = fs::absolute(link, error);
  constexpr int most_links = 40;  // as many as Linux follows
  for (int hops = 0; hops < most_links; ++hops) {
    const std::string folder = name_of_file(fs::canonical(path.parent_path(), error));
    if (folder == "/dev/fd" || folder.starts_with("/proc/")) break;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!is_symlink(status))
      return path.has_filename() && (!exists(status) || is_regular_file(status)) ? path : "";
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return {};
}

/// Writes a draft beside a file, and gives it the file's name only once it is whole. A link stays
/// a link, and a read-only file stays as it is.
class AtomicFile {
 public:
  /// Throws the caller's kind of error. Its message must end in that of `cause`.
  using Fail = void (*)(const std::string& problem, std::error_code cause);

  AtomicFile(const std::filesystem::path& path, Fail fail)
      : problem_("cannot write " + name_of_file(path)), fail_(fail), target_(plain_file_at(path)) {
    if (target_.empty()) refuse("it is not a plain file", std::errc::not_supported);
    require_writable();
    std::random_device random;
    draft_ = target_.parent_path() /
             ("winline-" + std::to_string(random()) + "-" + std::to_string(random()) + ".tmp");
    attempt([&](std::ostream& /*draft*/) { stream_.open(draft_, std::ios::binary); });
    // Some file systems have no permissions, so a failure to copy them is ignored.
    std::error_code absent;
    if (const auto old = std::filesystem::status(target_, absent); exists(old))
      std::filesystem::permissions(draft_, old.permissions(), absent);
  }
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() {
    stream_.close();
    std::error_code gone;
    std::filesystem::remove(draft_, gone);
  }

  const std::filesystem::path& target() const { return target_; }
  std::ostream& stream() { return stream_; }

  /// Calls `write(stream)`, and throws if the stream fails.
  template <class Write>
  void attempt(Write write) {
    errno = 0;
    write(stream_);
    if (!stream_) fail_(problem_, stream_failure());
  }

  void commit() {
    attempt([&](std::ostream& /*draft*/) { stream_.close(); });
    std::error_code error = flush_to_disk(draft_);
    require_writable();
    if (!error) error = replace_file(target_, draft_);
    if (error) fail_(problem_, error);
    // If this fails, a power cut may bring back the old file, which is whole as well.
    error = flush_to_disk(target_.parent_path());
  }

 private:
  /// A rename checks only that the folder may be written, so it would replace a read-only file.
  void require_writable() const {
    using std::filesystem::perms;
    std::error_code absent;
    const std::filesystem::file_status old = std::filesystem::status(target_, absent);
    if (!exists(old)) return;
    if ((old.permissions() & perms::owner_write) == perms::none)
      refuse("it is read-only", std::errc::permission_denied);
    errno = 0;
    if (!std::ofstream(target_, std::ios::app)) fail_(problem_, stream_failure());
  }

  void refuse(const char* reason, std::errc cause) const {
    fail_(problem_ + ", as " + reason, std::make_error_code(cause));
  }

  std::string problem_;
  Fail fail_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

}  // namespace winline::detail
