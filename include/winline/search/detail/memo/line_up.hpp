#pragma once

// The order of a state's successors, where it is not that of its moves.

#include <algorithm>

#include <winline/search/detail/memo/question.hpp>

namespace winline::detail {

/// States with one key may list their moves in different orders, and with threads it is luck which
/// of them is searched. In the order of the keys, ties and rounding come out the same for all.
template <class Ask, class G>
concept GoesByKeys = CanShare<Ask, G> && HasKey<G> && Chooses<Ask>;

template <class Ask, class G>
concept LinesUp = GoesByKeys<Ask, G> || Foresees<Ask, G>;

template <class G, class Ask, class Next>
void line_up(Next* first, Next* last) {
  std::sort(first, last, [](const Next& a, const Next& b) {
    if constexpr (Foresees<Ask, G>) {
      return a.outlook < b.outlook;
    } else if constexpr (requires { a.weight < b.weight; }) {
      return a.address.key < b.address.key ||
             (a.address.key == b.address.key && a.weight < b.weight);
    } else {
      return a.address.key < b.address.key;
    }
  });
}

}  // namespace winline::detail
