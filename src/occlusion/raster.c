/* Vertices are projected and clipped in doubles, and then snapped to integers, in which two
 * triangles agree exactly about the edge between them. Four samples are filled at a time. */
#include "raster.h"

#include "../view/frustum_query.h"

enum { SUBPIXEL_SHIFT = 4, SUBPIXELS = 1 << SUBPIXEL_SHIFT, MOST_CORNERS = 3 + FRUSTUM_PLANES };

/* Triangles are cut off a little outside the image, so that its edge samples are well inside. */
#define GUARD_BAND 1.1
/* Where clipping leaves a corner this many times smaller than those it came from, too few digits
 * are left to trust it. */
#define MOST_CANCELLATION 1e10

typedef struct projected_vertex {
  double clip[4];
  uint32_t outside; /* a bit for each plane */
  /* Only if it is outside none. */
  int32_t x, y;
  float nearness;
} projected_vertex;

occluder_mesh *ib_occluder_new(uint32_t vertex_count, uint32_t index_count) {
  const uint64_t vertex_bytes = sizeof(projected_vertex) + 3 * sizeof(float);
  occluder_mesh *mesh =
      ib_heap_resize(NULL, sizeof *mesh + vertex_count * vertex_bytes + index_count * 4ULL);
  if (!mesh) return NULL;
  *mesh = (occluder_mesh){vertex_count, index_count, .scratch = (projected_vertex *)(mesh + 1)};
  mesh->positions = (float *)(mesh->scratch + vertex_count);
  mesh->indices = (uint32_t *)(mesh->positions + 3 * vertex_count);
  return mesh;
}

INLINE double inside_plane(const double clip[4], int plane) {
  return clip[3] * (plane < FRUSTUM_SIDES ? GUARD_BAND : 1) +
         (plane % 2 ? -clip[plane / 2] : clip[plane / 2]);
}

/* False if the vertex has no place on the screen. */
INLINE bool snap_vertex(const depth_image *image, projected_vertex *vertex) {
  const double shrink = 0.5 / vertex->clip[3];
  const double x = vertex->clip[0] * shrink;
  const double y = vertex->clip[1] * shrink;
  if (!(shrink > 0 && shrink < 1e30 && fabs(x) < 0.56 && fabs(y) < 0.56)) return false;
  vertex->x = (int32_t)rint((x + 0.5) * image->width * SUBPIXELS);
  vertex->y = (int32_t)rint((y + 0.5) * image->height * SUBPIXELS);
  vertex->nearness = (float)(image->perspective ? 2 * shrink : 0.5 - vertex->clip[2] * shrink);
  return true;
}

/* The samples between the least and the most of three coordinates. False if there are none. */
INLINE bool sample_range(int32_t a, int32_t b, int32_t c, uint32_t last, int32_t range[2]) {
  const int32_t least = a < b ? (a < c ? a : c) : (b < c ? b : c);
  const int32_t most = a > b ? (a > c ? a : c) : (b > c ? b : c);
  range[0] = least < 0 ? 0 : (least + SUBPIXELS - 1) >> SUBPIXEL_SHIFT;
  range[1] = most >> SUBPIXEL_SHIFT < (int32_t)last ? most >> SUBPIXEL_SHIFT : (int32_t)last;
  return range[0] <= range[1];
}

/* Twice the area of the triangle from an edge to a point: positive to its left. */
INLINE int32_t edge_function(const projected_vertex *from, const projected_vertex *to, int32_t x,
                             int32_t y) {
  return (int32_t)((int64_t)(to->x - from->x) * (y - from->y) -
                   (int64_t)(to->y - from->y) * (x - from->x));
}

