#include "check.h"
#include "instancing.h"
#include "spatial/bounds.h"
#include "spatial/matrices.h"
#include "spatial/nearest.h"
#include "spatial/region.h"
#include "validate.h"
#include "view/frustum_query.h"

enum { KINDS_USED = 3 };

static const box3 tall = {{-1, 0, -1}, {1, 5, 1}};

static void append_some(ib_buffer *buffer) {
  record_store *store = &buffer->store;
  const uint32_t first = store->count;
  if (first > 3000 || !ib_store_splice(store, first, random_below(200))) return;
  for (uint32_t k = first * store->stride; k < store->count * store->stride; k++) {
    static const float extremes[] = {NAN, INFINITY, 3e38F, -3e38F, 1e-44F, 0};
    const float range = k % store->stride < SCALE ? 100 : 2;
    store->records[k] =
        random_below(500) ? random_between(-range, range) : extremes[random_below(6)];
  }
}

static void change(ib_buffer *buffer) {
  const uint32_t count = ib_count(buffer);
  const uint32_t indices[3] = {count ? random_below(count) : 0, count - 1, count / 2};
  switch (count ? random_below(9) : 0) {
  case 0:
    append_some(buffer);
    break;
  case 1:
    ib_store_remove_range(&buffer->store, indices[0],
                          least_of(random_below(4), count - indices[0]));
    break;
  case 2:
    ib_swap_remove(buffer, indices[random_below(2)]);
    break;
  case 3:
    ib_store_remove_many(&buffer->store, indices, 3);
    break;
  case 4:
    ib_buffer_sort(buffer);
    break;
  case 5:
    ib_set_layers(buffer, indices[0], random_below(4));
    for (int k = 0; k < 3; k++) ib_set_kind(buffer, indices[k], random_below(KINDS_USED + 1));
    break;
  case 6:
    ib_set_transform(buffer, indices[0], random_between(-500, 500), 0, 0);
    break;
  case 7:
    if (!random_below(40)) ib_clear(buffer);
    break;
  default: {
    const double id = ib_buffer_id_at(buffer, indices[0]);
    CHECK(id == 0 || ib_buffer_index_of(buffer, id) == (int32_t)indices[0]);
  }
  }
}

/* One box for all, or kinds that include a giant. `shapes` has room for their table. */
static mesh_bounds meshes_in(mesh_shape *shapes) {
  for (int kind = 0; shapes && kind < KINDS_USED; kind++) {
    shapes[kind].box = tall;
    shapes[kind].box.max[0] += 40 * kind * kind;
  }
  if (shapes) ib_meshes_complete(shapes, KINDS_USED);
  return (mesh_bounds){tall, shapes, KINDS_USED};
}

static void ask(ib_buffer *buffer) {
  mesh_shape shapes[KINDS_USED + 3];
  const mesh_bounds meshes = meshes_in(random_below(2) ? shapes : NULL);
  pick_query query = {{{random_between(-50, 50), 0, -200}, {0, 0, 1}}, meshes, INFINITY};
  vector all;
  const bool listed = ib_pick_all(buffer, &query, 1, &all);
  const int32_t nearest = ib_pick(buffer, &query, 1);
  if (listed) CHECK((all.count > 0) == (nearest >= 0));
  ib_vector_release(&all);
  CHECK(ib_buffer_bounds(buffer, &meshes, 1, UINT32_MAX, &(measured_bounds){0}) || nearest < 0);
}

/* Three ways to ask for what is near a point must agree. */
static void ask_around(ib_buffer *buffer) {
  const double x = random_between(-50, 50);
  vector found[3];
  const frustum_query view = {
      {0.02, [5] = 0.02, [10] = 0.02, [12] = -0.02 * x, [15] = 1}, {.box = tall}, random_below(2)};
  const bool asked[3] = {
      ib_find_in_region(buffer, &(region_query){{{x}, {x}}, .radius = 40}, 1, &found[0]),
      ib_find_nearest(buffer, &(nearest_query){{x}, 40}, UINT32_MAX, 1, &found[1]),
      ib_find_in_frustum(buffer, &view, (double[]){-9, -2, 9, -2, 0, 9}, 3, 1, &found[2]),
  };
  CHECK(!asked[0] || !asked[1] || found[0].count == found[1].count);
  CHECK(!asked[0] || !asked[2] || found[0].count <= found[2].count);
  vector boxes;
  const region_query around = {
      {{x - 30, -30, -INFINITY}, {x + 30, 30, 30}}, 0, {.box = tall}, true};
  const ib_box world = {{x - 30, -30, -INFINITY}, {x + 30, 30, 30}};
  ib_indices spheres = {0};
  if (ib_find_in_region(buffer, &around, 1, &boxes) &&
      ib_query_box(buffer, &world, &(ib_meshes){(const ib_box *)&tall, 0}, 1, &spheres) == IB_OK)
    CHECK(boxes.count <= spheres.count);
  ib_release(spheres.items);
  ib_vector_release(&boxes);
  for (int k = 0; k < 3; k++) ib_vector_release(&found[k]);

  /* A valid record's matrix splits into a placement again. */
  if (!ib_count(buffer)) return;
  float matrix[MATRIX_STRIDE];
  float placement[PLACEMENT_FLOATS];
  const float *record = store_record(&buffer->store, random_below(ib_count(buffer)));
  ib_matrices_compose(matrix, record, 1, 0, buffer->rotated);
  const uint32_t fault = ib_matrices_decompose(placement, matrix, 1, buffer->rotated);
  /* A scale below the least normal float leaves its axis too few digits to be square. */
  const bool tiny = lanes(abs4(load4(record + SCALE)) < 1e-38F) & 7;
  CHECK(!fault == record_is_valid(record, buffer->rotated) || (tiny && fault == MATRIX_SHEARS));
}

