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

/* A part of an inner loop. The module is compiled for size, which would leave it a call. */
#define INLINE __attribute__((always_inline)) static inline

#endif
