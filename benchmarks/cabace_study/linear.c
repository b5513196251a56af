// Linear layers and their AdamW step. Forward products are bfloat16, backward ones 8-bit integers; the rest is float32.
#include "vectors.h"

enum { ROWS = 6, PANEL = 64, NARROW = 48, MOST_TOKENS = 4200, WIDEST = 3072 };
typedef enum { FORWARD, TO_INPUTS, TO_WEIGHTS } Kind;

// A group is 32 bits of one vector along the summed axis: two bfloat16 or four bytes.
typedef int32_t Group;
static Group left[MOST_TOKENS * WIDEST / 2] __attribute__((aligned(64))), right[MOST_TOKENS * WIDEST / 4] __attribute__((aligned(64)));

INLINE __m512i halves(__m512 low, __m512 high) { return (__m512i)_mm512_cvtne2ps_pbh(high, low); }

// ROWS vectors of `a` times one panel of `b`. The bytes of `b` are unsigned, 128 too high, which `starts` takes back.
INLINE void tile(Kind kind, const Group *a, long row_step, long step, const Group *b, long groups, const int32_t *starts,
                 const char *ahead, long ahead_step, __m512 out[ROWS][4]) {
  __m512i sums[ROWS][4];
  UNROLLED(r, ROWS) UNROLLED(c, 4) sums[r][c] = _mm512_set1_epi32(kind == FORWARD ? 0 : starts[r]);
  for (const Group *end = b + groups * PANEL; b < end; a += step, b += PANEL, ahead += ahead_step) {
    __m512i columns[4];
    if (ahead_step) _mm_prefetch(ahead, _MM_HINT_T1);
    UNROLLED(c, 4) columns[c] = _mm512_load_si512(b + 16 * c);
    UNROLLED(r, ROWS) {
      __m512i row = _mm512_set1_epi32(a[r * row_step]);
      UNROLLED(c, 4) {  // as intrinsics, gcc spills the sums
        if (kind == FORWARD) asm("vdpbf16ps %2, %1, %0" : "+v"(sums[r][c]) : "v"(columns[c]), "v"(row));
        else asm("vpdpbusd %2, %1, %0" : "+v"(sums[r][c]) : "v"(columns[c]), "v"(row));
      }
    }
  }
  UNROLLED(r, ROWS) UNROLLED(c, 4) out[r][c] = kind == FORWARD ? (__m512)sums[r][c] : _mm512_cvtepi32_ps(sums[r][c]);
}

INLINE __m512i four_bytes(const __m512 values[4]) {
  __m512i group = _mm512_setzero_si512();
  UNROLLED(i, 4) group |= _mm512_slli_epi32(_mm512_cvtps_epi32(values[i]) & _mm512_set1_epi32(255), 8 * i);
  return group;
}

static float unit_of(float largest) { return fmaxf(largest, 1e-30f) / 127; }

// Sixteen rows of weights from `first` on, in the two forms that the products read.
static void pack_weights(const float *w, long first, long n, long k, Group *forward, Group *backward, float *units) {
  static Group pairs[16][WIDEST / 2 + 16] __attribute__((aligned(64)));
  for (long r = 0; r < 16; r++) {
    const float *row = w + (first + r) * k;
    __m512 largest = ALL(0);
    for (long c = 0; c < k; c += 32) {
      __m512 low = LOAD(row + c), high = LOAD(row + c + 16);
      largest = _mm512_range_ps(largest, _mm512_range_ps(low, high, 11), 11);
      _mm512_store_si512(&pairs[r][c / 2], halves(low, high));
    }
    units[first + r] = unit_of(_mm512_reduce_max_ps(largest));
  }
  const __m512i lower = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i upper = _mm512_add_epi32(lower, _mm512_set1_epi32(8));
  for (long c = 0; c < k / 2; c += 16) {
    __m512i now[16], next[16];
    UNROLLED(r, 16) now[r] = _mm512_load_si512(&pairs[r][c]);
    UNROLLED(round, 4) {  // four perfect shuffles transpose
      UNROLLED(r, 16) next[r] = _mm512_permutex2var_epi32(now[r / 2], r % 2 ? upper : lower, now[r / 2 + 8]);
      UNROLLED(r, 16) now[r] = next[r];
    }
    UNROLLED(r, 16) _mm512_stream_si512((void *)(forward + (first / PANEL * k / 2 + c + r) * PANEL + first % PANEL), now[r]);
  }
  for (long r = first; r < first + 16; r += 4) {
    float scales[4];
    UNROLLED(i, 4) scales[i] = 1 / units[r + i];
    for (long c = 0; c < k; c += 16) {
      __m512 values[4];
      UNROLLED(i, 4) values[i] = LOAD(w + (r + i) * k + c) * scales[i];
      Group *to = backward + (c / PANEL * n / 4 + r / 4) * PANEL + c % PANEL;
      _mm512_stream_si512((void *)to, four_bytes(values) ^ _mm512_set1_epi8(-128));
    }
  }
}

