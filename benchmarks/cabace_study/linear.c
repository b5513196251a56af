// Linear layers and their AdamW step. Products are of 8-bit integers, with a scale for every CHUNK numbers of a vector.
#include "vectors.h"

enum { ROWS = 6, PANEL = 16, BAND = 24, GROUPS = 32, CHUNK = 4 * GROUPS, MOST_TOKENS = 4224, WIDEST = 3072 };

// A group is four bytes of one vector along the summed axis. Its first two and its last two are summed apart, in 16 bits.
// The sums fit because neither half of a chunk is longer than LONGEST.
typedef int32_t Group;
static const float LONGEST = 176;

// A chunk of the left factor's rows, from -127 to 127. `starts` takes back what the right factor's bytes are too high.
typedef struct { float units[BAND]; Group starts[BAND], groups[GROUPS * BAND]; } Left;
// A chunk of the right factor's columns, from -63 to 63, plus 64.
typedef struct { float units[PANEL]; Group groups[GROUPS][PANEL]; } Right;

static Left left[MOST_TOKENS / BAND * WIDEST / CHUNK] __attribute__((aligned(64)));
static Right right[MOST_TOKENS / CHUNK * WIDEST / PANEL] __attribute__((aligned(64)));

// Row `r` of a tile has its sums in registers `low` and `high`. From intrinsics, gcc spills them.
#define EACH_ROW(step) step(0, 0, 1) step(1, 2, 3) step(2, 4, 5) step(3, 6, 7) step(4, 8, 9) step(5, 10, 11)
#define START(r, low, high) "vbroadcastss 4*" #r "(%[starts]), %%ymm" #low "; vmovaps %%ymm" #low ", %%ymm" #high ";"
#define MULTIPLY(r, low, high) \
  "vbroadcastss " #r "*%c[row]+\\i*%c[step](%[from]), %%ymm14;" \
  "vpmaddubsw %%ymm14, %%ymm12, %%ymm15; vpmaddubsw %%ymm14, %%ymm13, %%ymm14;" \
  "vpaddw %%ymm15, %%ymm" #low ", %%ymm" #low "; vpaddw %%ymm14, %%ymm" #high ", %%ymm" #high ";"
#define SCALE(sum, units, at) \
  "vpmaddwd %%ymm15, %%ymm" #sum ", %%ymm" #sum "; vcvtdq2ps %%ymm" #sum ", %%ymm" #sum ";" \
  "vmulps %%ymm" #units ", %%ymm" #sum ", %%ymm" #sum "; vfmadd213ps " at "(%[out]), %%ymm14, %%ymm" #sum ";" \
  "vmovaps %%ymm" #sum ", " at "(%[out]);"
#define FINISH(r, low, high) "vbroadcastss 4*" #r "(%[units]), %%ymm14;" SCALE(low, 12, "64*" #r) SCALE(high, 13, "32+64*" #r)

// ROWS rows of `a` from `first` on, times one panel of `b`. A row's groups lie `step` apart.
INLINE void tile(const Left *a, long first, long step, const Right *b, long groups, __m256 out[ROWS][2]) {
  static const Group ones = 0x10001;
  long row_step = step == 1 ? GROUPS : 1;
  UNROLLED(r, ROWS) UNROLLED(c, 2) out[r][c] = ALL(0);
  for (; groups > 0; groups -= GROUPS, a++, b++) {
    const Group *from = a->groups + first * row_step, *columns = b->groups[0];
    asm volatile(EACH_ROW(START) ".p2align 6; 1: .irp i, 0, 1;"
                 "vmovaps 64*\\i(%[columns]), %%ymm12; vmovaps 32+64*\\i(%[columns]), %%ymm13;" EACH_ROW(MULTIPLY) ".endr;"
                 "add $2*%c[step], %[from]; sub $-128, %[columns]; cmp %[end], %[columns]; jb 1b;"
                 "vmovups (%[b]), %%ymm12; vmovups 32(%[b]), %%ymm13; vbroadcastss %[ones], %%ymm15;" EACH_ROW(FINISH)
                 : [from] "+&r"(from), [columns] "+&r"(columns)
                 : [end] "r"(columns + (groups < GROUPS ? groups : GROUPS) * PANEL), [starts] "r"(a->starts + first), [b] "r"(b->units),
                   [units] "r"(a->units + first), [out] "r"(out), [ones] "m"(ones), [row] "i"(4 * row_step), [step] "i"(4 * step)
                 : "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
                   "xmm13", "xmm14", "xmm15");
  }
}

