// A live page. Its input is a .sok or .xsb file, of which it takes the first level.

#include <array>

#include <winline/io/live.hpp>

#include "../support/live.hpp"
#include "../support/sokoban/board.hpp"
#include "../support/sokoban/collection.hpp"
#include "../support/sokoban/guesses.hpp"

namespace {

/// The board, with the pruning and the guesses of the searches, which have a state of their own.
template <class Size>
struct Planned : sokoban::Board {
  sokoban::Guided<Size> guided{*level};

  auto searched(const State& s) const {
    auto boxes = sokoban::CellSet<Size>::none(*level);
    s.boxes.each([&](sokoban::Cell box) { boxes.flip(box); });
    return typename sokoban::Guided<Size>::State{boxes, s.player};
  }

  void moves(const State& s, auto&& play) const {
    guided.moves(searched(s), [&](Move push, const auto& /*next*/) { play(push, after(s, push)); });
  }
  int min_cost(const State& s) const { return guided.min_cost(searched(s)); }
  std::array<int, 3> guess(const State& s) const { return guided.guess(searched(s)); }
};

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    sokoban::read_collection(in, [](const sokoban::Drawing& drawing) {
      const sokoban::Level level(drawing);
      const sokoban::Board board{&level};
      sokoban::with_size_of(level, [&]<class Size>(Size /*size*/) {
        winline::live_page(board, board.start(), Planned<Size>{board}, board.page());
      });
    });
    throw winline::InputError("the input has no level");
  });
}
