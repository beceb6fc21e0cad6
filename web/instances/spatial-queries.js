/** Questions about where a buffer's instances are. */
import {
  checkArray,
  checkBox,
  checkChoice,
  checkDistance,
  checkFloat,
  checkLayers,
  checkNumber,
  checkRay,
  checkRecord,
  checkUint32,
  checkVector,
  copyChecked,
  wrongValue,
} from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles, withCopy } from '../core/core.js';
import { internalsOf, StoreSource } from '../core/source.js';
import {
  ALL_LAYERS,
  EVERY_INSTANCE,
  FRUSTUM_QUERY,
  INSTANCE_HIT,
  NEAREST_QUERY,
  PICK_MISSED,
  PICK_QUERY,
  REGION_QUERY,
  VECTOR,
} from '../generated/boundary.js';
import { BoundsTracker } from './bounds-tracker.js';
import { checkMeshes, freeing, lendMeshes } from './mesh-bounds.js';

/** @import { Box, Matrix, Vector } from '../core/check.js' */
/** @import { Store } from '../core/store.js' */
/** @import { MeshBounds, Meshes } from './mesh-bounds.js' */

/** @typedef {{maxDistance?: number, layerMask?: number}} RayOptions */
/** @typedef {{index: number, distance: number}} Hit */
/** @typedef {{ray: number[], meshes: Meshes, maxDistance: number, layerMask: number}} PickQuery */

/**
 * @typedef {object} QueryOptions
 * @property {MeshBounds} [meshBounds] makes an instance its sphere, and not just its position
 * @property {'sphere' | 'box'} [shape] with `'box'`, an instance is its oriented mesh box instead
 * @property {number} [layerMask]
 */

const QUERY_KEYS = ['meshBounds', 'shape', 'layerMask'];
const SHAPES = ['sphere', 'box'];
const FRUSTUM_KEYS = [...QUERY_KEYS, 'polygon'];
const RAY_KEYS = ['maxDistance', 'layerMask'];
const NEAREST_KEYS = [...RAY_KEYS, 'count'];
const NO_OPTIONS = Object.freeze({});
const POINT = { numbers: [0, 0, 0, 0, 0, 0], byKind: false };

/** Where in the exchange a query leaves its `vector`: past the largest of their arguments. */
const RESULT = FRUSTUM_QUERY.bytes;

/**
 * @param {string} method
 * @param {QueryOptions} options
 * @param {string[]} keys
 */
function checkQueryOptions(method, options, keys) {
  const {
    meshBounds,
    shape = 'sphere',
    layerMask = ALL_LAYERS,
  } = checkRecord(method, 'options', options, keys);
  const asBoxes = shape === 'sphere' ? 0 : checkChoice(method, 'shape', shape, SHAPES);
  if (asBoxes && meshBounds === undefined)
    throw new RangeError(`${method}: shape 'box' needs meshBounds`);
  return {
    asBoxes,
    meshes: meshBounds === undefined ? POINT : checkMeshes(method, meshBounds),
    layerMask: checkLayers(method, 'layerMask', layerMask),
  };
}

/**
 * @param {string} method
 * @param {unknown} polygon
 */
