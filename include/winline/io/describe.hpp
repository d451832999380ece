#pragma once

// `winline::describe(value)` gives a state or a move as text.

#include <fmt/format.h>

#include <winline/io/detail/description.hpp>
