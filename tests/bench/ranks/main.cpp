// One row of the table that `run` prints: a census of the 3x4 puzzle.

#include <set>
#include <string>

#include <fmt/format.h>

#include <winline/mpi/search.hpp>

#include "../../../examples/support/sliding.hpp"
#include "../harness.hpp"

namespace {

/// Without the perfect index, each state takes a slot in a hash table.
struct Sparse {
  using State = examples::Sliding::State;
  using Move = int;
  examples::Sliding puzzle;
  void moves(State s, auto&& play) const { puzzle.moves(s, play); }
};

double bytes_sent = 0;

}  // namespace

/// Takes the library's place through MPI's profiling interface.
// NOLINTNEXTLINE(readability-*)
int MPI_Isend(const void* out, int size, MPI_Datatype type, int to, int tag, MPI_Comm communicator,
              MPI_Request* request) {
  int rank = 0;
  MPI_Comm_rank(communicator, &rank);
  bytes_sent += to == rank ? 0 : size;
  return PMPI_Isend(out, size, type, to, tag, communicator, request);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const std::set<std::string> words(argv + 1, argv + argc);
  const examples::Sliding puzzle{3, 4};
  const auto count = [&](const auto& game) {
    return words.contains("plain")
               ? winline::explore(game, puzzle.solved()).stats
               : winline::mpi::explore(MPI_COMM_WORLD, game, puzzle.solved()).stats;
  };
  const winline::Stats stats = words.contains("sparse") ? count(Sparse{puzzle}) : count(puzzle);
  double peak = bench::peak_bytes();
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Allreduce(MPI_IN_PLACE, &peak, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &bytes_sent, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) {
    fmt::print("| {} | {:.1f} | {:.0f} | {:.1f} |\n",
               words.contains("plain") ? "`explore`" : std::to_string(size), stats.seconds,
               peak / (1 << 20), bytes_sent / double(stats.states));
  }
  MPI_Finalize();
  return stats.states == 239'500'800 ? 0 : 1;
}
