/** A geometry's vertices as meshoptimizer takes them, and those of them that it keeps. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { BufferAttribute, Vector3 } from 'three';
import { isInstanced } from '../drawing/attribute-table.js';
import { inSlices } from './pauses.js';
import { gather } from './shapes.js';

/** @import { BufferGeometry } from 'three' */
/** @import { Pause } from './pauses.js' */

/**
 * A change of 1 / weight over some distance counts as much as moving the surface by that distance.
 * `motion` is in units of the geometry's size, and an attribute of the caller's own in units of its range.
 */
const WEIGHTS = { normal: 0.15, color: 0.4, uv: 0.4, own: 0.4, motion: 3 };
/** The most numbers for each vertex that meshoptimizer can take into account. */
const MOST_WEIGHTS = 32;

/** As a share of the geometry's size. */
const SAME_PLACE = 2 ** -16;

/** meshoptimizer's flags for a vertex that must stay, and for a seam that edges may collapse only along. */
export const [LOCKED, PROTECTED] = [1, 2];

/** @type {(attribute: any, one: number, other: number) => boolean} */
function areEqualIn(attribute, one, other) {
  for (let k = 0; k < attribute.itemSize; k++)
    if (attribute.getComponent(one, k) !== attribute.getComponent(other, k)) return false;
  return true;
}

/** Directions for bones and morph targets, spread over the sphere. */
const directionOf = (/** @type {number} */ k, out = new Vector3()) =>
  out.setFromSphericalCoords(1, Math.acos(2 * ((0.5 + k * 0.7548777) % 1) - 1), k * 3.5804);

/**
 * How far each vertex moves if every bone turns its own way and every morph target applies. A straight
 * limb that will bend then keeps its rings of vertices.
 * @param {BufferGeometry} geometry
 * @param {number} size
 * @param {Pause} pause
 */
async function motionOf({ attributes, morphAttributes, morphTargetsRelative }, size, pause) {
  const { position, skinIndex, skinWeight } = attributes;
  const targets = morphAttributes.position ?? [];
  if (!targets.length && !(skinIndex && skinWeight)) return undefined;
  const motion = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const [point, sum, step] = [new Vector3(), new Vector3(), new Vector3()];
  await inSlices(position.count, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++) {
      point.fromBufferAttribute(position, vertex);
      sum.set(0, 0, 0);
      for (let k = 0; skinIndex && skinWeight && k < 4; k++) {
        directionOf(skinIndex.getComponent(vertex, k), step).cross(point);
        sum.addScaledVector(step, skinWeight.getComponent(vertex, k) / 2);
      }
      targets.forEach((target, k) => {
        step.fromBufferAttribute(target, vertex);
        // Unequal weights, so that opposite targets do not cancel.
        sum.addScaledVector(
          morphTargetsRelative ? step : step.sub(point),
          1 - directionOf(k).y ** 2 / 2,
        );
      });
      sum.divideScalar(size || 1).toArray(motion.array, 3 * vertex);
    }
  });
  return motion;
}

/** @type {(attributes: any[], count: number, pause: Pause) => Promise<Float32Array>} */
async function interleave(attributes, count, pause) {
  const sizes = attributes.map(({ itemSize }) => itemSize);
  const floats = new Float32Array(count * sizes.reduce((a, b) => a + b, 0));
  let at = 0;
  await inSlices(count, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++)
      for (let a = 0; a < sizes.length; a++)
        for (let k = 0; k < sizes[a]; k++) floats[at++] = attributes[a].getComponent(vertex, k);
  });
  return floats;
}

/**
 * @param {string} name
 * @param {any} attribute
 * @returns {number[]} for each of its components
 */
function weightsOf(name, attribute) {
  const known = Reflect.get(WEIGHTS, /^uv\d$/.test(name) ? 'uv' : name);
  return Array.from({ length: attribute.itemSize }, (_, k) => {
    let [least, most] = [Infinity, -Infinity];
    for (let vertex = 0; !known && vertex < attribute.count; vertex++) {
      least = Math.min(least, attribute.getComponent(vertex, k));
      most = Math.max(most, attribute.getComponent(vertex, k));
    }
    return known ?? (most > least ? WEIGHTS.own / (most - least) : 0);
  });
}

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** @type {(hash: number, value: number) => number} */
function mixed(hash, value) {
  float[0] = value + 0;
  return Math.imul(hash ^ (hash >>> 15) ^ bits[0] ^ (bits[0] >>> 16), 0x9e3779b1);
}

/**
 * Gives each vertex the first one that is like it, found in a hash table.
 * @param {number} count
 * @param {Pause} pause
 * @param {(vertex: number) => number} hashOf
 * @param {(vertex: number, other: number) => boolean} areAlike
 */
async function firstsAlike(count, pause, hashOf, areAlike) {
  const [firsts, table] = [new Uint32Array(count), new Int32Array(2 * count + 1).fill(-1)];
  await inSlices(count, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++) {
      let slot = (hashOf(vertex) >>> 0) % table.length;
      while (table[slot] >= 0 && !areAlike(vertex, table[slot])) slot = (slot + 1) % table.length;
      if (table[slot] < 0) table[slot] = vertex;
      firsts[vertex] = table[slot];
    }
  });
  return firsts;
}

