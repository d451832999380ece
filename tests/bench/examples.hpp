#pragma once

// What the examples include, which must come first where one is compiled inside a namespace.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include <winline/io/html.hpp>
#include <winline/winline.hpp>

#include "../../examples/support/connect_four.hpp"
#include "../../examples/support/judge.hpp"
#include "../../examples/support/pig.hpp"
#include "../../examples/support/table_files.hpp"
