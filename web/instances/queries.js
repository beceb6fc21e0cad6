/** Checks the arguments of a buffer's queries, calls the core, and copies out what it finds. */
import {
  checkArray,
  checkChoice,
  checkDistance,
  checkFloat,
  checkLayers,
  checkRay,
  checkRecord,
  checkUint32,
  checkVector,
  copyChecked,
  wrongValue,
} from '../base/check.js';
import { checkStatus, core, exchange, heap, passDoubles, withCopy, wordAt } from '../core/core.js';
import { ALL_LAYERS, IB_HIT, IB_INDICES, IB_RAY } from '../generated/boundary.js';
import { checkMeshes, withQueryMeshes } from './mesh-bounds.js';

/** @import { Store } from '../core/store.js' */
/** @import { MeshBounds, Meshes } from './mesh-bounds.js' */

/** @typedef {{maxDistance?: number, layerMask?: number}} RayOptions */
/** @typedef {{index: number, distance: number}} Hit */

/**
 * @typedef {object} QueryOptions
 * @property {MeshBounds} [meshBounds] makes an instance its sphere, and not just its position
 * @property {'sphere' | 'box'} [shape] with `'box'`, an instance is its oriented mesh box instead
 * @property {number} [layerMask]
 */

/** @typedef {{ray: number[], meshes: Meshes, maxDistance: number, layerMask: number}} RayQuery */
/** @typedef {{meshes?: Meshes, shape: number, layerMask: number}} RegionQuery `shape` is an `ib_shape` */

const QUERY_KEYS = ['meshBounds', 'shape', 'layerMask'];
export const FRUSTUM_KEYS = [...QUERY_KEYS, 'polygon'];
const SHAPES = ['sphere', 'box'];
const RAY_KEYS = ['maxDistance', 'layerMask'];
const NEAREST_KEYS = [...RAY_KEYS, 'count'];

/** Where in the exchange a query leaves its result: past a matrix, which is the largest argument. */
const RESULT = 16 * 8;

/**
 * @param {string} method
 * @param {QueryOptions} options
 * @returns {RegionQuery}
 */
