// The rest of a BERT layer and its gradients, in float32, on rows without padding.
#include "vectors.h"

enum { WIDTH = 768, HEAD = 64, LONGEST = 512 };
typedef uint32_t Words __attribute__((vector_size(32)));

// Dropout's mask for 8 numbers is a hash of their position, so the backward pass can make it again.
INLINE __m256 dropout(__m256 values, long position, float rate) {
  Words hash = ((Words){0, 1, 2, 3, 4, 5, 6, 7} + (uint32_t)position) * 0x9E3779B9u;
  hash = (hash ^ hash >> 16) * 0x85EBCA6Bu;
  hash = (hash ^ hash >> 13) * 0xC2B2AE35u;
  return ONLY((__m256)((hash ^ hash >> 16) >= (uint32_t)(rate * 4294967296.0)), values * (1 / (1 - rate)));
}

INLINE __m256 exponential(__m256 x) {
  __m256 power = MAX(x, ALL(-80)) * 1.44269504f, whole = _mm256_round_ps(power, 0);
  __m256 r = (power - whole) * 0.69314718f, series = ALL(1);
  UNROLLED(i, 6) series = series * r * (1.0f / (6 - i)) + 1;
  return (__m256)((Words)series + ((Words)_mm256_cvtps_epi32(whole) << 23));
}

// Leaves the derivative in `x`. The normal distribution's tail is formula 26.2.17 of Abramowitz and Stegun.
void gelu(float *x, long size, float *y) {
  for (long at = 0; at < size; at += 8) {
    __m256 v = LOAD(x + at), density = exponential(v * v * -0.5f) * 0.39894228f, t = 1 / (ABS(v) * 0.2316419f + 1);
    __m256 tail = density * t * (0.31938153f + t * (-0.35656378f + t * (1.78147794f + t * (-1.82125598f + t * 1.33027443f))));
    __m256 share = _mm256_blendv_ps(1 - tail, tail, v);
    STORE(y + at, v * share);
    STORE(x + at, share + v * density);
  }
}

// y = LayerNorm(dropout(x) + residual). Leaves the standardised rows in `x`.
void norm(float *x, const float *residual, const float *gain, const float *bias, long m, long seed, float *scales, float *y, float rate) {
  for (long r = 0; r < m; r++, x += WIDTH, residual += WIDTH, y += WIDTH, seed += WIDTH) {
    __m256 sum = ALL(0), squares = ALL(0);
    for (long c = 0; c < WIDTH; c += 8) {
      __m256 v = dropout(LOAD(x + c), seed + c, rate) + LOAD(residual + c);
      STORE(x + c, v), sum += v;
    }
    float mean = sum_of(sum) / WIDTH;
    for (long c = 0; c < WIDTH; c += 8) squares += (LOAD(x + c) - mean) * (LOAD(x + c) - mean);
    float scale = scales[r] = 1 / sqrtf(sum_of(squares) / WIDTH + 1e-12f);
    for (long c = 0; c < WIDTH; c += 8) {
      __m256 v = (LOAD(x + c) - mean) * scale;
      STORE(x + c, v), STORE(y + c, v * LOAD(gain + c) + LOAD(bias + c));
    }
  }
}

// Turns `g` into the residual's gradient and `x` into its own.
void norm_back(float *g, float *x, const float *gain, const float *scales, long m, long seed, float *to_gain, float *to_bias, float rate) {
  for (long r = 0; r < m; r++, g += WIDTH, x += WIDTH, seed += WIDTH) {
    __m256 sum = ALL(0), along = ALL(0);
    for (long c = 0; c < WIDTH; c += 8) {
      __m256 v = LOAD(g + c), standard = LOAD(x + c);
      ADD(to_bias + c, v), ADD(to_gain + c, v * standard);
      v *= LOAD(gain + c), sum += v, along += v * standard;
    }
    float mean = sum_of(sum) / WIDTH, slope = sum_of(along) / WIDTH;
    for (long c = 0; c < WIDTH; c += 8) {
      __m256 v = (LOAD(g + c) * LOAD(gain + c) - mean - LOAD(x + c) * slope) * scales[r];
      STORE(g + c, v), STORE(x + c, dropout(v, seed + c, rate));
    }
  }
}

