/** @type {(a: number[], b: number[]) => number[]} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** An orthographic view within this many screens of the world's origin is precise as it is. */
const NEAR_ENOUGH = 100;

/**
 * Prepares a double-precision view-projection matrix for a GPU that has only floats. `matrix` takes
 * positions relative to `origin`, a point near the camera. `handedness` is -1 if it mirrors.
 * @param {number[]} m
 */
export function splitCamera(m) {
  const [x, y, z, w] = [0, 1, 2, 3].map((row) => [m[row], m[4 + row], m[8 + row], m[12 + row]]);
  const perspective = dot(w, w) > 0;

  // The eye is where clip x, y and w are all 0. Without one, take the middle of the near plane.
  const third = perspective ? w : [z[0], z[1], z[2], z[3] + w[3]];
  const [a, b, c] = [cross(y, third), cross(third, x), cross(x, y)];
  const determinant = dot(x, a);
  let origin = [0, 1, 2].map((k) =>
    Math.fround(-(x[3] * a[k] + y[3] * b[k] + third[3] * c[k]) / determinant),
  );
  const centred = !perspective && Math.max(Math.abs(x[3]), Math.abs(y[3])) < NEAR_ENOUGH;
  if (centred || !origin.every(Number.isFinite)) origin = [0, 0, 0];

  const matrix = new Float32Array(m);
  [x, y, z, w].forEach((row, k) => (matrix[12 + k] = row[3] + dot(row, origin)));
  return { matrix, origin, handedness: determinant > 0 ? -1 : 1 };
}
