// saved write FILE: saves the tables whose keys depend on the target.
// saved read FILE: prints what such a file knows.

#include <iostream>
#include <string>

#include "support/saved_tables.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  if (std::string(argv[1]) == "write") {
    winline::TableWriter file(argv[2], saved::rules);
    saved::each_key_case([&](const auto& one) { file.add(one.name, one.solve(), one.start); });
    saved::each_member_case([&](const auto& one) { file.add(one.name, one.solve(), one.start); });
    file.commit();
  } else {
    winline::TableReader file(argv[2], saved::rules);
    saved::each_key_case([&](const auto& one) {
      auto table = one.read(file);
      std::cout << one.account(table);
    });
    // These are refused if a digest of a game's members depends on the target.
    saved::each_member_case([&](const auto& one) {
      if (file.contains(one.name)) one.read(file);
    });
    std::cout << saved::spellings();
  }
}
