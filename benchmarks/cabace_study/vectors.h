#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)
#define LOAD _mm256_loadu_ps
#define ALL _mm256_set1_ps
#define STORE _mm256_storeu_ps
#define MAX _mm256_max_ps
#define ONLY _mm256_and_ps
#define ABS(values) _mm256_andnot_ps(ALL(-0.0f), values)
#define ADD(to, values) STORE(to, LOAD(to) + (values))

INLINE float sum_of(__m256 v) {
  __m128 half = _mm256_castps256_ps128(v) + _mm256_extractf128_ps(v, 1);
  half += _mm_movehl_ps(half, half);
  return half[0] + half[1];
}

INLINE float largest_of(__m256 v) {
  __m128 half = _mm_max_ps(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1));
  half = _mm_max_ps(half, _mm_movehl_ps(half, half));
  return half[0] > half[1] ? half[0] : half[1];
}