/**
 * Gives each vertex the first one in the same place, and moves it exactly there. The two sides of a seam in
 * three.js's spheres and capsules differ by rounding, and would otherwise be kept as open borders.
 * @param {Float32Array} positions
 * @param {number} size
 * @param {Pause} pause
 */
async function closeSeams(positions, size, pause) {
  /** @type {(vertex: number, axis: number) => number} */
  const cellOf = (vertex, axis) =>
    Math.round(positions[3 * vertex + axis] / (SAME_PLACE * size || 1));
  const places = await firstsAlike(
    positions.length / 3,
    pause,
    (vertex) => mixed(mixed(mixed(0, cellOf(vertex, 0)), cellOf(vertex, 1)), cellOf(vertex, 2)),
    (one, other) => [0, 1, 2].every((axis) => cellOf(one, axis) === cellOf(other, axis)),
  );
  await inSlices(positions.length, pause, (start, end) => {
    for (let k = start; k < end; k++)
      positions[k] = positions[3 * places[Math.floor(k / 3)] + (k % 3)];
  });
  return places;
}

/**
 * Gives each vertex the first one that is equal in every way.
 * @param {BufferGeometry} geometry
 * @param {Uint32Array} places
 * @param {Pause} pause
 */
function weld({ attributes: { position, ...others }, morphAttributes }, places, pause) {
  const all = [...Object.values(others), ...Object.values(morphAttributes).flat()].filter(
    (attribute) => !isInstanced(attribute),
  );
  const hashOf = (/** @type {number} */ vertex) => {
    let hash = places[vertex];
    for (const each of all)
      for (let k = 0; k < each.itemSize; k++) hash = mixed(hash, each.getComponent(vertex, k));
    return hash;
  };
  return firstsAlike(
    position.count,
    pause,
    hashOf,
    (one, other) =>
      places[one] === places[other] && all.every((each) => areEqualIn(each, one, other)),
  );
}

/**
 * Flags each vertex that differs from the first one in its place.
 * @param {any[]} attributes
 * @param {Uint32Array} places
 * @param {Pause} pause
 */
async function seamsIn(attributes, places, pause) {
  const flags = new Uint8Array(places.length);
  await inSlices(places.length, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++) {
      const first = places[vertex];
      if (first !== vertex && !attributes.every((each) => areEqualIn(each, vertex, first)))
        flags[vertex] = PROTECTED;
    }
  });
  return flags;
}

/** @typedef {Awaited<ReturnType<typeof readVertices>>} Vertices */

/**
 * @param {BufferGeometry} geometry
 * @param {string[]} shown the names of the attributes that must be kept
 * @param {Pause} pause
 */
export async function readVertices(geometry, shown, pause) {
  const { attributes } = geometry;
  const { count } = attributes.position;
  const positions = await interleave([attributes.position], count, pause);
  const size = MeshoptSimplifier.getScale(positions, 3);
  const places = await closeSeams(positions, size, pause);
  const motion = await motionOf(geometry, size, pause);
  /** @type {[string, any][]} */
  const counted = shown.map((name) => [name, attributes[name]]);
  if (motion) counted.push(['motion', motion]);
  const weights = counted.flatMap((each) => weightsOf(...each));
  const seamsBeyond = (/** @type {string[]} */ names) =>
    seamsIn(
      shown.filter((name) => !names.includes(name)).map((name) => attributes[name]),
      places,
      pause,
    );
  return {
    positions,
    /** For each vertex, the first one in the same place. */
    places,
    /** For each vertex, the first one that is equal in every way. Simplifying stops at duplicates. */
    welded: await weld(geometry, places, pause),
    attributes: await interleave(
      counted.map(([, attribute]) => attribute),
      count,
      pause,
    ),
    weights,
    canBeWeighed: weights.length <= MOST_WEIGHTS,
    // A crease or a change of colour may be smoothed over, but values between two charts mean nothing.
    seams: await seamsBeyond(['normal', 'color']),
    /** Those that matter even from afar, such as a light map's. */
    seamsApartFromUv: await seamsBeyond(['normal', 'color', 'uv']),
  };
}

/**
 * Numbers the vertices that some triangles use from 0, in the order of their first use.
 * @param {Uint32Array} source indices
 * @param {Int32Array} numbers -1 for each vertex, before and after
 * @param {Pause} pause
 */
export async function compact(source, numbers, pause) {
  const [indices, used] = [0, 1].map(() => new Uint32Array(source.length));
  let count = 0;
  await inSlices(source.length, pause, (start, end) => {
    for (let k = start; k < end; k++) {
      if (numbers[source[k]] < 0) used[(numbers[source[k]] = count++)] = source[k];
      indices[k] = numbers[source[k]];
    }
  });
  for (let k = 0; k < count; k++) numbers[used[k]] = -1;
  return { indices, vertices: used.slice(0, count) };
}

/** @type {(floats: Float32Array, size: number, vertices: Uint32Array, pause: Pause) => Promise<Float32Array>} */
export const gatherFloats = async (floats, size, vertices, pause) =>
  /** @type {Float32Array} */ (
    (await gather({ array: floats, itemSize: size }, vertices, pause)).array
  );