INLINE __m256 units_of(__m256 largest, __m256 squared, float most) {
  return MAX(MAX(largest * (1 / most), _mm256_sqrt_ps(squared) * (1 / LONGEST)), ALL(1e-18f));
}

// Each of `values`, in the order of their first four lanes and then of their last four.
INLINE __m256i bytes_of(const __m256 values[4]) {
  __m256i whole[4];
  UNROLLED(i, 4) whole[i] = _mm256_cvtps_epi32(values[i]);
  return _mm256_packs_epi16(_mm256_packs_epi32(whole[0], whole[1]), _mm256_packs_epi32(whole[2], whole[3]));
}

INLINE __m256i less_excess(__m256i starts, __m256i groups) {
  return _mm256_sub_epi16(starts, _mm256_maddubs_epi16(_mm256_set1_epi8(64), groups));
}

// One chunk of a row, as groups. Returns its unit.
INLINE float pack_row(const float *x, float most, __m256i groups[GROUPS / 8]) {
  __m256 largest[2] = {0}, squares[4] = {0};
  UNROLLED(i, CHUNK / 8) largest[i % 2] = MAX(largest[i % 2], ABS(LOAD(x + 8 * i))), squares[i % 4] += LOAD(x + 8 * i) * LOAD(x + 8 * i);
  __m256 all = squares[0] + squares[1] + (squares[2] + squares[3]);
  all += _mm256_permute2f128_ps(all, all, 1);
  float unit = largest_of(units_of(MAX(largest[0], largest[1]), all + _mm256_permute_ps(all, 0xB1), most));
  UNROLLED(at, GROUPS / 8) {
    __m256 values[4];
    UNROLLED(i, 4) values[i] = LOAD(x + 32 * at + 8 * i) * (1 / unit);
    groups[at] = _mm256_permutevar8x32_epi32(bytes_of(values), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
  }
  return unit;
}

static void pack_left_row(const float *x, long k, long r, float factor) {
  for (Left *to = left + r / BAND * (k / CHUNK), *end = to + k / CHUNK; to < end; to++, x += CHUNK) {
    __m256i *groups = (__m256i *)(to->groups + r % BAND * GROUPS), starts = {0};
    to->units[r % BAND] = factor * pack_row(x, 127, groups);
    UNROLLED(i, GROUPS / 8) starts = less_excess(starts, groups[i]);
    __m128i sum = _mm_add_epi16(_mm256_castsi256_si128(starts), _mm256_extracti128_si256(starts, 1));
    sum = _mm_add_epi16(sum, _mm_shuffle_epi32(sum, 0x4E));
    to->starts[r % BAND] = _mm_cvtsi128_si32(_mm_add_epi16(sum, _mm_shuffle_epi32(sum, 0xB1)));
  }
}

// The columns of up to CHUNK rows, each row times its factor, into `signs` or else `panels`, which lie `step` apart.
INLINE void pack_columns(const float *const *rows, const float *factors, long count, long n, Left *signs, Right *panels, long step) {
  static float largest[WIDEST], squares[2][WIDEST], scales[WIDEST];
  const __m256i by_column = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  memset(largest, 0, 4 * n), memset(squares[0], 0, 4 * n), memset(squares[1], 0, 4 * n);
  for (long r = 0; r < count; r += 4)
    for (long c = 0; c < n; c += 8) {
      __m256 v[4];
      UNROLLED(i, 4) v[i] = ABS(LOAD(rows[r + i] + c) * (factors ? factors[r + i] : 1));
      STORE(largest + c, MAX(LOAD(largest + c), MAX(MAX(v[0], v[1]), MAX(v[2], v[3]))));
      UNROLLED(i, 2) ADD(squares[i] + c, v[2 * i] * v[2 * i] + v[2 * i + 1] * v[2 * i + 1]);
    }
  long width = signs ? BAND : PANEL;
  for (long block = 0; block < n; block += 4 * BAND)
    for (long r = 0; r < count; r += 4)
      UNROLLED(j, 4 * BAND / 8) {
        long c = block + 8 * j, at = (block / width + 8 * j / width) * step, lane = 8 * j % width;
        if (!r) {
          __m256 units = units_of(LOAD(largest + c), MAX(LOAD(squares[0] + c), LOAD(squares[1] + c)), signs ? 127 : 63);
          STORE((signs ? signs[at].units : panels[at].units) + lane, units), STORE(scales + c, 1 / units);
        }
        __m256 values[4];
        UNROLLED(i, 4) values[i] = LOAD(rows[r + i] + c) * (factors ? factors[r + i] : 1) * LOAD(scales + c);
        __m256i groups = _mm256_shuffle_epi8(bytes_of(values), by_column);
        if (signs) {
          __m256i *starts = (__m256i *)(signs[at].starts + lane);
          *starts = less_excess(r ? *starts : _mm256_setzero_si256(), groups);
          *(__m256i *)(signs[at].groups + r / 4 * BAND + lane) = groups;
        } else _mm256_stream_si256((__m256i *)(panels[at].groups[r / 4] + lane), _mm256_add_epi8(groups, _mm256_set1_epi8(64)));
      }
}

// PANEL rows of weights, as the forward product reads them.
static void pack_forward(const float *w, long k, Right *to) {
  for (long c = 0; c < k; c += CHUNK, to++) {
    __m256i rows[PANEL][GROUPS / 8];
    for (long r = 0; r < PANEL; r++) to->units[r] = pack_row(w + r * k + c, 63, rows[r]);
    UNROLLED(at, GROUPS / 8) {
      __m256i turned[2][8];
      UNROLLED(half, 2) {
        __m256i pairs[8], fours[8], (*from)[GROUPS / 8] = rows + 8 * half;
        UNROLLED(i, 4) pairs[2 * i] = _mm256_unpacklo_epi32(from[2 * i][at], from[2 * i + 1][at]),
                       pairs[2 * i + 1] = _mm256_unpackhi_epi32(from[2 * i][at], from[2 * i + 1][at]);
        UNROLLED(i, 4) fours[2 * i] = _mm256_unpacklo_epi64(pairs[i + (i & 2)], pairs[i + (i & 2) + 2]),
                       fours[2 * i + 1] = _mm256_unpackhi_epi64(pairs[i + (i & 2)], pairs[i + (i & 2) + 2]);
        UNROLLED(i, 4) turned[half][i] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20),
                       turned[half][i + 4] = _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
      }
      UNROLLED(i, 8) UNROLLED(half, 2)
        _mm256_stream_si256((__m256i *)to->groups[8 * at + i] + half, _mm256_add_epi8(turned[half][i], _mm256_set1_epi8(64)));
    }
  }
}

