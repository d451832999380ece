#pragma once

// The functions of disk.hpp, for Windows.

#if !defined(WINLINE_PORTABLE) && defined(_WIN32)

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <ios>
#include <memory>
#include <streambuf>
#include <system_error>

#include <fcntl.h>
#include <io.h>

// Declared as in <windows.h>, whose macros must not reach the user's code.
struct _SECURITY_ATTRIBUTES;
extern "C" __declspec(dllimport) void* __stdcall CreateFileW(const wchar_t*, unsigned long,
                                                             unsigned long, _SECURITY_ATTRIBUTES*,
                                                             unsigned long, unsigned long, void*);
extern "C" __declspec(dllimport) unsigned long __stdcall GetLastError();

namespace winline::detail {

/// Reads whole blocks from a descriptor, and closes it.
class SharedFile : public std::streambuf {
 public:
  explicit SharedFile(int file) : file_(file) {}
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile() override { ::_close(file_); }

 private:
  std::streamsize xsgetn(char* bytes, std::streamsize size) override {
    const int count = ::_read(file_, bytes, unsigned(size));
    if (count < 0) throw std::ios::failure("cannot read");  // which makes the stream bad
    return count;
  }
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*mode*/) override {
    const int origin = from == std::ios::beg   ? SEEK_SET
                       : from == std::ios::end ? SEEK_END
                                               : SEEK_CUR;
    return ::_lseeki64(file_, offset, origin);
  }
  pos_type seekpos(pos_type place, std::ios::openmode mode) override {
    return seekoff(off_type(place), std::ios::beg, mode);
  }

  int file_;
};

/// Unlike a standard stream, it lets the file be renamed and deleted meanwhile.
inline std::unique_ptr<std::streambuf> open_to_read(const std::filesystem::path& path) {
  constexpr unsigned long generic_read = 0x8000'0000;
  constexpr unsigned long share_read_write_delete = 7;
  constexpr unsigned long open_existing = 3;
  const auto handle = reinterpret_cast<std::intptr_t>(::CreateFileW(
      path.c_str(), generic_read, share_read_write_delete, nullptr, open_existing, 0, nullptr));
  if (handle == -1) {
    errno = std::system_category().default_error_condition(int(::GetLastError())).value();
    return nullptr;
  }
  const int file = ::_open_osfhandle(handle, _O_RDONLY | _O_BINARY);
  return file < 0 ? nullptr : std::make_unique<SharedFile>(file);
}

/// Windows renames nothing over an open file. So that one moves aside, and goes once it is closed.
inline std::error_code replace_file(const std::filesystem::path& target,
                                    const std::filesystem::path& draft) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::error_code other;
  fs::rename(draft, target, error);
  if (!error) return error;
  const fs::path aside = fs::path(draft).replace_extension(".old");
  fs::rename(target, aside, other);
  if (other) return error;
  fs::rename(draft, target, error);
  if (error) {
    fs::rename(aside, target, other);
  } else {
    fs::remove(aside, other);
  }
  return error;
}

/// A folder cannot be locked here.
struct FolderLock {
  explicit FolderLock(const std::filesystem::path& /*folder*/) {}
};

/// A folder cannot be flushed here, so that fails.
inline std::error_code flush_to_disk(const std::filesystem::path& path) {
  const int file = ::_wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
  if (file < 0) return {errno, std::generic_category()};
  const int error = ::_commit(file) == 0 ? 0 : errno;
  ::_close(file);
  return {error, std::generic_category()};
}

}  // namespace winline::detail

#endif
