#include <winline/mpi/search.hpp>

#ifndef PART
#define PART int
#endif

struct Countdown {
  struct State {
    int number;
    PART part{};
  };
  using Move = int;
  static void moves(const State& s, auto&& play) { play(0, State{s.number - 1}); }
  static bool won(const State& s) { return s.number == 0; }
  static int key(const State& s) { return s.number; }
};

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const auto result = winline::mpi::shortest_win(MPI_COMM_WORLD, Countdown{}, {7});
  MPI_Finalize();
  return result.cost == 7 ? 0 : 1;
}