// CHUNK rows of weights from `first` on, in the two forms that the products read.
static void pack_weights(const float *w, long first, long n, long k, Right *forward, Right *backward) {
  const float *rows[CHUNK];
  for (long r = first; r < first + CHUNK; r += PANEL) pack_forward(w + r * k, k, forward + r / PANEL * (k / CHUNK));
  for (long r = 0; r < CHUNK; r++) rows[r] = w + (first + r) * k;
  pack_columns(rows, NULL, CHUNK, k, NULL, backward + first / CHUNK, n / CHUNK);
}

void pack(const float *w, long n, long k, Right *forward, Right *backward) {
  for (long first = 0; first < n; first += CHUNK) pack_weights(w, first, n, k, forward, backward);
}

// The packed rows times `w`: plus `bias` into the rows of `y`, or else added to the listed ones.
INLINE void multiply(const Right *w, long m, long n, long k, const float *bias, const long *rows, float *y) {
  long chunks = k / CHUNK, width = k < WIDEST ? 192 : 64;  // as many columns as stay in the cache
  for (long block = 0; block < n; block += width)
    for (long r = 0; r < m; r += ROWS)
      for (long c = block; c < block + width; c += PANEL) {
        __m256 out[ROWS][2];
        UNROLLED(i, ROWS) if (r + i < m) _mm_prefetch(y + (rows ? rows[r + i] : r + i) * n + c, _MM_HINT_T0);
        tile(left + r / BAND * chunks, r % BAND, 1, w + c / PANEL * chunks, k / 4, out);
        UNROLLED(i, ROWS) if (r + i < m) UNROLLED(j, 2) {
          if (rows) ADD(y + rows[r + i] * n + c + 8 * j, out[i][j]);
          else STORE(y + (r + i) * n + c + 8 * j, out[i][j] + LOAD(bias + c + 8 * j));
        }
      }
}