void pack(const float *w, long n, long k, Group *forward, Group *backward, float *units) {
  for (long first = 0; first < n; first += 16) pack_weights(w, first, n, k, forward, backward, units);
}

void forward(const float *x, const Group *w, const float *bias, long m, long n, long k, float *y) {
  long groups = k / 2, stride = groups + 16, ahead = 256 * ROWS / m + 1;
  for (long r = 0; r < m; r++)
    for (long c = 0; c < k; c += 32)
      _mm512_store_si512(left + r * stride + c / 2, halves(LOAD(x + r * k + c), LOAD(x + r * k + c + 16)));
  for (long c = 0; c < n; c += PANEL, w += groups * PANEL)
    for (long r = 0; r < m; r += ROWS) {
      __m512 out[ROWS][4];
      const char *next = (const char *)(w + groups * PANEL) + r / ROWS * groups * ahead;
      tile(FORWARD, left + r * stride, stride, 1, w, groups, NULL, next, ahead, out);
      UNROLLED(i, ROWS) if (r + i < m) UNROLLED(j, 4)
        STORE(y + (r + i) * n + c + 16 * j, out[i][j] + LOAD(bias + c + 16 * j));
    }
}

static int ascending(const void *a, const void *b) { return (*(float *)a > *(float *)b) - (*(float *)a < *(float *)b); }

// All but the shortest rows, such as padding's, which together have under 1/128 of the matrix's length.
static long telling_rows(const float *g, long m, long n, long *rows, float *lengths, float *to_bias) {
  static float squares[MOST_TOKENS], sorted[MOST_TOKENS];
  float total = 0, lost = 0;
  memset(to_bias, 0, n * sizeof(float));
  for (long r = 0; r < m; r++) {
    __m512 sum = ALL(0);
    for (long c = 0; c < n; c += 16) {
      __m512 value = LOAD(g + r * n + c);
      sum += value * value;
      ADD(to_bias + c, value);
    }
    total += sorted[r] = squares[r] = SUM(sum);
  }
  qsort(sorted, m, sizeof(float), ascending);
  long least = 0, count = 0;
  while (least < m - 1 && (lost += sorted[least]) < total / (128 * 128)) least++;
  for (long r = 0; r < m; r++)
    if (squares[r] >= sorted[least]) lengths[count] = sqrtf(squares[r]) + 1e-30f, rows[count++] = r;
  return count;
}

static void to_inputs(const float *g, const long *rows, long count, const Group *w, const float *w_units, long n, long k, float *dx) {
  static float units[MOST_TOKENS];
  static int32_t starts[MOST_TOKENS];
  long groups = n / 4, stride = groups + 16, ahead = 256 * ROWS / count + 1;
  for (long r = 0; r < count; r++) {
    const float *row = g + rows[r] * n;
    __m512 largest = ALL(0);
    __m512i sum = _mm512_setzero_si512();
    for (long c = 0; c < n; c += 16) largest = _mm512_range_ps(largest, LOAD(row + c) * LOAD(w_units + c), 11);
    float scale = 1 / (units[r] = unit_of(_mm512_reduce_max_ps(largest)));
    for (long c = 0; c < n; c += 16) {
      __m512i whole = _mm512_cvtps_epi32(LOAD(row + c) * LOAD(w_units + c) * scale);
      sum = _mm512_add_epi32(sum, whole);
      _mm_store_si128((void *)(left + r * stride + c / 4), _mm512_cvtepi32_epi8(whole));
    }
    starts[r] = -128 * _mm512_reduce_add_epi32(sum);
  }
  for (long c = 0; c < k; c += PANEL, w += groups * PANEL)
    for (long r = 0; r < count; r += ROWS) {
      __m512 out[ROWS][4];
      const char *next = (const char *)(w + groups * PANEL) + r / ROWS * groups * ahead;
      tile(TO_INPUTS, left + r * stride, stride, 1, w, groups, starts + r, next, ahead, out);
      UNROLLED(i, ROWS) if (r + i < count) UNROLLED(j, 4) ADD(dx + rows[r + i] * k + c + 16 * j, out[i][j] * units[r + i]);
    }
}

