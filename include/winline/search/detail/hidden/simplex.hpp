#pragma once

// The linear program of a stage (von Stengel 1996), by the simplex method on a dense tableau.
//
// The player chooses a plan x, and a value q for each of the opponent's views. For each of the
// opponent's sequences, what it pays against x plus the q of the views after it must be at least
// the q of its own view. The same sum for the empty sequence is made as large as can be, and the
// prices of those constraints are the opponent's plan.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>

namespace winline::detail::hidden {

/// What the simplex method asks of a number. Sizes are for payoffs scaled to at most 1.
struct InDoubles {
  using Number = double;
  static constexpr double noise = 2e-15;        ///< what counts as 0
  static constexpr double least_pivot = 1e-10;  ///< smaller ones would blow up the noise
  static constexpr double nudge = 1e-13;        ///< breaks ties, so that the method cannot circle

  static double times(double a, double b) { return rounded(a * b); }
  static double plus(double a, double b) { return rounded(a + b); }
  static double inverse(double a) { return rounded(1 / a); }
};

struct InTwoDoubles {
  using Number = TwoDoubles;
  static constexpr double noise = 1e-29;
  static constexpr double least_pivot = 1e-23;
  static constexpr double nudge = 1e-26;

  static Number times(Number a, Number b) { return a.high * b + Number(rounded(a.low * b.high)); }
  static Number plus(Number a, Number b) { return a + b; }
  /// One step of Newton's method doubles the digits.
  static Number inverse(Number a) {
    const double guess = rounded(1 / a.high);
    return Number(guess) + guess * (Number(1) - guess * a);
  }
};

/// The size of a stage's tableau.
struct Tableau {
  explicit Tableau(const SequenceForm& form)
      : rows(form.choices[1].sequences + form.choices[0].views.size()),
        columns(form.choices[0].sequences + form.choices[1].views.size() + 1) {}

  std::uint64_t cells() const { return std::uint64_t{rows} * columns; }

  std::size_t rows, columns;
};

/// Each row gives a basic variable in terms of the columns' variables, which are 0. Column 0 is the
/// constant, and the last one is the constant with its nudges. Row 0 is the objective.
template <class Precision>
class Simplex : Tableau {
 public:
  Simplex(const SequenceForm& form, Budget& budget)
      : Tableau(form),
        form_(&form),
        budget_(&budget),
        cells_(budget.meter()),
        in_row_(budget.meter(), rows, Variable()),
        in_column_(budget.meter(), columns, Variable()),
        edges_(budget.meter()),
        filled_(budget.meter()) {
    cells_.reserve(cells());
    cells_.extend(rows * columns, Number(0));
  }

  /// Writes both sides' plans as weights, which may be poor if rounding has led it astray. If each
  /// sequence must have some `least` chance, the weights are what comes on top of that.
  void solve(Sides<Array<Lanes>>& weights, const Sides<Array<double>>* least = nullptr) {
    write_program();
    if (least != nullptr) shift_by(*least);
    find_corner();
    // It takes about as many pivots as there are rows and columns, unless it is lost.
    for (std::size_t left = 20 * (rows + columns); left > 0; --left) {
      const std::size_t column = steepest_column();
      if (column == 0) break;
      const std::size_t row = tightest_row(column);
      if (row == 0) break;
      pivot(row, column);
    }
    for (const std::size_t side : {0U, 1U})
      refill(weights[side], form_->choices[side].sequences, Lanes());
    const auto keep = [&](std::size_t side, Variable variable, double weight) {
      if (variable.side == side && weight > Precision::noise)
        weights[side][variable.sequence] = Lanes(weight);
    };
    for (std::size_t row = 1; row < rows; ++row) keep(0, in_row_[row], value(row, 0));
    for (std::size_t column = 1; column < columns; ++column)
      keep(1, in_column_[column], -value(0, column));
  }

 private:
  using Number = typename Precision::Number;
  using View = Choices::View;

  /// The chance of one of the player's sequences, or the slack of one of the opponent's. Any other
  /// variable stays where `find_corner` puts it.
  struct Variable {
    std::size_t side = 2;
    Id sequence = 0;

    bool may_move() const { return side < 2; }
  };

  struct Edge {
    std::size_t column;
    double square;  ///< of its length
  };

  Number& cell(std::size_t row, std::size_t column) const { return cells_[row * columns + column]; }
  double value(std::size_t row, std::size_t column) const { return double(cell(row, column)); }
  std::size_t row_of_view(std::size_t view) const { return form_->choices[1].sequences + view; }
  std::size_t column_of_view(std::size_t view) const { return form_->choices[0].sequences + view; }

