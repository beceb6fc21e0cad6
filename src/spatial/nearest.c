/* The best so far are a binary heap with the worst of them on top, so that one comparison tells
 * whether an instance, or a whole node, can still get in. All distances that decide are doubles. */
#include "nearest.h"

#include "traversal.h"

typedef struct neighbor_search {
  const double *point;
  uint32_t layer_mask;
  instance_hit *best;
  uint32_t count, wanted;
  instance_hit bar; /* what a newcomer must come before */
} neighbor_search;

INLINE bool comes_before(instance_hit a, instance_hit b) {
  return a.distance < b.distance || (a.distance == b.distance && a.index < b.index);
}

/* Puts `hit` in place of the top of a heap. */
static void replace_top(instance_hit *heap, uint32_t count, instance_hit hit) {
  uint32_t place = 0;
  for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
    child += child + 1 < count && comes_before(heap[child], heap[child + 1]);
    if (!comes_before(hit, heap[child])) break;
    heap[place] = heap[child];
  }
  heap[place] = hit;
}

/* Adds `hit` to a heap of `count`. */
INLINE void push_hit(instance_hit *heap, uint32_t count, instance_hit hit) {
  uint32_t place = count;
  for (; place && comes_before(heap[(place - 1) / 2], hit); place = (place - 1) / 2) {
    heap[place] = heap[(place - 1) / 2];
  }
  heap[place] = hit;
}

/* Taking the top off again and again leaves the hits in order. */
static void sort_heap(instance_hit *heap, uint32_t count) {
  for (uint32_t left = count; left-- > 1;) {
    const instance_hit worst = heap[0];
    replace_top(heap, left, heap[left]);
    heap[left] = worst;
  }
}

void ib_sort_hits(instance_hit *hits, uint32_t count) {
  for (uint32_t k = 1; k < count; k++) push_hit(hits, k, hits[k]);
  sort_heap(hits, count);
}

static void admit(neighbor_search *self, instance_hit hit) {
  if (self->count == self->wanted) replace_top(self->best, self->count, hit);
  else push_hit(self->best, self->count++, hit);
  if (self->count == self->wanted) self->bar = self->best[0];
}

INLINE instance_hit hit_at(const neighbor_search *self, const float *position, uint32_t index) {
  const double *point = self->point;
  const double gaps[3] = {position[0] - point[0], position[1] - point[1], position[2] - point[2]};
  return (instance_hit){sqrt(dot3(gaps, gaps)), index};
}

/* Floats only put the children in order. */
INLINE void order_by_gap(void *query, const index_node *node, uint32_t note,
                         node_verdict *verdict) {
  const neighbor_search *self = query;
  (void)note;
  *verdict = (node_verdict){.touched = children_in_layers(node->any_layers, self->layer_mask)};
  const f32x4 point = {(float)self->point[0], (float)self->point[1], (float)self->point[2]};
  for (uint32_t first = 0; first < FAN_OUT; first += 4) {
    store4(verdict->distances + first, node_gaps(node, first, point));
  }
}

/* Rounding keeps order, so no instance in a box comes out nearer than the box itself. */
INLINE bool may_hold_nearer(void *query, const index_node *node, uint32_t child, float gap) {
  const neighbor_search *self = query;
  (void)gap;
  double gaps[3];
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const double place = self->point[axis];
    gaps[axis] =
        greater(0, greater(node->min[axis][child] - place, place - node->max[axis][child]));
  }
  return comes_before((instance_hit){sqrt(dot3(gaps, gaps)), node->lowest[child]}, self->bar);
}

INLINE bool admit_from_leaf(void *query, const cluster *parent, uint32_t leaf, bool inside,
                            uint32_t note) {
  neighbor_search *self = query;
  (void)inside;
  (void)note;
  const leaf_view view = cluster_leaf(parent, leaf);
  for (uint32_t i = 0; i < view.count; i++) {
    const instance_hit hit = hit_at(self, (const float *)&view.points[i], view.indices[i]);
    if (comes_before(hit, self->bar) && (view.layers[i] & self->layer_mask)) admit(self, hit);
  }
  return true;
}

bool ib_find_nearest(ib_buffer *buffer, const nearest_query *query, uint32_t count,
                     uint32_t layer_mask, vector *out) {
  record_store *store = &buffer->store;
  const uint32_t wanted = least_of(count, store->count);
  *out = (vector){0};
  if (!wanted) return true;
  if (!ib_vector_grow(out, wanted, sizeof(instance_hit))) return false;
  neighbor_search self = {
      query->point, layer_mask, out->items, 0, wanted, {query->max_distance, UINT32_MAX}};

  const index_tree *tree = ib_index_begin(&buffer->index, store, buffer->rotated, 1);
  const traversal_shape shape = {order_by_gap, admit_from_leaf, may_hold_nearer};
  if (tree) traverse(&tree_root(tree)->node, 0, shape, &self);
  for (uint32_t index = 0; !tree && index < store->count; index++) {
    const float *record = store_record(store, index);
    const instance_hit hit = hit_at(&self, record + POSITION, index);
    if (comes_before(hit, self.bar) && (store_layers(store, index) & layer_mask) &&
        record_is_valid(record, buffer->rotated)) {
      admit(&self, hit);
    }
  }
  ib_index_end();

  out->count = self.count;
  sort_heap(self.best, self.count);
  return true;
}
