#pragma once

// What saving needs of the system: writing that outlasts a power cut, replacing a file that is
// being read, and taking turns. The portable twin does only what the standard library can.

#include <filesystem>
#include <fstream>
#include <memory>
#include <streambuf>
#include <system_error>

#if !defined(WINLINE_PORTABLE) && defined(_WIN32)
#include <winline/detail/platform/windows_disk.hpp>
#else

#if !defined(WINLINE_PORTABLE) && (defined(__unix__) || defined(__APPLE__))
#define WINLINE_FSYNC
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace winline::detail {

/// It goes on reading the same bytes if the file is replaced. After a failure it is null, and
/// `errno` tells why.
inline std::unique_ptr<std::streambuf> open_to_read(const std::filesystem::path& path) {
  auto file = std::make_unique<std::filebuf>();
  if (file->open(path, std::ios::in | std::ios::binary) == nullptr) return nullptr;
  return file;
}

inline std::error_code replace_file(const std::filesystem::path& target,
                                    const std::filesystem::path& draft) {
  std::error_code error;
  std::filesystem::rename(draft, target, error);
  return error;
}

#ifdef WINLINE_FSYNC
/// Returns an `errno`, or 0.
inline int flush_descriptor(int file) {
#ifdef F_FULLFSYNC
  // On macOS, fsync stops at the drive's cache. It is all there is on a network drive, though.
  if (::fcntl(file, F_FULLFSYNC) == 0) return 0;
  if (errno == EIO || errno == ENOSPC) return errno;
#endif
  while (::fsync(file) != 0) {
    if (errno != EINTR) return errno;
  }
  return 0;
}

/// Waits until a file, which must be writable, or the names in a folder, are on the disk.
inline std::error_code flush_to_disk(const std::filesystem::path& path) {
  // Some systems flush only what is open for writing, which a folder cannot be.
  std::error_code unknown;
  int flags = (std::filesystem::is_directory(path, unknown) ? O_RDONLY : O_WRONLY) | O_CLOEXEC;
#ifdef O_LARGEFILE
  flags |= O_LARGEFILE;
#endif
  const int file = ::open(path.c_str(), flags);
  if (file < 0) return {errno, std::generic_category()};
  const int error = flush_descriptor(file);
  ::close(file);
  // Some file systems have no such thing.
  if (error == EINVAL || error == ENOTSUP) return {};
  return {error, std::generic_category()};
}

/// Keeps out other holders of this lock, in any process, where the file system can.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder)
      : file_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    while (file_ >= 0 && ::flock(file_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() {
    if (file_ < 0) return;
    ::flock(file_, LOCK_UN);  // a child process may have the descriptor too
    ::close(file_);
  }

 private:
  int file_;
};
#else
inline std::error_code flush_to_disk(const std::filesystem::path& /*path*/) { return {}; }

struct FolderLock {
  explicit FolderLock(const std::filesystem::path& /*folder*/) {}
};
#endif

}  // namespace winline::detail

#undef WINLINE_FSYNC
#endif
