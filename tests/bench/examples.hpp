#pragma once

// The examples' rules, each in a namespace of its own. Whatever they include must come first.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include <winline/winline.hpp>

#include "../../examples/support/judge.hpp"

namespace bacteria {
#include "../../examples/bacteria.cpp"
}
namespace yahtzee {
#include "../../examples/yahtzee.cpp"
}
namespace pig {
#include "../../examples/pig.cpp"
}
