/**
 * Prepares a double-precision view-projection matrix for a GPU that has only floats. `matrix` takes
 * positions relative to `origin`, a point near the camera. `handedness` is -1 if it mirrors.
 * @param {number[]} m
 */
export function splitCamera(m: number[]): {
    matrix: Float32Array<ArrayBuffer>;
    origin: number[];
    handedness: number;
};
