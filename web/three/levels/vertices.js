/** A geometry's vertices as meshoptimizer takes them, and a new geometry from those that it keeps. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { isInstanced } from '../drawing/attribute-table.js';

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
const [LOCKED, PROTECTED] = [1, 2];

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
 */
function motionOf({ attributes, morphAttributes, morphTargetsRelative }, size) {
  const { position, skinIndex, skinWeight } = attributes;
  const targets = morphAttributes.position ?? [];
  if (!targets.length && !(skinIndex && skinWeight)) return undefined;
  const motion = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const [point, sum, step] = [new Vector3(), new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < position.count; vertex++) {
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
  return motion;
}

/** @type {(attributes: any[], count: number) => Float32Array} */
function interleave(attributes, count) {
  const sizes = attributes.map(({ itemSize }) => itemSize);
  const floats = new Float32Array(count * sizes.reduce((a, b) => a + b, 0));
  for (let vertex = 0, at = 0; vertex < count; vertex++)
    for (let a = 0; a < sizes.length; a++)
      for (let k = 0; k < sizes[a]; k++) floats[at++] = attributes[a].getComponent(vertex, k);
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

/**
 * Gives each vertex the first one in the same place, and moves it exactly there. The two sides of a seam in
 * three.js's spheres and capsules differ by rounding, and would otherwise be kept as open borders.
 * @param {Float32Array} positions
 */
function closeSeams(positions) {
  const cell = SAME_PLACE * MeshoptSimplifier.getScale(positions, 3) || 1;
  const cells = positions.map((each) => Math.round(each / cell) + 0);
  const places = MeshoptSimplifier.generatePositionRemap(cells, 3);
  places.forEach((first, vertex) => positions.copyWithin(3 * vertex, 3 * first, 3 * first + 3));
  return places;
}

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/**
 * Gives each vertex the first one that is equal in every way, found in a hash table.
 * @param {BufferGeometry} geometry
 * @param {Uint32Array} places
 */
function weld({ attributes: { position, ...others }, morphAttributes }, places) {
  const all = [...Object.values(others), ...Object.values(morphAttributes).flat()].filter(
    isPerVertex,
  );
  const table = new Int32Array(2 * position.count + 1).fill(-1);
  return places.map((place, vertex) => {
    let hash = place;
    for (const each of all) {
      for (let k = 0; k < each.itemSize; k++) {
        float[0] = each.getComponent(vertex, k) + 0;
        hash = Math.imul(hash ^ (hash >>> 15) ^ bits[0], 0x9e3779b1);
      }
    }
    for (let slot = (hash >>> 0) % table.length; ; slot = (slot + 1) % table.length) {
      if (table[slot] < 0) return (table[slot] = vertex);
      const other = table[slot];
      if (places[other] === place && all.every((each) => areEqualIn(each, vertex, other)))
        return other;
    }
  });
}

export class Vertices {
  #uvSeams;
  #otherSeams;

  /**
   * @param {BufferGeometry} geometry
   * @param {string[]} shown the names of the attributes that must be kept
   */
  constructor(geometry, shown) {
    const { attributes } = geometry;
    const { count } = attributes.position;
    this.geometry = geometry;
    this.positions = interleave([attributes.position], count);
    /** For each vertex, the first one in the same place. */
    this.places = closeSeams(this.positions);
    const motion = motionOf(geometry, MeshoptSimplifier.getScale(this.positions, 3));
    /** @type {[string, any][]} */
    const counted = shown.map((name) => [name, attributes[name]]);
    if (motion) counted.push(['motion', motion]);
    this.attributes = interleave(
      counted.map(([, attribute]) => attribute),
      count,
    );
    this.weights = counted.flatMap((each) => weightsOf(...each));
    this.canBeWeighed = this.weights.length <= MOST_WEIGHTS;
    /** For each vertex, the first one that is equal in every way. Simplifying stops at duplicates. */
    this.welded = weld(geometry, this.places);
    // A crease or a change of colour may be smoothed over, but values between two charts mean nothing.
    const others = shown.filter((name) => !['normal', 'color', 'uv'].includes(name));
    this.#uvSeams = this.#seamsIn(shown.includes('uv') ? ['uv'] : []);
    this.#otherSeams = this.#seamsIn(others);
  }

  /** @param {string[]} names of attributes */
  #seamsIn(names) {
    const { attributes } = this.geometry;
    return Uint8Array.from(this.places, (first, vertex) =>
      first === vertex || names.every((name) => areEqualIn(attributes[name], vertex, first))
        ? 0
        : PROTECTED,
    );
  }

  /**
   * meshoptimizer's flags for each vertex.
   * @param {Iterable<number>} locked
   * @param {boolean} keepsUvSeams those of other attributes, such as a light map's, are always kept
   */
  flagsWith(locked, keepsUvSeams) {
    const flags = this.#otherSeams.map((flag, k) =>
      keepsUvSeams ? flag | this.#uvSeams[k] : flag,
    );
    for (const vertex of locked) flags[vertex] |= LOCKED;
    return flags;
  }

  /**
   * The welded indices of a range of the geometry.
   * @param {{start: number, count: number}} range
   */
  indicesOf({ start, count }) {
    const { index } = this.geometry;
    const indices = new Uint32Array(count - (count % 3));
    return indices.map((_, k) => this.welded[index ? index.getX(start + k) : start + k]);
  }

  /**
   * A geometry with only the vertices that some triangles use.
   * @param {{indices: Uint32Array, slot: number}[]} groups
   * @param {Float32Array} positions
   */
  toGeometry(groups, positions) {
    const source = this.geometry;
    const geometry = Object.assign(new BufferGeometry(), {
      name: source.name,
      morphTargetsRelative: source.morphTargetsRelative,
    });
    const indices = new Uint32Array(groups.reduce((sum, each) => sum + each.indices.length, 0));
    let start = 0;
    for (const { indices: own, slot } of groups) {
      geometry.addGroup(start, own.length, slot);
      indices.set(own, start);
      start += own.length;
    }
    const [remap, count] = start ? MeshoptSimplifier.compactMesh(indices) : [indices, 0];
    const kept = new Uint32Array(count);
    remap.forEach((to, from) => to < count && (kept[to] = from));
    geometry.index = new BufferAttribute(count < 65535 ? new Uint16Array(indices) : indices, 1);

    const own = positions === this.positions ? {} : { position: new BufferAttribute(positions, 3) };
    for (const [name, attribute] of Object.entries({ ...source.attributes, ...own }))
      geometry.setAttribute(name, isPerVertex(attribute) ? gather(attribute, kept) : attribute);
    for (const [name, targets] of Object.entries(source.morphAttributes))
      Reflect.set(
        geometry.morphAttributes,
        name,
        targets.map((each) => gather(each, kept)),
      );
    return geometry;
  }
}

/** @param {any} attribute */
const isPerVertex = (attribute) => !isInstanced(attribute);

/**
 * Copies the numbers as they are stored, so that every level can be in one pool with the first.
 * @param {any} attribute
 * @param {Uint32Array} vertices
 */
function gather(attribute, vertices) {
  const { array, itemSize, normalized, data, offset = 0, name } = attribute;
  const stride = data?.stride ?? itemSize;
  const values = new array.constructor(vertices.length * itemSize);
  for (let vertex = 0, at = 0; vertex < vertices.length; vertex++)
    for (let k = 0; k < itemSize; k++) values[at++] = array[vertices[vertex] * stride + offset + k];
  const Class = attribute.isFloat16BufferAttribute ? attribute.constructor : BufferAttribute;
  const gathered = Object.assign(new Class(values, itemSize, normalized), { name });
  gathered.gpuType = attribute.gpuType ?? gathered.gpuType;
  return gathered;
}