static void fill_triangle(depth_image *image, const projected_vertex *a, const projected_vertex *b,
                          const projected_vertex *c) {
  int32_t columns[2];
  int32_t rows[2];
  if (!sample_range(a->y, b->y, c->y, image->height, rows) ||
      !sample_range(a->x, b->x, c->x, image->width, columns))
    return;
  const int32_t area = edge_function(a, b, c->x, c->y);
  if (!area) return;
  const projected_vertex *corners[4] = {a, area > 0 ? b : c, area > 0 ? c : b, a};
  const int32_t x = columns[0] * SUBPIXELS;
  const int32_t y = rows[0] * SUBPIXELS;

  i32x4 edges[3];
  i32x4 edges_across[3];
  i32x4 edges_up[3];
  UNROLLED for (int k = 0; k < 3; k++) {
    const i32x4 across = (i32x4){0} + (corners[k]->y - corners[k + 1]->y) * SUBPIXELS;
    edges[k] = edge_function(corners[k], corners[k + 1], x, y) + across * (i32x4){0, 1, 2, 3};
    edges_across[k] = across * 4;
    edges_up[k] = (i32x4){0} + (corners[k + 1]->x - corners[k]->x) * SUBPIXELS;
  }

  /* A sample speaks for the pixels around it, so it gets the furthest that the triangle is there.
   */
  const double to_b = ((double)b->nearness - a->nearness) * SUBPIXELS / area;
  const double to_c = ((double)c->nearness - a->nearness) * SUBPIXELS / area;
  const double slope_x = to_b * (c->y - a->y) - to_c * (b->y - a->y);
  const double slope_y = to_c * (b->x - a->x) - to_b * (c->x - a->x);
  double start = a->nearness + (slope_x * (x - a->x) + slope_y * (y - a->y)) / SUBPIXELS -
                 fabs(slope_x) - fabs(slope_y);
  const f32x4 furthest = min4(splat(a->nearness), min4(splat(b->nearness), splat(c->nearness)));
  const f32x4 slope = splat(slope_x);

  for (int32_t row = rows[0]; row <= rows[1]; row++, start += slope_y) {
    float *samples = image->samples + (uint32_t)row * image->sample_stride;
    i32x4 sides[3] = {edges[0], edges[1], edges[2]};
    const f32x4 first = splat(start);
    f32x4 steps = {0, 1, 2, 3};
    for (int32_t column = columns[0]; column <= columns[1]; column += 4, steps += 4) {
      const i32x4 inside = (sides[0] | sides[1] | sides[2]) >= 0;
      const f32x4 nearness = (f32x4)((i32x4)max4(furthest, first + steps * slope) & inside);
      store4(samples + column, max4(load4(samples + column), nearness));
      UNROLLED for (int k = 0; k < 3; k++) sides[k] += edges_across[k];
    }
    UNROLLED for (int k = 0; k < 3; k++) edges[k] += edges_up[k];
  }
}

/* Cuts a convex polygon by one plane, and returns how many corners are left. An edge is always cut
 * from its inner end, so that both its triangles get the same corner. */
static uint32_t clip_polygon(projected_vertex *to, const projected_vertex *from, uint32_t count,
                             int plane) {
  uint32_t kept = 0;
  for (uint32_t k = 0; k < count && kept < MOST_CORNERS; k++) {
    const double *ends[2] = {from[k].clip, from[(k + 1) % count].clip};
    const double depths[2] = {inside_plane(ends[0], plane), inside_plane(ends[1], plane)};
    const int inner = depths[0] < 0;
    if (!inner) to[kept++] = from[k];
    if (inner == (depths[1] < 0)) continue;
    const double share = depths[inner] / (depths[inner] - depths[!inner]);
    for (int i = 0; i < 4; i++)
      to[kept].clip[i] = ends[inner][i] + (ends[!inner][i] - ends[inner][i]) * share;
    kept++;
  }
  return kept;
}

