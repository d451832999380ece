// mpi::explore: the same program runs alone, or under mpirun on any number of machines.

#include <cstdio>
#include <exception>
#include <iostream>
#include <span>
#include <vector>

#include <fmt/ranges.h>
#include <mpi.h>

#include <winline/io/format.hpp>
#include <winline/mpi/search.hpp>

#include "support/command_line.hpp"
#include "support/sliding.hpp"

namespace {

constexpr examples::About about{.name = "census ROWS COLUMNS",
                                .text = R"(
How many states of the sliding puzzle are 0, 1, 2, ... moves from the goal, a line each. The puzzle
has at most 16 cells. Under mpirun the ranks share the work, and --max-memory is each one's.)",
                                .threads = true,
                                .input = false};

/// Every rank goes the same way through this. Only the first one `speaks`.
void count_states(std::span<char*> words, bool speaks) {
  std::size_t numbers = 0;
  while (numbers < 2 && numbers + 1 < words.size() && words[numbers + 1][0] != '-') ++numbers;
  const examples::Flags flags = examples::parse_flags(about, words.subspan(numbers));
  if (flags.help) {
    if (speaks) fmt::print("{}", examples::help_text(about));
    return;
  }
  if (numbers < 2) throw examples::UsageError("ROWS and COLUMNS must come first; see --help");
  const examples::Sliding puzzle{int(examples::whole_number("ROWS", words[1], 1, 16)),
                                 int(examples::whole_number("COLUMNS", words[2], 1, 16))};
  if (puzzle.cells() > 16) throw examples::UsageError("the puzzle can have at most 16 cells");

  const auto census = winline::mpi::explore(MPI_COMM_WORLD, puzzle, puzzle.solved(), flags.options);
  if (speaks && flags.stats) fmt::print(stderr, "{}\n", census.stats);
  const std::vector<std::int64_t> counts = winline::or_throw(census).by_depth;
  if (speaks) fmt::print("{}\n", fmt::join(counts, "\n"));
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the answers");
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int status = 0;
  const auto fail = [&](const std::exception& error, int code) {
    if (rank == 0) std::cerr << "census: " << error.what() << '\n';
    status = code;
  };
  try {
    count_states({argv, argv + argc}, rank == 0);
  } catch (const examples::UsageError& error) {
    fail(error, 2);
  } catch (const winline::LimitError& error) {
    fail(error, 3);
  } catch (const std::exception& error) {
    fail(error, 1);
  }
  MPI_Finalize();
  return status;
}