export function checkRegionQuery(method, options, keys = QUERY_KEYS) {
  const {
    meshBounds,
    shape = 'sphere',
    layerMask = ALL_LAYERS,
  } = checkRecord(method, 'options', options, keys);
  if (shape === 'box' && meshBounds === undefined)
    throw new RangeError(`${method}: shape 'box' needs meshBounds`);
  return {
    shape: checkChoice(method, 'shape', shape, SHAPES),
    meshes: meshBounds === undefined ? undefined : checkMeshes(method, meshBounds),
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
}

/**
 * @param {string} method
 * @param {unknown} polygon
 */
export function checkPolygon(method, polygon) {
  if (polygon === undefined) return new Float64Array(0);
  const numbers = checkArray(method, 'polygon', polygon);
  const { length } = numbers;
  if (length < 6 || length % 2)
    throw wrongValue(
      method,
      'polygon.length',
      'twice the corners, of which there are 3 or more',
      length,
    );
  return copyChecked(method, 'polygon', numbers, new Float64Array(length), checkFloat);
}

/** @type {(method: string, origin: unknown, direction: unknown, meshBounds: unknown, options: RayOptions) => RayQuery} */
export function checkRayQuery(method, origin, direction, meshBounds, options) {
  const { maxDistance = Infinity, layerMask = ALL_LAYERS } = checkRecord(
    method,
    'options',
    options,
    RAY_KEYS,
  );
  return {
    ray: checkRay(method, origin, direction),
    meshes: checkMeshes(method, meshBounds),
    maxDistance: checkDistance(method, 'maxDistance', maxDistance),
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
}

/**
 * Reads the `ib_indices` or `ib_hits` that a query has left, and releases them.
 * @template T
 * @param {(items: number, count: number) => T} read
 */
function takeResult(read) {
  const items = wordAt(exchange + RESULT + IB_INDICES.items);
  try {
    return read(items, wordAt(exchange + RESULT + IB_INDICES.count));
  } finally {
    core.ib_release(items);
  }
}

/** @type {(items: number, count: number, step?: number) => Uint32Array} */
function readIndices(items, count, step = 1) {
  const indices = new Uint32Array(count);
  const { u32 } = heap;
  for (let i = 0, at = items >>> 2; i < count; i++, at += step) indices[i] = u32[at];
  return indices;
}

/** @type {(items: number, count: number) => Uint32Array} */
const readHitIndices = (items, count) => readIndices(items + IB_HIT.index, count, IB_HIT.bytes / 4);

/** @type {(address: number) => Hit} */
const readHit = (address) => ({
  index: wordAt(address + IB_HIT.index),
  distance: heap.f64[(address + IB_HIT.distance) / 8],
});

/** @type {(items: number, count: number) => Hit[]} */
function readHits(items, count) {
  const hits = [];
  for (let k = 0; k < count; k++) hits.push(readHit(items + k * IB_HIT.bytes));
  return hits;
}

/**
 * @param {string} method
 * @param {Store} store
 * @param {Meshes | undefined} meshes
 * @param {(buffer: number, meshes: number, out: number) => number} query
 */
function findIndices(method, store, meshes, query) {
  const buffer = store.open(method);
  const run = (/** @type {number} */ boxes) => query(buffer, boxes, exchange + RESULT);
  checkStatus(method, meshes ? withQueryMeshes(method, store, meshes, run) : run(0));
  return takeResult(readIndices);
}

/** @type {(method: string, store: Store, box: number[], query: RegionQuery) => Uint32Array} */
export const findInBox = (method, store, box, { meshes, shape, layerMask }) =>
  findIndices(method, store, meshes, (buffer, boxes, out) =>
    core.ib_query_box_as(buffer, passDoubles(box), boxes, shape, layerMask, out),
  );

/** @type {(method: string, store: Store, center: number[], radius: number, query: RegionQuery) => Uint32Array} */
export const findInSphere = (method, store, center, radius, { meshes, shape, layerMask }) =>
  findIndices(method, store, meshes, (buffer, boxes, out) =>
    core.ib_query_sphere_as(buffer, passDoubles(center), radius, boxes, shape, layerMask, out),
  );

/** @type {(method: string, store: Store, matrix: number[], polygon: Float64Array, query: RegionQuery) => Uint32Array} */
export const findInFrustum = (method, store, matrix, polygon, { meshes, shape, layerMask }) =>
  findIndices(method, store, meshes, (buffer, boxes, out) =>
    withCopy(method, polygon, (corners) =>
      // prettier-ignore
      core.ib_query_frustum_as(buffer, passDoubles(matrix), corners, polygon.length / 2, boxes, shape, layerMask, out),
    ),
  );

/** @type {(method: string, store: Store, point: unknown, options: RayOptions & {count?: number}) => Uint32Array} */
export function findNearest(method, store, point, options) {
  const place = checkVector(method, 'point', point, 3);
  const {
    count = 1,
    maxDistance = Infinity,
    layerMask = ALL_LAYERS,
  } = checkRecord(method, 'options', options, NEAREST_KEYS);
  checkUint32(method, 'count', count);
  checkLayers(method, 'layerMask', layerMask);
  checkDistance(method, 'maxDistance', maxDistance);
  const [buffer, out] = [store.open(method), exchange + RESULT];
  checkStatus(
    method,
    core.ib_nearest(buffer, passDoubles(place), count, maxDistance, layerMask, out),
  );
  return takeResult(readHitIndices);
}

/**
 * Returns whether the core found anything.
 * @param {string} method
 * @param {Store} store
 * @param {RayQuery} query
 * @param {typeof core.ib_raycast} cast
 */
function castRay(method, store, { ray, meshes, maxDistance, layerMask }, cast) {
  const buffer = store.open(method);
  heap.f64[(passDoubles(ray) + IB_RAY.max_distance) / 8] = maxDistance;
  const status = withQueryMeshes(method, store, meshes, (boxes) =>
    cast(buffer, exchange, boxes, layerMask, exchange + RESULT),
  );
  return checkStatus(method, status);
}

/** @type {(method: string, store: Store, query: RayQuery) => Hit | null} */
export const findFirstOnRay = (method, store, query) =>
  castRay(method, store, query, core.ib_raycast) ? readHit(exchange + RESULT) : null;

/** @type {(method: string, store: Store, query: RayQuery) => Hit[]} nearest first */
export function findAllOnRay(method, store, query) {
  castRay(method, store, query, core.ib_raycast_all);
  return takeResult(readHits);
}