static void clip_and_fill(depth_image *image, const projected_vertex *a, const projected_vertex *b,
                          const projected_vertex *c) {
  projected_vertex polygons[2][MOST_CORNERS + 1];
  projected_vertex *polygon = polygons[0];
  polygon[0] = *a;
  polygon[1] = *b;
  polygon[2] = *c;
  double magnitude = 0;
  for (int k = 0; k < 12; k++) magnitude += fabs(polygon[k / 4].clip[k % 4]);
  uint32_t count = 3;
  for (int plane = FRUSTUM_PLANES; plane--;) {
    if (!((a->outside | b->outside | c->outside) >> plane & 1)) continue;
    projected_vertex *clipped = polygons[polygon == polygons[0]];
    count = clip_polygon(clipped, polygon, count, plane);
    polygon = clipped;
  }
  for (uint32_t k = 0; k < count; k++) {
    if (!(magnitude < polygon[k].clip[3] * MOST_CANCELLATION) || !snap_vertex(image, &polygon[k]))
      return;
  }
  for (uint32_t k = 2; k < count; k++) fill_triangle(image, polygon, &polygon[k - 1], &polygon[k]);
}

/* `out` starts as zeros. */
static void multiply_matrices(double out[16], const double left[16], const double right[16]) {
  for (int k = 0; k < 16; k++) {
    UNROLLED for (int i = 0; i < 4; i++) out[k] += left[4 * i + k % 4] * right[k / 4 * 4 + i];
  }
}

static void draw_placed(depth_image *image, const occluder_mesh *mesh, const double to_clip[16],
                        const double placement[16]) {
  double m[16] = {0};
  multiply_matrices(m, to_clip, placement);

  projected_vertex *vertices = mesh->scratch;
  for (uint32_t i = 0; i < mesh->vertex_count; i++) {
    const float *p = mesh->positions + 3 * i;
    projected_vertex *vertex = &vertices[i];
    UNROLLED for (int k = 0; k < 4; k++) vertex->clip[k] =
        m[k] * p[0] + m[4 + k] * p[1] + m[8 + k] * p[2] + m[12 + k];
    uint32_t outside = 0;
    UNROLLED for (int plane = 0; plane < FRUSTUM_PLANES; plane++) outside |=
        (uint32_t)(inside_plane(vertex->clip, plane) < 0) << plane;
    /* One that cannot be snapped has a bit for no plane, and its triangles are refused later. */
    vertex->outside = outside || snap_vertex(image, vertex) ? outside : 1U << FRUSTUM_PLANES;
  }

  for (const uint32_t *at = mesh->indices, *end = at + mesh->index_count; at < end; at += 3) {
    const projected_vertex *a = &vertices[at[0]];
    const projected_vertex *b = &vertices[at[1]];
    const projected_vertex *c = &vertices[at[2]];
    if (a->outside & b->outside & c->outside) continue;
    if (a->outside | b->outside | c->outside) clip_and_fill(image, a, b, c);
    else fill_triangle(image, a, b, c);
  }
}

void ib_occluder_draw(depth_image *image, const occluder_mesh *mesh, const double placement[16]) {
  draw_placed(image, mesh, image->view_projection, placement);
}

bool ib_occluder_draw_instances(depth_image *image, const occluder_mesh *mesh, ib_buffer *buffer,
                                const double buffer_to_world[16]) {
  frustum_query view = {.meshes = {.box = mesh->box}};
  multiply_matrices(view.view_projection, image->view_projection, buffer_to_world);
  vector found;
  if (!ib_find_in_frustum(buffer, &view, NULL, 0, ALL_LAYERS, &found)) return false;
  for (uint32_t i = 0; i < found.count; i++) {
    const float *record = store_record(&buffer->store, ((uint32_t *)found.items)[i]);
    double rotation[3][3];
    ib_record_rotation(record, buffer->rotated, rotation);
    double placement[16] = {[15] = 1};
    for (int axis = 0; axis < 3; axis++) {
      for (int row = 0; row < 3; row++)
        placement[4 * axis + row] = rotation[row][axis] * record[SCALE + axis];
      placement[12 + axis] = record[POSITION + axis];
    }
    draw_placed(image, mesh, view.view_projection, placement);
  }
  ib_vector_release(&found);
  return true;
}
