#pragma once

#include <stdexcept>
#include <string>

namespace winline {

/// Why a file of tables could not be written, or was refused.
enum class TableFault {
  cannot_write,
  cannot_read,
  not_tables,  ///< it is some other kind of file
  cut_short,
  damaged,
  newer,           ///< its format is that of a later release
  other_rules,     ///< it was saved under another name for the rules
  no_such_table,   ///< it has no table of that name
  other_question,  ///< the table is of another search, or in another number type
  other_game,      ///< the game has other data members or keys, or plays otherwise from the start
  too_wide,        ///< it holds a number that the type here cannot, such as a 64-bit `long`
};

/// Its message names the file and the cause.
class TableError : public std::runtime_error {
 public:
  TableError(TableFault cause, const std::string& problem)
      : std::runtime_error("winline: " + problem), fault(cause) {}

  TableFault fault;
};

}  // namespace winline
