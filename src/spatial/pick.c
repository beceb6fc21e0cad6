#include "pick.h"

#include "../base/linkage.h"
#include "quad.h"

typedef struct picker {
  const ib_buffer *buffer;
  ray3 ray;
  mesh_shape shape;
  uint32_t layer_mask;
  double limit;    /* shrinks to the nearest hit, unless all are wanted */
  int32_t nearest; /* an index, PICK_MISSED or PICK_OUT_OF_MEMORY */
  vector *all;

  quad_mesh mesh;
  f32x4 origin[3], direction[3], origin_slack;
} picker;

/* Turns the ray into the instance's frame and leaves the scale on the box, so a flat instance
 * divides nothing by zero. */
static double distance_to(const picker *self, const float *record) {
  double rotation[3][3];
  ib_record_rotation(record, self->buffer->rotated, rotation);
  ray3 local = {0};
  for (int row = 0; row < 3; row++) {
    const double from_instance = self->ray.origin[row] - record[POSITION + row];
    for (int axis = 0; axis < 3; axis++) {
      local.origin[axis] += rotation[row][axis] * from_instance;
      local.direction[axis] += rotation[row][axis] * self->ray.direction[row];
    }
  }
  const box3 box = ib_record_scaled_box(record, &self->shape.box);
  return ib_ray_enters(&local, &box);
}

static bool within_limit(const picker *self, double distance) {
  return distance <= self->limit && distance < INFINITY;
}

static void pick_one(picker *self, uint32_t index) {
  const record_store *store = &self->buffer->store;
  const float *record = store_record(store, index);
  if (!(store_layers(store, index) & self->layer_mask)) return;
  if (!record_is_valid(record, self->buffer->rotated)) return;
  const double distance = distance_to(self, record);
  if (!within_limit(self, distance)) return;

  vector *all = self->all;
  if (all) {
    if (vector_reserve(all, all->count + 1, sizeof index)) {
      ((uint32_t *)all->items)[all->count++] = index;
    } else {
      self->nearest = PICK_OUT_OF_MEMORY;
    }
  } else if (distance < self->limit || index < (uint32_t)self->nearest) {
    self->limit = distance;
    self->nearest = (int32_t)index;
  }
}

/* Passes over fours whose spheres the ray's line surely misses, and returns where it stopped. */
INLINE uint32_t skip_misses(const picker *self, uint32_t first, uint32_t end) {
  const uint32_t stride = self->buffer->store.stride;
  const bool rotated = self->buffer->rotated;
  const float *records = store_record(&self->buffer->store, first);
  const f32x4 *d = self->direction;
  for (; first + 4 <= end; first += 4, records += 4 * stride) {
    quad four;
    quad_load(&four, records, stride, rotated, &self->mesh);
    const f32x4 to[3] = {four.center[0] - self->origin[0], four.center[1] - self->origin[1],
                         four.center[2] - self->origin[2]};
    const f32x4 across[3] = {to[1] * d[2] - to[2] * d[1], to[2] * d[0] - to[0] * d[2],
                             to[0] * d[1] - to[1] * d[0]};
    const f32x4 reach = four.radius + four.slack + self->origin_slack;
    if (lanes(dot4(across, across) > reach * reach) != ALL_LANES) break;
  }
  return first;
}

static void pick_records(picker *self, uint32_t first, uint32_t end) {
  while (first < end) {
    first = skip_misses(self, first, end);
    for (const uint32_t stop = first + 4; first < stop && first < end; first++) {
      pick_one(self, first);
    }
  }
}

/* Visits the children nearest first, so that a hit rules out those behind it. */
static void pick_node(picker *self, uint32_t level, uint32_t first) {
  const spatial_index *index = &self->buffer->index;
  const uint32_t end = index_end(index, level, first);
  if (!level) {
    pick_records(self, first, end);
    return;
  }

  struct {
    double distance;
    uint32_t first;
  } met[FAN_OUT];
  uint32_t count = 0;
  for (uint32_t child = first; child < end; child += index_span(level - 1)) {
    const index_node *node = index_node_at(index, level - 1, child);
    if (!(node->any_layers & self->layer_mask)) continue;
    const box3 box = ib_index_box(node, self->shape.offset + self->shape.radius);
    const double distance = ib_ray_enters(&self->ray, &box) * (1 - DOUBLE_SLACK);
    if (!within_limit(self, distance)) continue;
    uint32_t place = count++;
    for (; place && met[place - 1].distance > distance; place--) met[place] = met[place - 1];
    met[place].distance = distance;
    met[place].first = child;
  }
  for (uint32_t i = 0; i < count && within_limit(self, met[i].distance); i++) {
    pick_node(self, level - 1, met[i].first);
  }
}

static int32_t cast(ib_buffer *buffer, const pick_query *query, uint32_t layer_mask, vector *all,
                    double *distance) {
  picker self = {
      .buffer = buffer,
      .ray = query->ray,
      .shape = ib_mesh_shape(&query->mesh),
      .layer_mask = layer_mask,
      .limit = query->distance,
      .nearest = PICK_MISSED,
      .all = all,
  };
  self.mesh = quad_mesh_of(&self.shape);
  for (int axis = 0; axis < 3; axis++) {
    self.origin[axis] = splat(self.ray.origin[axis]);
    self.direction[axis] = splat(self.ray.direction[axis]);
    self.origin_slack += abs4(self.origin[axis]) * FLOAT_SLACK;
  }

  const index_state state = ib_index_refresh(&buffer->index, &buffer->store, buffer->rotated);
  if (state == INDEX_OUT_OF_MEMORY) return PICK_OUT_OF_MEMORY;
  if (state == INDEX_READY) pick_node(&self, buffer->index.height, 0);
  else pick_records(&self, 0, buffer->store.count);
  *distance = self.limit;
  return self.nearest;
}

EXPORT int32_t ib_pick(ib_buffer *buffer, pick_query *query, uint32_t layer_mask) {
  return cast(buffer, query, layer_mask, NULL, &query->distance);
}

EXPORT bool ib_pick_all(ib_buffer *buffer, const pick_query *query, uint32_t layer_mask,
                        vector *out) {
  double limit = 0;
  *out = (vector){0};
  if (cast(buffer, query, layer_mask, out, &limit) != PICK_OUT_OF_MEMORY) return true;
  ib_vector_release(out);
  return false;
}
