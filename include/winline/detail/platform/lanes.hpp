#pragma once

// Two doubles that are computed side by side. Both twins round each operation where it is written,
// so they give the same bits.

#include <cstddef>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/platform/simd.hpp>

namespace winline::detail {

#if defined(WINLINE_SSE2) && defined(__GNUC__)
class Lanes {
 public:
  Lanes(double first, double second) : both_(_mm_set_pd(second, first)) {}
  explicit Lanes(double both = 0) : Lanes(both, both) {}

  double operator[](std::size_t lane) const { return both_[lane]; }
  bool any_positive() const { return _mm_movemask_pd(_mm_cmpgt_pd(both_, _mm_setzero_pd())) != 0; }
  Lanes if_positive(Lanes then, Lanes otherwise) const {
    const __m128d mask = _mm_cmpgt_pd(both_, _mm_setzero_pd());
    return Lanes(_mm_or_pd(_mm_and_pd(mask, then.both_), _mm_andnot_pd(mask, otherwise.both_)));
  }
  Lanes at_least(Lanes least) const { return Lanes(_mm_max_pd(both_, least.both_)); }

  Lanes operator+(Lanes other) const { return Lanes(_mm_add_pd(both_, other.both_)); }
  Lanes operator-(Lanes other) const { return Lanes(_mm_sub_pd(both_, other.both_)); }
  Lanes operator*(Lanes other) const { return Lanes(_mm_mul_pd(both_, other.both_)); }
  Lanes operator/(Lanes other) const { return Lanes(_mm_div_pd(both_, other.both_)); }

 private:
  explicit Lanes(__m128d both) : both_(both) { __asm__("" : "+x"(both_)); }

  __m128d both_;
};
#else
class Lanes {
 public:
  Lanes(double first, double second) : first_(rounded(first)), second_(rounded(second)) {}
  explicit Lanes(double both = 0) : Lanes(both, both) {}

  double operator[](std::size_t lane) const { return lane == 0 ? first_ : second_; }
  bool any_positive() const { return first_ > 0 || second_ > 0; }
  Lanes if_positive(Lanes then, Lanes otherwise) const {
    return {first_ > 0 ? then.first_ : otherwise.first_,
            second_ > 0 ? then.second_ : otherwise.second_};
  }
  Lanes at_least(Lanes least) const {
    return {first_ > least.first_ ? first_ : least.first_,
            second_ > least.second_ ? second_ : least.second_};
  }

  Lanes operator+(Lanes other) const { return {first_ + other.first_, second_ + other.second_}; }
  Lanes operator-(Lanes other) const { return {first_ - other.first_, second_ - other.second_}; }
  Lanes operator*(Lanes other) const { return {first_ * other.first_, second_ * other.second_}; }
  Lanes operator/(Lanes other) const { return {first_ / other.first_, second_ / other.second_}; }

 private:
  double first_, second_;
};
#endif

}  // namespace winline::detail
