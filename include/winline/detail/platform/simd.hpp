#pragma once

// All of the library's vector code. Defining WINLINE_PORTABLE selects the plain twins.

#include <bit>
#include <cstdint>

#include <winline/detail/edition.hpp>

#ifdef WINLINE_PORTABLE
#elif defined(__AVX2__)
#define WINLINE_AVX2
#define WINLINE_SSE2
#include <immintrin.h>
#elif defined(__SSE2__)
#define WINLINE_SSE2
#include <emmintrin.h>
#elif defined(__ARM_NEON) && defined(__AARCH64EL__)
#define WINLINE_NEON
#include <arm_neon.h>
#endif

namespace winline::detail {

inline constexpr unsigned cache_line = 64;

inline void prefetch([[maybe_unused]] const void* address) {
#if !defined(WINLINE_PORTABLE) && defined(__GNUC__)
  __builtin_prefetch(address);
  // Without this, GCC takes a function that only prefetches for a pure one, and drops calls to it.
  __asm__ volatile("");
#endif
}

#ifdef WINLINE_SSE2
/// Bit i tells whether the i-th 32-bit lane of an aligned cache line equals that of `pattern`.
inline unsigned equal_lanes(const void* line, __m128i pattern) {
  const auto* part = static_cast<const __m128i*>(line);
  const auto half = [&](int i) {
    return _mm_packs_epi32(_mm_cmpeq_epi32(part[i], pattern),
                           _mm_cmpeq_epi32(part[i + 1], pattern));
  };
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(half(0), half(2))));
}
#endif

#ifdef WINLINE_NEON
/// Four bits for each byte of a comparison's result. NEON has no instruction that gives one.
inline std::uint64_t nibbles_of(uint8x16_t bytes) {
  return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(bytes), 4)), 0);
}
#endif

/// The first slot of an aligned cache line that holds `value` or 0; the slot count if none does.
template <class Slot>
unsigned first_equal_or_empty(const Slot* line, Slot value) {
  constexpr unsigned slots = cache_line / sizeof(Slot);
#ifdef WINLINE_AVX2
  const auto half = [&](int i) {
    const __m256i part = reinterpret_cast<const __m256i*>(line)[i];
    const __m256i zero = _mm256_setzero_si256();
    if constexpr (slots == 8) {
      const __m256i same = _mm256_cmpeq_epi64(part, _mm256_set1_epi64x(std::int64_t(value)));
      return _mm256_movemask_pd(_mm256_castsi256_pd(same | _mm256_cmpeq_epi64(part, zero)));
    } else {
      const __m256i same = _mm256_cmpeq_epi32(part, _mm256_set1_epi32(int(value)));
      return _mm256_movemask_ps(_mm256_castsi256_ps(same | _mm256_cmpeq_epi32(part, zero)));
    }
  };
  return unsigned(std::countr_zero(unsigned(half(0) | half(1) << slots / 2 | 1 << slots)));
#elif defined(WINLINE_SSE2)
  const unsigned empty = equal_lanes(line, _mm_setzero_si128());
  if constexpr (slots == 8) {
    const unsigned same = equal_lanes(line, _mm_set1_epi64x(std::int64_t(value)));
    const unsigned both_halves = ((same & same >> 1) | (empty & empty >> 1)) & 0x5555U;
    return unsigned(std::countr_zero(both_halves | 1U << 16)) / 2;
  } else {
    const unsigned same = equal_lanes(line, _mm_set1_epi32(int(value)));
    return unsigned(std::countr_zero(same | empty | 1U << 16));
  }
#elif defined(WINLINE_NEON)
  const auto quarter = [&](unsigned i) {
    if constexpr (slots == 8) {
      const uint64x2_t part = vld1q_u64(line + 2 * i);
      return vreinterpretq_u16_u64(vceqq_u64(part, vdupq_n_u64(value)) | vceqzq_u64(part));
    } else {
      const uint32x4_t part = vld1q_u32(line + 4 * i);
      return vreinterpretq_u16_u32(vceqq_u32(part, vdupq_n_u32(value)) | vceqzq_u32(part));
    }
  };
  const auto half = [&](unsigned i) {
    return vreinterpretq_u8_u16(vuzp1q_u16(quarter(i), quarter(i + 1)));
  };
  return unsigned(std::countr_zero(nibbles_of(vuzp1q_u8(half(0), half(2))))) / (64 / slots);
#else
  unsigned slot = 0;
  while (slot < slots && line[slot] != value && line[slot] != 0) ++slot;
  return slot;
#endif
}

/// Bit i tells whether the i-th of 16 aligned bytes equals `value`.
inline unsigned equal_bytes(const std::uint8_t* bytes, std::uint8_t value) {
#ifdef WINLINE_SSE2
  const __m128i all = *reinterpret_cast<const __m128i*>(bytes);
  return unsigned(_mm_movemask_epi8(_mm_cmpeq_epi8(all, _mm_set1_epi8(char(value)))));
#elif defined(WINLINE_NEON)
  const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040'2010'0804'0201));
  const uint8x16_t bits = vceqq_u8(vld1q_u8(bytes), vdupq_n_u8(value)) & weights;
  return vaddv_u8(vget_low_u8(bits)) | unsigned{vaddv_u8(vget_high_u8(bits))} << 8;
#else
  unsigned mask = 0;
  for (unsigned i = 0; i < 16; ++i) mask |= unsigned(bytes[i] == value) << i;
  return mask;
#endif
}

}  // namespace winline::detail
