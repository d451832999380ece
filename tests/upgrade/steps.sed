# Return the plain value
s/winline::AtLeast/double/
s/winline::Passing/bool/
s/winline::Seen\(/(/
# Call `value(state)`
s/\.distance\(1\)/.value(1)/
# Include `<winline/search/threads.hpp>`
s|^#include <winline/search/outcome_table.hpp>|&\n#include <winline/search/threads.hpp>|
# data members have other values
s/the rules differ 4 moves from the start/the game's data member 1 differs/
# Allow for more states
s/stats.states < 100;/stats.states < 2000;/
# Both have new columns
/^The player sees, and plays:$/,/^  Q after p   check$/d
# Accept any of them
/^cell (11|1|16): win$/d
/^check$/d