  void shift_by(const Sides<Array<double>>& least) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 1; column < least[0].size(); ++column)
        cell(row, 0) = Precision::plus(
            cell(row, 0), Precision::times(Number(least[0][column]), cell(row, column)));
    }
    for (std::size_t row = 1; row < least[1].size(); ++row) {
      for (std::size_t column = 0; column < columns; ++column)
        cell(0, column) = Precision::plus(
            cell(0, column), Precision::times(Number(least[1][row]), cell(row, column)));
    }
  }

  void write_program() {
    const Choices& own = form_->choices[0];
    const Choices& other = form_->choices[1];
    double largest = DBL_MIN;
    form_->payoffs[0].list([&](Id /*column*/, Id /*row*/, double payoff) {
      largest = std::max<double>(largest, std::abs(payoff));
    });
    const double scale = std::ldexp(1.0, -std::ilogb(largest) - 1);
    form_->payoffs[0].list([&](Id column, Id row, double payoff) {
      cell(row, column) = Precision::plus(cell(row, column), Number(rounded(payoff * scale)));
    });
    for (std::size_t i = 0; i < own.views.size(); ++i) {
      cell(row_of_view(i), own.views[i].parent) = Number(1);
      for (Id move = own.views[i].first; move < own.views[i].end; ++move) {
        cell(row_of_view(i), move) = Number(-1);
        in_column_[move] = {0, move};
      }
    }
    for (std::size_t i = 0; i < other.views.size(); ++i) {
      cell(other.views[i].parent, column_of_view(i)) = Number(1);
      for (Id move = other.views[i].first; move < other.views[i].end; ++move) {
        cell(move, column_of_view(i)) = Number(-1);
        in_row_[move] = {1, move};
      }
    }
  }

  /// Where the player always makes the first move, and the opponent replies best, all holds.
  void find_corner() {
    const Array<View>& own = form_->choices[0].views;
    const Array<View>& other = form_->choices[1].views;
    for (std::size_t i = 0; i < own.size(); ++i) pivot(row_of_view(i), own[i].first);
    for (std::size_t i = other.size(); i-- > 0;) {
      Id best = other[i].first;
      for (Id move = best + 1; move < other[i].end; ++move) {
        if (double(cell(move, 0) - cell(best, 0)) < 0) best = move;
      }
      pivot(best, column_of_view(i));
    }
    for (std::size_t row = 1; row < rows; ++row) {
      const double share = 1 + double(hash_of(std::uint64_t{row}) >> 44) * 0x1p-20;  // 1 to 2
      cell(row, columns - 1) =
          Precision::plus(cell(row, 0), Number(rounded(Precision::nudge * share)));
    }
  }

  /// The variable along whose edge the objective rises most steeply, or 0 at the top.
  std::size_t steepest_column() {
    edges_.clear();
    for (std::size_t column = 1; column < columns; ++column) {
      if (in_column_[column].may_move() && value(0, column) > Precision::noise)
        edges_.push(column, 1.0);
    }
    for (std::size_t row = 1; row < rows; ++row) {
      if (!in_row_[row].may_move()) continue;
      const Number* const cells = &cell(row, 0);
      for (Edge& edge : edges_)
        edge.square += rounded(double(cells[edge.column]) * double(cells[edge.column]));
    }
    std::size_t best = 0;
    double steepest = 0;
    for (const auto& [column, square] : edges_) {
      const double slope = rounded(rounded(value(0, column) * value(0, column)) / square);
      if (slope > steepest) best = column;
      steepest = std::max<double>(steepest, slope);
    }
    return best;
  }

  /// The variable that falls to 0 first, or 0 if none does. Of those that tie within the noise it
  /// takes the largest pivot (Harris 1973).
  std::size_t tightest_row(std::size_t column) {
    const auto fall = [&](std::size_t row) {
      return in_row_[row].may_move() ? -value(row, column) : 0;
    };
    const auto room = [&](std::size_t row) { return std::max<double>(value(row, columns - 1), 0); };
    double reach = DBL_MAX;
    for (std::size_t row = 1; row < rows; ++row) {
      if (!(fall(row) > Precision::least_pivot)) continue;
      reach = std::min<double>(reach, rounded(rounded(room(row) + Precision::noise) / fall(row)));
    }
    std::size_t best = 0;
    double largest = Precision::least_pivot;
    for (std::size_t row = 1; row < rows; ++row) {
      if (!(fall(row) > largest) || rounded(room(row) / fall(row)) > reach) continue;
      best = row;
      largest = fall(row);
    }
    if (room(best) == 0) cell(best, columns - 1) = Number(0);
    return best;
  }

  void pivot(std::size_t row, std::size_t column) {
    Number* const solved = &cell(row, 0);
    const Number inverse = Precision::inverse(solved[column]);
    const Number opposite = Number(0) - inverse;
    filled_.clear();
    for (std::size_t i = 0; i < columns; ++i) {
      if (double(solved[i]) == 0) continue;
      solved[i] = Precision::times(solved[i], opposite);
      filled_.push(i);
    }
    solved[column] = inverse;
    std::swap(in_row_[row], in_column_[column]);
    for (std::size_t other = 0; other < rows; ++other) {
      if (other == row || value(other, column) == 0) continue;
      if (other != 0 && !in_row_[other].may_move() && other < row_of_view(0)) continue;  // a q
      Number* const target = &cell(other, 0);
      const Number factor = std::exchange(target[column], Number(0));
      for (const std::size_t i : filled_) {
        const Number sum = Precision::plus(target[i], Precision::times(factor, solved[i]));
        // What cancels down to the noise was meant to be 0, and as such costs no more work.
        const bool cancels = std::abs(double(sum)) < std::abs(double(target[i])) * Precision::noise;
        target[i] = cancels ? Number(0) : sum;
      }
    }
    budget_->tick(std::int64_t(rows + columns));
  }

  const SequenceForm* form_;
  Budget* budget_;
  Array<Number> cells_;
  Array<Variable> in_row_, in_column_;
  Array<Edge> edges_;
  Array<std::size_t> filled_;  ///< the columns in which the pivot's row is not 0
};

}  // namespace winline::detail::hidden
