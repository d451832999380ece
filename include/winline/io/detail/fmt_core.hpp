#pragma once

// The least of fmt that has `fmt::vformat`.

#include <fmt/core.h>

#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif
