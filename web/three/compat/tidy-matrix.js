import { Matrix4, Quaternion, Vector3 } from 'three';

/** In radians: what a quaternion of bytes may cause. */
const MOST_SKEW = 0.02;
/** A buffer takes twice this much without help. */
const HARMLESS_SKEW = 5e-6;

const [matrix, rotation] = [new Matrix4(), new Quaternion()];
const [position, scale] = [new Vector3(), new Vector3()];

/** @type {(m: ArrayLike<number>, a: number, b: number) => number} of the columns that start at `a` and `b` */
const dot = (m, a, b) => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];

/**
 * The cosine of the angle between the two axes of a matrix that are furthest from square.
 * @param {ArrayLike<number>} m
 */
export function skewOf(m, x = 0) {
  const y = x + 4;
  const z = x + 8;
  const xx = dot(m, x, x) || 1;
  const yy = dot(m, y, y) || 1;
  const zz = dot(m, z, z) || 1;
  return Math.sqrt(
    Math.max(
      dot(m, x, y) ** 2 / (xx * yy),
      dot(m, y, z) ** 2 / (yy * zz),
      dot(m, z, x) ** 2 / (zz * xx),
    ),
  );
}

/**
 * An InstancedMesh draws nothing for a matrix in its array that is not.
 * @type {(matrices: ArrayLike<number>, at: number) => boolean}
 */
export function isFiniteMatrix(matrices, at) {
  for (let k = at; k < at + 16; k++) if (!Number.isFinite(matrices[k])) return false;
  return true;
}

/**
 * Mends two things that real scenes have: a matrix of all zeros, which hides an instance; and axes
 * that are a little off square, since quaternions were rounded. Returns whether it changed anything.
 * @param {import('three').TypedArray} matrices
 * @param {number} at where the matrix starts
 */
export function tidyMatrix(matrices, at) {
  if (!matrices[at + 15] && matrices.subarray(at, at + 16).every((each) => each === 0)) {
    matrices[at + 15] = 1;
    return true;
  }
  const skew = skewOf(matrices, at);
  if (!(skew > HARMLESS_SKEW && skew < MOST_SKEW && matrix.fromArray(matrices, at).determinant()))
    return false;
  matrix.decompose(position, rotation, scale);
  matrix.compose(position, rotation.normalize(), scale).toArray(matrices, at);
  return true;
}
