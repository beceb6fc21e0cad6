/** A scatter's rules in plain JavaScript, over a whole square at once: the tests' model, and the benchmark's peer. */
const [CELL_STEPS, SPACING_STEPS, ROUNDS, APRON] = [64, 112, 4, 16];
const GOLDEN = 0x9e3779b9;

function scramble(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** Number `n` of a point's random sequence, from 0 to below 1. */
export const shareOf = (key, n) => (scramble((key + Math.imul(n, GOLDEN)) | 0) >>> 0) / 2 ** 32;
export const RANDOM = { scale: 3, density: 69, kind: 70, turn: 71 };

/** For each cell, a bit for each of 24 neighbours that is too near and outranks it. */
function findRivals(bits, side, offsets) {
  const rivals = new Int32Array(bits.length);
  for (let direction = 0; direction < 12; direction++) {
    const [dx, dz] = [((direction + 3) % 5) - 2, Math.floor((direction + 3) / 5)];
    const [offset, across, along] = [dz * side + dx, dx * CELL_STEPS, dz * CELL_STEPS];
    [offsets[direction], offsets[direction + 12]] = [offset, -offset];
    for (let cell = 0, end = bits.length - offset; cell < end; cell++) {
      const own = bits[cell];
      const other = bits[cell + offset];
      const x = (other & 63) - (own & 63) + across;
      const z = ((other >> 6) & 63) - ((own >> 6) & 63) + along;
      const near = (x * x + z * z - (SPACING_STEPS + 1) ** 2) >>> 31;
      const loses = ((own >> 16) - (other >> 16)) >>> 31;
      rivals[cell] |= (near & loses) << direction;
      rivals[cell + offset] |= (near & ~loses) << (direction + 12);
    }
  }
  return rivals;
}

const [UNDECIDED, CHOSEN, DROPPED] = [0, 1, 2];

/** Moves the listed cells that have, or have not, a rival in some state to the front; returns how many. */
function withRival(cells, count, wanted, { rivals, states, offsets }, state) {
  let found = 0;
  for (let k = 0; k < count; k++) {
    const cell = cells[k];
    let mask = rivals[cell];
    while (mask && states[cell + offsets[31 - Math.clz32(mask & -mask)]] !== state)
      mask &= mask - 1;
    if ((mask !== 0) !== wanted) continue;
    cells[k] = cells[found];
    cells[found++] = cell;
  }
  return found;
}

/** Calls `take(x, z, key)` for each point within `half` of the origin along x and z. */
export function forEachPoint({ seed, spacing }, half, take) {
  const step = spacing / SPACING_STEPS;
  const first = -Math.ceil(half / step / CELL_STEPS) - APRON;
  const side = -2 * first;
  const halves = new Int32Array(Float64Array.of(spacing).buffer);
  const key = scramble((scramble((scramble((seed + GOLDEN) | 0) + halves[0]) | 0) + halves[1]) | 0);
  const bits = new Int32Array(side * side);
  for (let z = 0, cell = 0; z < side; z++) {
    const row = scramble((key + scramble(first + z)) | 0);
    for (let x = 0; x < side; x++)
      bits[cell++] = scramble((row + Math.imul(first + x, GOLDEN)) | 0);
  }

  const [offsets, states] = [new Int32Array(24), new Uint8Array(bits.length)];
  const graph = { rivals: findRivals(bits, side, offsets), states, offsets };
  let cells = new Int32Array(bits.length);
  for (let k = 0; k < cells.length; k++) cells[k] = k;
  const settle = (wanted, rivalState, state) => {
    const found = withRival(cells, cells.length, wanted, graph, rivalState);
    for (let k = 0; k < found; k++) states[cells[k]] = state;
    let left = 0;
    for (let cell = 0; cell < states.length; cell++) if (!states[cell]) cells[left++] = cell;
    cells = cells.subarray(0, left);
  };
  for (let round = 0; round < ROUNDS; round++) {
    settle(false, UNDECIDED, CHOSEN);
    if (round + 1 < ROUNDS) settle(true, CHOSEN, DROPPED);
  }

  for (let z = APRON; z < side - APRON; z++) {
    for (let x = APRON, cell = z * side + x; x < side - APRON; x++, cell++) {
      if (states[cell] !== CHOSEN) continue;
      const own = bits[cell];
      take(
        Math.fround(((first + x) * CELL_STEPS + (own & 63)) * step),
        Math.fround(((first + z) * CELL_STEPS + ((own >> 6) & 63)) * step),
        own,
      );
    }
  }
}

/** Fills `out` with a map's value and its rise along x and z. False outside the map. */
export function readMap({ data, width, min, max }, x, z, out) {
  if (x < min[0] || x > max[0] || z < min[1] || z > max[1]) return false;
  const rows = data.length / width;
  const perX = (width - 1) / (max[0] - min[0]);
  const perZ = (rows - 1) / (max[1] - min[1]);
  const column = Math.min(((x - min[0]) * perX) | 0, width - 2);
  const row = Math.min(((z - min[1]) * perZ) | 0, rows - 2);
  const across = (x - min[0]) * perX - column;
  const along = (z - min[1]) * perZ - row;
  const at = row * width + column;
  const near = data[at] + (data[at + 1] - data[at]) * across;
  const far = data[at + width] + (data[at + width + 1] - data[at + width]) * across;
  out[0] = near + (far - near) * along;
  out[1] =
    ((data[at + 1] - data[at]) * (1 - along) + (data[at + width + 1] - data[at + width]) * along) *
    perX;
  out[2] = (far - near) * perZ;
  return true;
}
