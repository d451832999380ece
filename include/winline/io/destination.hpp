#pragma once

#include <cerrno>
#include <concepts>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <optional>
#include <ostream>
#include <string>
#include <system_error>

#include <winline/io/detail/atomic_file.hpp>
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

  /// Opens it and calls `fill(stream)`. Throws `std::system_error` unless all is written. After
  /// any exception, a plain file is as it was.
  template <std::invocable<std::ostream&> Fill>
  void write(Fill&& fill) const;

 private:
  friend class detail::Output;

  std::filesystem::path path_;
  std::ostream* stream_ = nullptr;
};

namespace detail {

/// A destination while it is open. A plain file changes only in `finish`.
class Output {
 public:
  WINLINE_COLD explicit Output(const Destination& destination)
      : to_(destination), stream_(to_.stream_) {
    if (stream_ == nullptr && !plain_file_at(to_.path_).empty())
      stream_ = &draft_.emplace(to_.path_, fail).stream();
    errno = 0;
    if (stream_ == nullptr) {
      device_.open(to_.path_, std::ios::binary | std::ios::app);
      stream_ = &device_;
    }
    if (!stream()) finish();
  }
  WINLINE_COLD ~Output() {}  // NOLINT(*-equals-default): or it would be inlined at each exit

  std::ostream& stream() { return *stream_; }

  WINLINE_COLD void put(std::initializer_list<Piece> pieces) {
    text_.clear();
    append(text_, pieces);
    stream().write(text_.data(), std::streamsize(text_.size()));
  }

  /// Throws `std::system_error` unless all is written.
  WINLINE_COLD void finish() {
    if (device_.is_open()) device_.close();
    if (!stream().flush()) {
      const std::error_code cause = stream_failure();
      fail(joined({"cannot write ",
                   to_.stream_ != nullptr ? joined({"to the stream"}) : name_of_file(to_.path_)}),
           cause);
    }
    if (draft_) draft_->commit();
  }

 private:
  [[noreturn]] static void fail(const std::string& problem, std::error_code cause) {
    throw std::system_error(cause, joined({"winline: ", problem}));
  }

  const Destination& to_;
  std::ostream* stream_;
  std::optional<AtomicFile> draft_;
  std::ofstream device_;  ///< for a device or a pipe, which a draft cannot replace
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
