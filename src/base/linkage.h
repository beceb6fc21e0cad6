#ifndef IB_LINKAGE_H
#define IB_LINKAGE_H

/* A function that the standalone module offers to its host. In any other program it is an ordinary
 * function, which the linker drops if unused. */
#ifdef IB_MODULE
#include <emscripten/em_macros.h>
#define EXPORT EMSCRIPTEN_KEEPALIVE
#else
#define EXPORT
#endif

/* A part of an inner loop, which must not be left a call. */
#define INLINE __attribute__((always_inline)) static inline
/* Before a short loop in an inner one, so that its arrays become registers. The module is compiled
 * to unroll nothing else. */
#define UNROLLED _Pragma("clang loop unroll(full)")
/* Before a long loop whose body is only a few instructions. */
#define UNROLLED_BY_4 _Pragma("clang loop unroll_count(4)")

#endif
