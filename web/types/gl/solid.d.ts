/**
 * Whether triangles enclose a volume and face outwards, so that their backs can never be seen from
 * outside. Then each edge is walked once each way, and hashes of the edges cancel out.
 * @param {Float32Array} positions
 * @param {ArrayLike<number> | null} indices
 * @param {{min: number[], max: number[]}} bounds
 */
export function isSolid(positions: Float32Array, indices: ArrayLike<number> | null, { min, max }: {
    min: number[];
    max: number[];
}): boolean;
