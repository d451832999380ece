// A libFuzzer target for the loader of saved tables. The first byte says what the rest is: a table
// of one of the frozen games, a directory, or a whole file. The first two get sound checksums, as
// no change would pass those otherwise.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

#include <sanitizer/allocator_interface.h>

#include "support/saved_tables.hpp"

namespace {

constexpr std::int64_t max_memory = 24'000;
/// The buffers of a stream and a decoder, which are not metered.
constexpr std::int64_t buffers = 16'000;
constexpr char directory = 'd';
constexpr char whole_file = 'f';

std::int64_t held = 0;
std::int64_t most_held = 0;

void note_allocation(const volatile void* /*address*/, std::size_t size) {
  most_held = std::max(most_held, held += std::int64_t(size));
}
void note_release(const volatile void* address) {
  held -= std::int64_t(__sanitizer_get_allocated_size(address));
}

void write_file(const std::string& path, const std::string& bytes) {
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
}

/// False if the file was refused.
template <class Case>
bool load_and_ask(const Case& one, const std::string& bytes) {
  write_file("input.tables", bytes);
  std::optional<typename Case::Table> table;
  held = most_held = 0;
  try {
    winline::TableReader file("input.tables", saved::rules, {.max_memory = max_memory});
    table = one.read(file);
  } catch (const winline::TableError&) {  // NOLINT(*-empty-catch): these two are the only ways out
  } catch (const winline::LimitError&) {  // NOLINT(*-empty-catch)
  }
  if (most_held > max_memory + buffers) std::abort();
  if (!table) return false;
  // A forged move need not be in the rules, nor need a forged score fit.
  try {
    one.account(*table);
  } catch (const winline::RulesError&) {  // NOLINT(*-empty-catch)
  } catch (const std::overflow_error&) {  // NOLINT(*-empty-catch)
  }
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
/// Seeds the corpus with the file of format 1 and each of its tables.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const std::string frozen = WINLINE_SOURCE_DIR "/tests/cases/saved/format-1.tables";
  std::ostringstream bytes;
  bytes << std::ifstream(frozen, std::ios::binary).rdbuf();
  write_file("table_corpus/file", whole_file + bytes.str());
  write_file("table_corpus/directory",
             directory + saved::file_with("win", "").substr(winline::detail::archive_header_size));
  char kind = 0;
  saved::each_case([&](const auto& one) {
    const std::string table = saved::bytes_of_table(frozen, one.name);
    if (!load_and_ask(one, saved::file_with(one.name, table))) std::abort();
    write_file("table_corpus/" + one.name, kind++ + table);
  });
  __sanitizer_install_malloc_and_free_hooks(note_allocation, note_release);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string rest(data + 1, data + size);
  int kind = 0;
  saved::each_case([&](const auto& one) {
    if (kind == data[0]) load_and_ask(one, saved::file_with(one.name, rest));
    if (kind == 0 && data[0] == directory) load_and_ask(one, saved::file_of("0123456789", rest));
    if (kind == 0 && data[0] == whole_file) load_and_ask(one, rest);
    ++kind;
  });
  return 0;
}
// NOLINTEND(readability-identifier-naming)
