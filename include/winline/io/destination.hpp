#pragma once

#include <cerrno>
#include <concepts>
#include <filesystem>
#include <fstream>
#include <functional>
#include <ostream>
#include <string>
#include <system_error>
#include <utility>

namespace winline {

/// Where a page or an export goes: a file's path, or a stream.
class Destination {
 public:
  // NOLINTBEGIN(*-explicit-*): callers pass the path or the stream itself
  template <std::convertible_to<std::filesystem::path> Path>
  Destination(const Path& path) : path_(path) {}
  Destination(std::ostream& stream) : stream_(&stream) {}
  // NOLINTEND(*-explicit-*)

  /// Opens it and calls `fill(stream)`. Throws `std::system_error` unless all is written.
  void write(const std::function<void(std::ostream&)>& fill) const {
    errno = 0;
    std::ofstream file;
    if (stream_ == nullptr) file.open(path_, std::ios::binary);
    std::ostream& stream = stream_ != nullptr ? *stream_ : file;
    if (stream) fill(stream);
    if (file.is_open()) file.close();
    if (stream.flush()) return;
    const std::error_code cause(errno != 0 ? errno : EIO, std::generic_category());
    throw std::system_error(
        cause, "winline: cannot write " + (stream_ != nullptr ? "to the stream" : path_.string()));
  }

 private:
  std::filesystem::path path_;
  std::ostream* stream_ = nullptr;
};

}  // namespace winline
