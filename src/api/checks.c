#include "checks.h"

#include <float.h>

_Static_assert((int)IB_ALL_LAYERS == ALL_LAYERS, "a mask is passed on as it is");

static bool all_within(const double *values, uint32_t count, double limit) {
  for (uint32_t k = 0; values && k < count; k++) {
    if (!(fabs(values[k]) <= limit)) return false;
  }
  return values;
}

bool ib_all_finite(const double *values, uint32_t count) {
  return all_within(values, count, DBL_MAX);
}
bool ib_all_fit_floats(const double *values, uint32_t count) {
  return all_within(values, count, FLT_MAX);
}

bool ib_box_is_valid(const ib_box *box, bool may_be_infinite) {
  if (!box) return false;
  for (int axis = 0; axis < 3; axis++) {
    if (!(box->min[axis] <= box->max[axis])) return false;
  }
  return may_be_infinite || (ib_all_fit_floats(box->min, 3) && ib_all_fit_floats(box->max, 3));
}

bool ib_read_ray(const ib_ray *ray, ray3 *out) {
  if (!ray || !ib_all_finite(ray->origin, 3) || !ib_all_finite(ray->direction, 3)) return false;
  /* Scaled first, so that the squares neither overflow nor vanish. */
  const double *way = ray->direction;
  const double largest = greater(fabs(way[0]), greater(fabs(way[1]), fabs(way[2])));
  if (largest == 0 || !(ray->max_distance >= 0)) return false;
  const double scaled[3] = {way[0] / largest, way[1] / largest, way[2] / largest};
  const double length = sqrt(dot3(scaled, scaled));
  for (int axis = 0; axis < 3; axis++) {
    out->origin[axis] = ray->origin[axis];
    out->direction[axis] = scaled[axis] / length;
  }
  return true;
}

ib_records ib_records_of(const record_store *store) {
  return (ib_records){store->records, store->count, store_record_bytes(store),
                      (uint64_t)store->changes.version, store};
}