// The columns of the listed rows, each row times its factor, as bytes in panels of `width`. With `starts`, signed.
INLINE void pack_columns(const float *x, const long *rows, const float *factors, long count, long n, long width, Group *to,
                         float *units, int32_t *starts) {
  static float scales[WIDEST];
  memset(units, 0, n * sizeof(float));
  if (starts) memset(starts, 0, n * sizeof(int32_t));
  for (long r = 0; r < count; r++)
    for (long c = 0; c < n; c += 16)
      STORE(units + c, _mm512_range_ps(LOAD(units + c), LOAD(x + rows[r] * n + c) * factors[r], 11));
  for (long c = 0; c < n; c++) scales[c] = 1 / (units[c] = unit_of(units[c]));
  for (long r = 0; r < count; r += 4)
    for (long c = 0; c < n; c += 16) {
      __m512 values[4];
      UNROLLED(i, 4) values[i] = LOAD(x + rows[r + i] * n + c) * factors[r + i] * LOAD(scales + c);
      __m512i group = four_bytes(values), high = _mm512_set1_epi8(-128);
      if (starts) {
        __m512i excess = _mm512_dpbusd_epi32(_mm512_setzero_si512(), high, group);
        _mm512_storeu_si512(starts + c, _mm512_sub_epi32(_mm512_loadu_si512(starts + c), excess));
      }
      _mm512_store_si512(to + (c / width * count / 4 + r / 4) * width + c % width, starts ? group : _mm512_xor_si512(group, high));
    }
}

static float to_weights(const float *g, const float *x, long *rows, const float *lengths, long count, long n, long k, uint16_t *dw) {
  static float down[MOST_TOKENS], up[MOST_TOKENS], g_units[WIDEST], x_units[WIDEST];
  static int32_t starts[WIDEST];
  // A few tokens have most of the gradient. Sharing their size between both sides leaves the others more bits.
  for (long r = 0; r < count; r++) down[r] = 1 / (up[r] = sqrtf(lengths[r]));
  for (; count % 4; count++) rows[count] = down[count] = up[count] = 0;
  pack_columns(g, rows, down, count, n, NARROW, left, g_units, starts);
  pack_columns(x, rows, up, count, k, PANEL, right, x_units, NULL);
  long groups = count / 4;
  __m512 squares = ALL(0);
  for (long c = 0; c < k; c += PANEL)
    for (long r = 0; r < n; r += ROWS) {
      __m512 out[ROWS][4];
      const Group *a = left + r / NARROW * groups * NARROW + r % NARROW;
      tile(TO_WEIGHTS, a, 1, NARROW, right + c * groups, groups, starts + r, NULL, 0, out);
      UNROLLED(i, ROWS) {
        __m512 sum = ALL(0);
        UNROLLED(j, 4) out[i][j] *= LOAD(x_units + c + 16 * j) * g_units[r + i], sum += out[i][j] * out[i][j];
        UNROLLED(j, 2) _mm512_stream_si512((void *)(dw + (r + i) * k + c + 32 * j), halves(out[i][2 * j], out[i][2 * j + 1]));
        squares += sum;
      }
    }
  return SUM(squares);
}

// Adds to `dx`, fills `dw` and `to_bias`, and returns the squared length of `dw`.
float backward(const float *g, const float *x, const Group *w, const float *w_units, long m, long n, long k, float *dx,
               uint16_t *dw, float *to_bias) {
  static long rows[MOST_TOKENS];
  static float lengths[MOST_TOKENS];
  long count = telling_rows(g, m, n, rows, lengths, to_bias);
  if (!count) abort();  // the gradient is not a number
  to_inputs(g, rows, count, w, w_units, n, k, dx);
  return to_weights(g, x, rows, lengths, count, n, k, dw);
}

// torch.optim.AdamW's step with its default betas and epsilon, on the gradient times `clip`.
void adamw(float *w, float *mean, float *square, const uint16_t *dw, long n, long k, Group *forward, Group *backward, float *units,
           long step, float rate, float decay, float clip) {
  float size = rate / (1 - pow(0.9, step)), correction = 1 / sqrt(1 - pow(0.999, step)), kept = 1 - rate * decay;
  for (long first = 0; first < n; first += 16) {
    for (long at = first * k; at < (first + 16) * k; at += 16) {
      __m512 g = (__m512)_mm512_slli_epi32(_mm512_cvtepu16_epi32(_mm256_loadu_si256((void *)(dw + at))), 16) * clip;
      __m512 m = LOAD(mean + at) * 0.9f + g * 0.1f, v = LOAD(square + at) * 0.999f + g * g * 0.001f;
      STORE(mean + at, m);
      STORE(square + at, v);
      STORE(w + at, LOAD(w + at) * kept - m * size / (_mm512_sqrt_ps(v) * correction + 1e-8f));
    }
    pack_weights(w, first, n, k, forward, backward, units);
  }
}
