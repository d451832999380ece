#pragma once

// <filesystem> takes longer to compile than a page does. Where a file's name is just its bytes and
// the standard library can declare `path` alone, only programs that use a `path` pay for it.

#include <string>

#if defined(__GLIBCXX__) && !defined(_WIN32) && !defined(WINLINE_PORTABLE) && \
    __has_include(<bits/fs_fwd.h>)
#include <bits/fs_fwd.h>

namespace winline::detail {
using FileName = std::string;
}
#else
#include <filesystem>

namespace winline::detail {
using FileName = std::filesystem::path;
}
#endif