function checkPolygon(method, polygon) {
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

/** @type {(method: string, origin: unknown, direction: unknown, meshBounds: unknown, options: RayOptions) => PickQuery} */
function checkPickQuery(method, origin, direction, meshBounds, options) {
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
 * Returns the table to free afterwards.
 * @param {string} method
 * @param {Store} store
 * @param {PickQuery} query
 */
function passPickQuery(method, store, { ray, meshes, maxDistance }) {
  passDoubles(ray, PICK_QUERY.ray);
  heap.f64[(exchange + PICK_QUERY.distance) / 8] = maxDistance;
  return lendMeshes(method, store, meshes, PICK_QUERY.meshes);
}

/**
 * Reads the vector that a query has left, and frees it.
 * @template T
 * @param {string} method
 * @param {number} succeeded
 * @param {(items: number, count: number) => T} read
 */
function takeResult(method, succeeded, read) {
  allocated(method, succeeded);
  const items = heap.u32[(exchange + RESULT + VECTOR.items) / 4];
  try {
    return read(items, heap.u32[(exchange + RESULT + VECTOR.count) / 4]);
  } finally {
    core.ib_heap_free(items);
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
const readHitIndices = (items, count) =>
  readIndices(items + INSTANCE_HIT.index, count, INSTANCE_HIT.bytes / 4);

/** @type {(items: number, count: number) => Hit[]} */
function readHits(items, count) {
  const hits = [];
  for (let at = items; hits.length < count; at += INSTANCE_HIT.bytes) {
    hits.push({
      index: heap.u32[(at + INSTANCE_HIT.index) / 4],
      distance: heap.f64[(at + INSTANCE_HIT.distance) / 8],
    });
  }
  return hits.sort((a, b) => a.distance - b.distance || a.index - b.index);
}

/**
 * Every instance whose box a ray meets, nearest first.
 * @param {string} method
 * @param {Store} store
 * @param {PickQuery} query checked already
 */
export function pickAll(method, store, query) {
  const buffer = store.open(method);
  const done = freeing(
    passPickQuery(method, store, query),
    core.ib_pick_all(buffer, exchange, query.layerMask, exchange + RESULT),
  );
  return takeResult(method, done, readHits);
}

/**
 * The part of InstanceBuffer that asks where its instances are.
 * @template {string} [TColumn=string]
 * @extends {StoreSource<TColumn>}
 */
export class SpatialQueries extends StoreSource {
  #store = internalsOf(this).store;
  #bounds = new BoundsTracker();

  /**
   * The smallest box around the mesh box of every instance, or with `layerMask` of those that it
   * sees. Null if there is none.
   * @param {MeshBounds} meshBounds
   * @param {{layerMask?: number}} [options]
   * @returns {{min: number[], max: number[]} | null}
   */
  bounds(meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.bounds';
    const meshes = checkMeshes(method, meshBounds);
    const { layerMask: given } = checkRecord(method, 'options', options, ['layerMask']);
    const layerMask =
      given === undefined ? EVERY_INSTANCE : checkLayers(method, 'layerMask', given);
    const box = this.#bounds.measure(method, this.#store.checked(method), meshes, layerMask);
    return box && { min: box.slice(0, 3), max: box.slice(3) };
  }

  /**
   * The nearest oriented mesh box that the ray meets. The distance is in world units.
   * @param {Vector} origin
   * @param {Vector} direction
   * @param {MeshBounds} meshBounds
   * @param {RayOptions} [options]
   * @returns {Hit | null}
   */
  raycast(origin, direction, meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.raycast';
    const query = checkPickQuery(method, origin, direction, meshBounds, options);
    const buffer = this.#store.open(method);
    const index = freeing(
      passPickQuery(method, this.#store, query),
      core.ib_pick(buffer, exchange, query.layerMask),
    );
    if (index === PICK_MISSED) return null;
    return { index, distance: heap.f64[(exchange + PICK_QUERY.distance) / 8] };
  }

  /**
   * Every such hit: nearest first, and ties by index.
   * @param {Vector} origin
   * @param {Vector} direction
   * @param {MeshBounds} meshBounds
   * @param {RayOptions} [options]
   */
  raycastAll(origin, direction, meshBounds, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.raycastAll';
    return pickAll(
      method,
      this.#store,
      checkPickQuery(method, origin, direction, meshBounds, options),
    );
  }

  /**
   * The ascending indices of what touches a closed box, whose sides may be infinite.
   * @param {Box} box
   * @param {QueryOptions} [options]
   */
  queryBox(box, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.queryBox';
    return this.#queryRegion(method, checkBox(method, 'box', box, checkNumber), 0, options);
  }

  /**
   * The ascending indices of what touches a closed sphere.
   * @param {Vector} center
   * @param {number} radius
   * @param {QueryOptions} [options]
   */
  querySphere(center, radius, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.querySphere';
    const [x, y, z] = checkVector(method, 'center', center, 3);
    return this.#queryRegion(
      method,
      [x, y, z, x, y, z],
      checkDistance(method, 'radius', radius),
      options,
    );
  }

  /**
   * @param {string} method
   * @param {number[]} box
   * @param {number} radius
   * @param {QueryOptions} options
   */
  #queryRegion(method, box, radius, options) {
    const { meshes, asBoxes, layerMask } = checkQueryOptions(method, options, QUERY_KEYS);
    heap.u8[exchange + REGION_QUERY.as_boxes] = asBoxes;
    passDoubles(box, REGION_QUERY.box);
    heap.f64[(exchange + REGION_QUERY.radius) / 8] = radius;
    const buffer = this.#store.open(method);
    const done = freeing(
      lendMeshes(method, this.#store, meshes, REGION_QUERY.meshes),
      core.ib_find_in_region(buffer, exchange, layerMask, exchange + RESULT),
    );
    return takeResult(method, done, readIndices);
  }

  /**
   * The ascending indices of what a view sees. With `polygon`, which is x and y for each corner in
   * normalised device coordinates, only the spheres whose centres appear inside it, or the boxes
   * that touch it.
   * @param {Matrix} viewProjection
   * @param {QueryOptions & {polygon?: ArrayLike<number>}} [options]
   */
  queryFrustum(viewProjection, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.queryFrustum';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    const { meshes, asBoxes, layerMask } = checkQueryOptions(method, options, FRUSTUM_KEYS);
    const polygon = checkPolygon(method, options.polygon);
    const buffer = this.#store.open(method);
    passDoubles(matrix, FRUSTUM_QUERY.view_projection);
    heap.u8[exchange + FRUSTUM_QUERY.as_boxes] = asBoxes;
    const done = withCopy(method, polygon, (corners) =>
      freeing(
        lendMeshes(method, this.#store, meshes, FRUSTUM_QUERY.meshes),
        core.ib_find_in_frustum(
          buffer,
          exchange,
          corners,
          polygon.length / 2,
          layerMask,
          exchange + RESULT,
        ),
      ),
    );
    return takeResult(method, done, readIndices);
  }

  /**
   * The indices of the instances whose positions are nearest: nearest first, and ties by index.
   * @param {Vector} point
   * @param {RayOptions & {count?: number}} [options]
   */
  nearest(point, options = NO_OPTIONS) {
    const method = 'InstanceBuffer.nearest';
    const place = checkVector(method, 'point', point, 3);
    const {
      count = 1,
      maxDistance = Infinity,
      layerMask = ALL_LAYERS,
    } = checkRecord(method, 'options', options, NEAREST_KEYS);
    checkUint32(method, 'count', count);
    checkLayers(method, 'layerMask', layerMask);
    passDoubles(place, NEAREST_QUERY.point);
    passDoubles([checkDistance(method, 'maxDistance', maxDistance)], NEAREST_QUERY.max_distance);
    const done = core.ib_find_nearest(
      this.#store.open(method),
      exchange,
      count,
      layerMask,
      exchange + RESULT,
    );
    return takeResult(method, done, readHitIndices);
  }
}