void forward(const float *x, const Right *w, const float *bias, long m, long n, long k, float *y) {
  for (long r = 0; r < m; r++) pack_left_row(x + r * k, k, r, 1);
  multiply(w, m, n, k, bias, NULL, y);
}

void to_inputs(const float *g, const Right *w, const long *rows, const float *factors, long count, long n, long k, float *dx) {
  for (long r = 0; r < count; r++) pack_left_row(g + rows[r] * n, n, r, factors[r]);
  multiply(w, count, k, n, NULL, rows, dx);
}

// Most tokens have hardly any gradient. Short rows are drawn by lot and lengthened to match, which leaves the mean as it is
// and adds `variance` times the matrix's squared length.
static long draw_rows(const float *g, long m, long n, float variance, long *rows, float *lengths, float *factors, float *to_bias) {
  float total = 0;
  memset(to_bias, 0, n * sizeof(float));
  for (long r = 0; r < m; r++, g += n) {
    __m256 sums[4] = {0};
    for (long c = 0; c < n; c += 32) UNROLLED(i, 4) {
      __m256 value = LOAD(g + c + 8 * i);
      sums[i] += value * value;
      ADD(to_bias + c + 8 * i, value);
    }
    lengths[r] = sqrtf(sum_of(sums[0] + sums[1] + sums[2] + sums[3])), total += lengths[r] * lengths[r];
  }
  if (!isfinite(total)) abort();
  float least = 0, step = sqrtf(total);
  for (int round = 0; round < 16; round++, step /= 2) {
    float added = 0;
    for (long r = 0; r < m; r++) added += lengths[r] < least + step ? lengths[r] * (least + step - lengths[r]) : 0;
    if (added < variance * total) least += step;
  }
  long count = 0;
  for (long r = 0; r < m; r++)
    if (lengths[r] > least * drand48()) {
      factors[count] = fmaxf(1, least / lengths[r]);
      lengths[count] = fmaxf(least, lengths[r]), rows[count++] = r;
    }
  return count;
}

