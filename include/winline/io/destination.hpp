#pragma once

#include <cerrno>
#include <concepts>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <ostream>
#include <string>
#include <system_error>

#include <winline/io/detail/text.hpp>

namespace winline {

namespace detail {
class Output;
}

/// Where a page or an export goes: a file's path, or a stream.
class Destination {
 public:
  // NOLINTBEGIN(*-explicit-*): callers pass the path or the stream itself
  template <std::convertible_to<std::filesystem::path> Path>
  Destination(const Path& path) : path_(path) {}
  Destination(std::ostream& stream) : stream_(&stream) {}
  // NOLINTEND(*-explicit-*)

  /// Opens it and calls `fill(stream)`. Throws `std::system_error` unless all is written.
  template <std::invocable<std::ostream&> Fill>
  void write(Fill&& fill) const;

 private:
  friend class detail::Output;

  std::filesystem::path path_;
  std::ostream* stream_ = nullptr;
};

namespace detail {

/// A destination while it is open.
class Output {
 public:
  WINLINE_COLD explicit Output(const Destination& destination) : to_(destination) {
    errno = 0;
    if (to_.stream_ == nullptr) file_.open(to_.path_, std::ios::binary);
    if (!stream()) finish();
  }
  WINLINE_COLD ~Output() {}  // NOLINT(*-equals-default): or it would be inlined at each exit

  std::ostream& stream() { return to_.stream_ != nullptr ? *to_.stream_ : file_; }

  WINLINE_COLD void put(std::initializer_list<Piece> pieces) {
    text_.clear();
    append(text_, pieces);
    stream().write(text_.data(), std::streamsize(text_.size()));
  }

  /// Throws `std::system_error` unless all is written.
  WINLINE_COLD void finish() {
    if (file_.is_open()) file_.close();
    if (stream().flush()) return;
    const std::error_code cause(errno != 0 ? errno : EIO, std::generic_category());
    const std::string where =
        to_.stream_ != nullptr ? joined({"to the stream"}) : to_.path_.string();
    throw std::system_error(cause, joined({"winline: cannot write ", where}));
  }

 private:
  const Destination& to_;
  std::ofstream file_;
  std::string text_;
};

WINLINE_COLD inline void write_text(const Destination& destination, const std::string& text) {
  Output out(destination);
  out.put({text});
  out.finish();
}

}  // namespace detail

template <std::invocable<std::ostream&> Fill>
void Destination::write(Fill&& fill) const {
  detail::Output out(*this);
  fill(out.stream());
  out.finish();
}

}  // namespace winline
