// A live page whose solver runs out of memory long before it runs out of time, on any machine.
// Its title would end a script, and any input makes it throw.

#include <cstdio>
#include <stdexcept>

#include <winline/io/live.hpp>

#include "../../examples/support/pig.hpp"

int main() {  // NOLINT(bugprone-exception-escape)
  if (std::getchar() != EOF) throw std::invalid_argument("it takes no input");
  winline::live_page(examples::DrawnPig{{100}}, {},
                     {.title = "</script><!--",
                      .limits = {.max_memory = 4 << 20},
                      .help = {{"Roll", "<img src=x>"}},
                      .column_labels = {"<b>"}});
}
