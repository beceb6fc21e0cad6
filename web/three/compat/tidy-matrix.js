import { Matrix4, Quaternion, Vector3 } from 'three';

/** In radians: what a quaternion of bytes may cause. */
const MOST_SKEW = 0.02;
/** A buffer takes twice this much without help. */
const HARMLESS_SKEW = 5e-6;

const [matrix, rotation] = [new Matrix4(), new Quaternion()];
const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];

/**
 * The cosine of the angle between the two axes of a matrix that are furthest from square.
 * @param {ArrayLike<number>} elements
 */
export function skewOf(elements, at = 0) {
  x.fromArray(elements, at).normalize();
  y.fromArray(elements, at + 4).normalize();
  z.fromArray(elements, at + 8).normalize();
  return Math.max(Math.abs(x.dot(y)), Math.abs(y.dot(z)), Math.abs(z.dot(x)));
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
  matrix.decompose(x, rotation, y);
  matrix.compose(x, rotation.normalize(), y).toArray(matrices, at);
  return true;
}
