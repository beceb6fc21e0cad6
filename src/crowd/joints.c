#include "joints.h"

#include "../base/geometry.h"
#include "../base/quaternion.h"
#include "../base/random.h"

static f32x4 turn_of_angles(const float *angles, uint32_t order) {
  f32x4 turn = NO_TURN;
  for (uint32_t k = 0; k < 3; k++, order >>= 2) {
    const int32_t axis = (int32_t)(order & 3);
    const f32x4 sines = sine_of_turns(angles[axis] / 12.566371F + (f32x4){0, 0, 0, 0.25F});
    turn = quaternion_product(turn, choose((i32x4){0, 1, 2, axis} == axis, sines, splat(0)));
  }
  return turn;
}

/* Writes the matrices of four joints in their parents. Past the last, it repeats that one. */
INLINE void compose_four(const ib_rig *rig, uint32_t first, const float *locals, float *matrices) {
  f32x4 turns[4];
  four_rows positions;
  four_rows scales;
  UNROLLED for (uint32_t k = 0; k < 4; k++) {
    const ib_joint *joint = &rig->joints[least_of(first + k, rig->joint_count - 1)];
    const float *rotation = locals + joint->rotation;
    turns[k] = joint->angle_order ? turn_of_angles(rotation, joint->angle_order) : load4(rotation);
    positions.of[k] = locals + joint->position;
    scales.of[k] = locals + joint->scale;
  }
  f32x4 q[4];
  f32x4 position[4];
  f32x4 scale[4];
  transpose(q, turns[0], turns[1], turns[2], turns[3]);
  load_columns(position, positions, 0);
  load_columns(scale, scales, 0);
  const f32x4 twice = 2 / max4(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3], splat(1e-30));
  f32x4 turn[3][3];
  ROTATION_MATRIX(turn, q[0], q[1], q[2], q[3], twice);
  UNROLLED for (uint32_t row = 0; row < 3; row++) {
    f32x4 rows[4];
    transpose(rows, turn[row][0] * scale[0], turn[row][1] * scale[1], turn[row][2] * scale[2],
              position[row]);
    UNROLLED for (uint32_t k = 0; k < 4; k++)
        store4(matrices + MATRIX_FLOATS * k + 4 * row, rows[k]);
  }
}

/* The product may overwrite `right`. */
INLINE void multiply_rows(float *product, const float *left, const float *right) {
  const f32x4 rows[3] = {load4(right), load4(right + 4), load4(right + 8)};
  UNROLLED for (uint32_t at = 0; at < MATRIX_FLOATS; at += 4) {
    store4(product + at, left[at] * rows[0] + left[at + 1] * rows[1] + left[at + 2] * rows[2] +
                             (f32x4)((i32x4)load4(left + at) & (i32x4){0, 0, 0, -1}));
  }
}

static void apply_offset(const ib_joint *joint, float *matrix) {
  const f32x4 pivot = load_some(joint->pivot, 3);
  for (uint32_t row = 0; row < 3; row++)
    matrix[4 * row + 3] +=
        joint->pivot[row] - dot_of_four(load_some(matrix + 4 * row, 3), pivot)[0];
  multiply_rows(matrix, joint->lead, matrix);
}

void ib_joints_place(const ib_rig *rig, const float *locals, float *worlds) {
  const uint32_t count = rig->joint_count;
  for (uint32_t first = 0; first < count; first += 4)
    compose_four(rig, first, locals, worlds + MATRIX_FLOATS * first);
  float *world = worlds + MATRIX_FLOATS;
  for (const ib_joint *joint = rig->joints + 1, *end = rig->joints + count; joint < end; joint++) {
    if (joint->is_offset) apply_offset(joint, world);
    multiply_rows(world, worlds + MATRIX_FLOATS * joint->parent, world);
    world += MATRIX_FLOATS;
  }
}

void ib_joints_write_frame(const ib_rig *rig, const float *locals, const float *worlds,
                           float *frame) {
  const ib_palette_entry *entry = rig->palette;
  for (uint32_t k = 0, count = rig->palette_count; k < count; k++, entry++)
    multiply_rows(frame + MATRIX_FLOATS * k, worlds + MATRIX_FLOATS * entry->joint, entry->inverse);
  for (uint32_t k = 0; k < rig->morph_count; k++) {
    const ib_morph *morph = &rig->morphs[k];
    float *weights = frame + 4 * morph->texel;
    store4(weights + morph->count / 4 * 4, splat(0));
    weights[0] = 1;
    for (uint32_t target = 0; target < morph->count; target++) {
      weights[1 + target] = locals[morph->first + target];
      if (!morph->is_relative) weights[0] -= weights[1 + target];
    }
  }
}
