#pragma once

// Makes writing outlast a power cut. The portable twin leaves that to the system.

#include <filesystem>
#include <system_error>

#if !defined(WINLINE_PORTABLE) && (defined(__unix__) || defined(__APPLE__))
#define WINLINE_FSYNC
#include <cerrno>

#include <fcntl.h>
#include <unistd.h>
#endif

namespace winline::detail {

/// Waits until a file, or the names in a folder, are on the disk.
inline std::error_code flush_to_disk([[maybe_unused]] const std::filesystem::path& path) {
#ifdef WINLINE_FSYNC
  int flags = O_RDONLY | O_CLOEXEC;
#ifdef O_LARGEFILE
  flags |= O_LARGEFILE;
#endif
  const int file = ::open(path.c_str(), flags);
  if (file < 0) return {errno, std::generic_category()};
  const int error = ::fsync(file) == 0 ? 0 : errno;
  ::close(file);
  // Some file systems have no such thing.
  if (error != EINVAL && error != ENOTSUP) return {error, std::generic_category()};
#endif
  return {};
}

}  // namespace winline::detail

#undef WINLINE_FSYNC
