#pragma once

// GMP's fractions, which are fast and owe nothing to the library's own.

#include <gmpxx.h>

struct GmpFraction {
  explicit GmpFraction(double number = 0) : exact(number) {}
  explicit operator double() const { return exact.get_d(); }

  bool operator<(const GmpFraction& other) const { return exact < other.exact; }
  GmpFraction operator+(const GmpFraction& other) const { return by(mpq_add, other); }
  GmpFraction operator*(const GmpFraction& other) const { return by(mpq_mul, other); }
  GmpFraction operator/(const GmpFraction& other) const { return by(mpq_div, other); }

  GmpFraction by(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr),
                 const GmpFraction& other) const {
    GmpFraction result;
    operation(result.exact.get_mpq_t(), exact.get_mpq_t(), other.exact.get_mpq_t());
    return result;
  }

  mpq_class exact;
};
