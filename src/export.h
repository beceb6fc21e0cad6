/* Marks the functions that the standalone module offers to its host. In any other program they are
 * ordinary functions, which the linker drops if unused. */
#ifndef IB_EXPORT_H
#define IB_EXPORT_H

#ifdef IB_MODULE
#include <emscripten/em_macros.h>
#define EXPORT EMSCRIPTEN_KEEPALIVE
#else
#define EXPORT
#endif

#endif