// Returns the squared length of `dw`, which is bfloat16: of every 16 numbers, the first 8 lie in the words' lower halves.
static float to_weights(const float *g, const float *x, const long *rows, const float *lengths, const float *factors, long count,
                        long n, long k, uint16_t *dw) {
  long padded = count + -count % 8UL, chunks = (padded + CHUNK - 1) / CHUNK;
  for (long first = 0; first < padded; first += CHUNK) {
    const float *of_g[CHUNK], *of_x[CHUNK];
    float down[CHUNK], up[CHUNK];
    long size = padded - first < CHUNK ? padded - first : CHUNK;
    for (long i = 0, r = first; i < size; i++, r++) {
      // A few tokens have most of the gradient. Sharing their size between both sides leaves the others more bits.
      up[i] = r < count ? cbrtf(lengths[r]) : 0, down[i] = r < count ? factors[r] / up[i] : 0;
      of_g[i] = g + (r < count ? rows[r] : 0) * n, of_x[i] = x + (r < count ? rows[r] : 0) * k;
    }
    pack_columns(of_g, down, size, n, left + first / CHUNK, NULL, chunks);
    pack_columns(of_x, up, size, k, NULL, right + first / CHUNK, chunks);
  }
  __m256 squares = ALL(0);
  for (long block = 0; block < k; block += 384)
    for (long r = 0; r < n; r += ROWS)
      for (long c = block; c < block + 384; c += 2 * PANEL) {
        __m256 out[2][ROWS][2], sums[2] = {0};
        for (long j = 0; j < 2; j++) tile(left + r / BAND * chunks, r % BAND, BAND, right + (c / PANEL + j) * chunks, padded / 4, out[j]);
        UNROLLED(i, ROWS) UNROLLED(j, 2) {
          __m256i low = _mm256_add_epi32((__m256i)out[j][i][0], _mm256_set1_epi32(0x8000));
          __m256i high = _mm256_add_epi32((__m256i)out[j][i][1], _mm256_set1_epi32(0x8000));
          _mm256_stream_si256((__m256i *)(dw + (r + i) * k + c) + j, _mm256_blend_epi16(_mm256_srli_epi32(low, 16), high, 0xAA));
          sums[j] += out[j][i][0] * out[j][i][0] + out[j][i][1] * out[j][i][1];
        }
        squares += sums[0] + sums[1];
      }
  return sum_of(squares);
}

// Adds to `dx`, fills `dw` and `to_bias`, and returns the squared length of `dw`.
float backward(const float *g, const float *x, const Right *w, long m, long n, long k, float *dx, uint16_t *dw, float *to_bias,
               long seed, float variance) {
  static long rows[MOST_TOKENS];
  static float lengths[MOST_TOKENS], factors[MOST_TOKENS];
  srand48(seed);
  long count = draw_rows(g, m, n, variance, rows, lengths, factors, to_bias);
  to_inputs(g, w, rows, factors, count, n, k, dx);
  return to_weights(g, x, rows, lengths, factors, count, n, k, dw);
}

// torch.optim.AdamW's step with its default betas and epsilon, on the gradient times `clip`.
void adamw(float *w, float *mean, float *square, const uint16_t *dw, long n, long k, Right *forward, Right *backward, long step,
           float rate, float decay, float clip) {
  float size = rate / (1 - pow(0.9, step)), correction = 1 / sqrt(1 - pow(0.999, step)), kept = 1 - rate * decay;
  for (long first = 0; first < n; first += CHUNK) {
    for (long pair = first * k; pair < (first + CHUNK) * k; pair += 16) UNROLLED(i, 2) {
      long at = pair + 8 * i;
      __m256i both = *(__m256i *)(dw + pair);
      __m256 g = (__m256)(i ? _mm256_and_si256(both, _mm256_set1_epi32(0xFFFF0000)) : _mm256_slli_epi32(both, 16)) * clip;
      __m256 m = LOAD(mean + at) * 0.9f + g * 0.1f, v = LOAD(square + at) * 0.999f + g * g * 0.001f;
      STORE(mean + at, m);
      STORE(square + at, v);
      STORE(w + at, LOAD(w + at) * kept - m * size * _mm256_rcp_ps(_mm256_sqrt_ps(v) * correction + 1e-8f));
    }
    pack_weights(w, first, n, k, forward, backward);
  }
}
