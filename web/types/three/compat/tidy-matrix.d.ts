/**
 * The cosine of the angle between the two axes of a matrix that are furthest from square.
 * @param {ArrayLike<number>} elements
 */
export function skewOf(elements: ArrayLike<number>, at?: number): number;
/**
 * Mends two things that real scenes have: a matrix of all zeros, which hides an instance; and axes
 * that are a little off square, since quaternions were rounded. Returns whether it changed anything.
 * @param {import('three').TypedArray} matrices
 * @param {number} at where the matrix starts
 */
export function tidyMatrix(matrices: import("three").TypedArray, at: number): boolean;
