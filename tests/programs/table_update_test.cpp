// Updating a file of tables while it is being read. tests/programs/table_files_test.cpp has the
// flags.

#include <filesystem>
#include <random>
#include <string>

#include <winline/io/saved.hpp>
#include <winline/search/explore_distances.hpp>

#include "../docs/calculator.hpp"
#include "support/catch.hpp"

namespace table_update_tests {

using Atlas = winline::Atlas<Calculator>;

TEST_CASE("a file is updated while its reader lives") {
  const auto path = std::filesystem::temp_directory_path() /
                    ("winline-" + std::to_string(std::random_device()()) + ".tables");
  const auto copy = std::filesystem::path(path).replace_extension(".copy");
  const auto add = [](winline::TableWriter& file, const char* name, int target) {
    file.add(name, winline::explore_distances(Calculator{target}, 1), 1);
  };
  const auto moves = [](winline::TableReader& file, const char* name, int target) {
    return file.read<Atlas>(name, Calculator{target}, 1).value(1).value_or(-1);
  };
  {
    winline::TableWriter first(path, "one");
    add(first, "kept", 20);
    add(first, "changed", 2);
    first.commit();

    winline::TableReader old(path, "one");
    winline::TableWriter second(path, "one");
    add(second, "changed", 20);
    second.commit();

    winline::TableReader updated(path, "one");
    CHECK(moves(updated, "kept", 20) == 6);
    CHECK(moves(updated, "changed", 20) == 6);
    CHECK(moves(old, "changed", 2) == 2);
    CHECK_THROWS_AS(winline::TableWriter(copy, "two").add_rest(old), winline::TableError);

    winline::TableWriter third(copy, "one");
    add(third, "kept", 2);
    third.add_rest(old);
    third.commit();
    winline::TableReader copied(copy, "one");
    CHECK(moves(copied, "kept", 2) == 2);
    CHECK(moves(copied, "changed", 2) == 2);
  }
  std::filesystem::remove(copy);
  std::filesystem::remove(path);
}

}  // namespace table_update_tests
