/* The public C API of instancing-wasm. The headers that it includes document every call, and those
 * in the other folders are private.
 *
 * A call that fails changes nothing, and leaves its results unwritten. No call is thread safe, even
 * on different objects. Matrices are column-major, and those of views lead into WebGL's clip space.
 */
#ifndef IB_INSTANCING_H
#define IB_INSTANCING_H

#include "instancing/buffer.h"
#include "instancing/crowd.h"
#include "instancing/grid.h"
#include "instancing/groups.h"
#include "instancing/list.h"
#include "instancing/motion.h"
#include "instancing/occluders.h"
#include "instancing/queries.h"
#include "instancing/ranges.h"
#include "instancing/saving.h"
#include "instancing/scatter.h"

#endif
