// A live page whose solver runs out of memory long before it runs out of time, on any machine.

#include <winline/io/live.hpp>

#include "../../examples/support/pig.hpp"

int main() {
  winline::live_page(examples::DrawnPig{{100}}, {}, {.limits = {.max_memory = 4 << 20}});
}
