#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)
#define LOAD _mm512_loadu_ps
#define ALL _mm512_set1_ps
#define STORE _mm512_storeu_ps
#define SUM _mm512_reduce_add_ps
#define ADD(to, values) STORE(to, LOAD(to) + (values))
