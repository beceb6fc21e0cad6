/**
 * Whether triangles enclose a volume and face outwards, so that their backs can never be seen from
 * outside. Then each edge is walked once each way, and hashes of the edges cancel out.
 * @param {Float32Array} positions
 * @param {ArrayLike<number> | null} indices
 * @param {{min: number[], max: number[]}} bounds
 */
export function isSolid(positions, indices, { min, max }) {
  const size = Math.max(...max.map((side, axis) => side - min[axis])) || 1;
  // The step is fine enough to tell vertices apart, and coarse enough to close a sphere's seam.
  const step = 99991;
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => {
    const hash = Math.imul(Math.imul(a, 0x9e3779b1) + b, 0x85ebca77);
    return Math.imul(hash ^ (hash >>> 15), 0xc2b2ae3d) ^ (hash >>> 13);
  };
  /** @param {number} corner */
  const vertex = (corner) => {
    const at = 3 * (indices ? indices[corner] : corner);
    const [x, y, z] = [0, 1, 2].map((axis) => (positions[at + axis] - min[axis]) / size);
    return {
      x,
      y,
      z,
      hash: mix(mix((x * step + 0.3) | 0, (y * step + 0.3) | 0), (z * step + 0.3) | 0),
    };
  };
  /** @type {(a: {hash: number}, b: {hash: number}) => number} */
  const edge = (a, b) => mix(a.hash, b.hash) - mix(b.hash, a.hash);

  let edges = 0;
  let volume = 0;
  for (let corner = 0; corner < (indices?.length ?? positions.length / 3); corner += 3) {
    const [a, b, c] = [vertex(corner), vertex(corner + 1), vertex(corner + 2)];
    edges = (edges + edge(a, b) + edge(b, c) + edge(c, a)) | 0;
    volume +=
      a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
  }
  // A sheet with a face on each side has no volume, and counts.
  return edges === 0 && volume > -1e-9;
}