// 64 columns of a times b, where a[i][j] lies at i * row_step + j * step.
static void product(const float *a, long row_step, long step, const float *b, long b_step, long m, long k, float *c, long c_step) {
  for (long first = 0; first < HEAD; first += 16, b += 16, c += 16)
    for (long r = 0; r < m; r += 5) {
      __m256 sums[5][2] = {0};
      const float *rows[5];
      UNROLLED(i, 5) rows[i] = a + (r + i < m ? r + i : r) * row_step;
      for (long at = 0; at < k; at++) UNROLLED(i, 5) UNROLLED(j, 2) sums[i][j] += LOAD(b + at * b_step + 8 * j) * rows[i][at * step];
      UNROLLED(i, 5) if (r + i < m) UNROLLED(j, 2) STORE(c + (r + i) * c_step + 8 * j, sums[i][j]);
    }
}

// One head of each row of `a` times that of each row of `b`.
static void scores(const float *a, const float *b, long n, long wide, float *out) {
  static float turned[HEAD][HEAD];
  for (long first = 0; first < n; first += HEAD) {
    for (long r = 0; r < HEAD && first + r < n; r++)
      for (long c = 0; c < HEAD; c++) turned[c][r] = b[(first + r) * WIDTH + c];
    product(a, WIDTH, 1, turned[0], HEAD, n, HEAD, out + first, wide);
  }
}

INLINE __m256 before(long end, long at) { return (__m256)((__m256){0, 1, 2, 3, 4, 5, 6, 7} < (float)(end - at)); }

static float dropped[LONGEST * LONGEST], slopes[LONGEST * LONGEST];

// The rows are sentences of the given lengths. A head's shares take length * (length rounded up to 64) numbers.
void attend(const float *q, const float *k, const float *v, const long *lengths, long count, long seed, float *shares, float *y, float rate) {
  for (long first = 0; count--; first += *lengths++ * WIDTH)
    for (long at = first, n = *lengths, wide = n + -n % (uint64_t)HEAD; at < first + WIDTH; at += HEAD, shares += n * wide, seed += n * wide) {
      scores(q + at, k + at, n, wide, shares);
      for (long row = 0; row < n * wide; row += wide) {
        float *p = shares + row;
        __m256 largest = ALL(-1e30f), sum = ALL(0);
        for (long c = 0; c < n; c += 8) largest = MAX(largest, _mm256_blendv_ps(largest, LOAD(p + c), before(n, c)));
        float top = largest_of(largest);
        for (long c = 0; c < n; c += 8) {
          __m256 e = ONLY(before(n, c), exponential((LOAD(p + c) - top) * 0.125f));
          STORE(p + c, e), sum += e;
        }
        float scale = 1 / sum_of(sum);
        for (long c = 0; c < n; c += 8) {
          STORE(p + c, LOAD(p + c) * scale);
          STORE(dropped + row + c, dropout(LOAD(p + c), seed + row + c, rate));
        }
      }
      product(dropped, wide, 1, v + at, WIDTH, n, n, y + at, WIDTH);
    }
}

// Turns `v` and `k` into their gradients, and `g` into that of `q`.
void attend_back(float *g, const float *q, float *k, float *v, const long *lengths, long count, long seed, const float *shares, float rate) {
  for (long first = 0; count--; first += *lengths++ * WIDTH)
    for (long at = first, n = *lengths, wide = n + -n % (uint64_t)HEAD; at < first + WIDTH; at += HEAD, shares += n * wide, seed += n * wide) {
      scores(g + at, v + at, n, wide, slopes);
      for (long row = 0; row < n * wide; row += wide) {
        __m256 sum = ALL(0);
        for (long c = row; c < row + n; c += 8) {
          __m256 share = dropout(LOAD(shares + c), seed + c, rate);
          __m256 part = ONLY(before(row + n, c), LOAD(slopes + c) * share);
          STORE(dropped + c, share), STORE(slopes + c, part), sum += part;
        }
        float mean = sum_of(sum);
        for (long c = row; c < row + n; c += 8) STORE(slopes + c, (LOAD(slopes + c) - LOAD(shares + c) * mean) * 0.125f);
      }
      product(dropped, 1, wide, g + at, WIDTH, n, n, v + at, WIDTH);
      product(slopes, wide, 1, k + at, WIDTH, n, n, g + at, WIDTH);
      product(slopes, 1, wide, q + at, WIDTH, n, n, k + at, WIDTH);
    }
}