static void run(uint32_t steps, const ib_options *options, ib_list_settings settings, bool packs,
                bool by_kind) {
  ib_buffer *buffer = NULL;
  ib_heap_fail_after(-1, 0);
  CHECK(ib_new(options, &buffer) == IB_OK);
  draw_list *list = ib_draw_list_new(packs ? buffer->store.stride : 0, 3);
  settings.level_starts = settings.by_size ? (double[]){0.05, 0.01} : (double[]){30, 70};
  settings.level_count = 3;
  ib_draw_list_configure(list, &settings);
  const mesh_bounds meshes =
      meshes_in(by_kind ? ib_heap_zeroed(mesh_table_bytes(KINDS_USED)) : NULL);
  ib_draw_list_set_meshes(list, &meshes);
  CHECK(!by_kind || ib_draw_list_group_kinds(list, KINDS_USED));
  camera view = {.view_projection = {[5] = 0.01, [10] = 0.01, [15] = 1},
                 .units = {1, 1, 1},
                 .size_scale = 0.01};
  uint32_t most_kept = 0;
  uint32_t indexed_steps = 0;
  for (uint32_t step = 0; step < steps; step++) {
    maybe_fail_soon();
    change(buffer);
    if (!random_below(3)) view.view_projection[0] = random_between(0.005F, 0.1F);
    if (ib_draw_list_update(list, buffer, &view)) validate_list(list, buffer);
    if (list->selection.count > most_kept) most_kept = list->selection.count;
    ask(buffer);
    ask_around(buffer);
    validate_buffer(buffer);
    indexed_steps += buffer->index.tree != NULL;
    /* So that the tree is not absent for long, however unwise it is under these edits. */
    if (!random_below(10)) ib_index_reset(&buffer->index);
  }
  CHECK(most_kept > 500 && indexed_steps > steps / 10 && indexed_steps < steps * 9 / 10);
  ib_free(buffer);
  ib_draw_list_free(list);
}

void test_buffers_and_lists(uint32_t steps) {
  ib_list_settings settings = {.max_distance = 150, .layer_mask = 1, .order = IB_BUFFER_ORDER};
  run(steps / 3, &(ib_options){0}, settings, true, false);
  settings.order = IB_ANY_ORDER;
  run(steps / 3, &(ib_options){0}, settings, false, false);
  settings.order = IB_BACK_TO_FRONT;
  run(steps / 3, &(ib_options){.rotation = true}, settings, false, true);
  settings.order = IB_FRONT_TO_BACK;
  run(steps / 3, &(ib_options){.extra_floats = 53}, settings, true, false);
  settings = (ib_list_settings){.by_size = true, 150, 1e-3, 0.2, IB_BUFFER_ORDER, 1};
  run(steps / 3, &(ib_options){.rotation = true}, settings, true, true);
}

void test_id_exhaustion(void) {
  ib_buffer *buffer = NULL;
  CHECK(ib_new(NULL, &buffer) == IB_OK);
  double last_id = 0;
  for (uint32_t round = 0; round < 3; round++) {
    CHECK(ib_add_instance(buffer, &(ib_instance){0}, NULL) == IB_OK);
    CHECK(ib_buffer_id_at(buffer, 0) > 0 && ib_buffer_index_of(buffer, last_id) == -1);
    CHECK(store_id_slots(&buffer->store)[0] == round + 1);
    ids_slot(&buffer->store.ids, round + 1)->generation = GENERATION_END - 1;
    last_id = ib_buffer_id_at(buffer, 0);
    CHECK(last_id < 0x1p53 && ib_buffer_index_of(buffer, last_id) == 0);
    ib_clear(buffer);
    validate_buffer(buffer);
  }
  ib_free(buffer);
}
