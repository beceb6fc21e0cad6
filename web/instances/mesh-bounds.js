/** The `meshBounds` argument: one box for every instance, or a box for each kind. */
import { checkBox, wrongValue } from '../base/check.js';
import {
  checkStatus,
  core,
  exchange,
  heap,
  passDoubles,
  passIntegers,
  withBlock,
} from '../core/core.js';
import { Lifetime } from '../base/lifetime.js';
import { remember } from '../base/remember.js';
import { IB_MESHES, LAST_KIND } from '../generated/boundary.js';

/** @import { Box } from '../base/check.js' */
/** @import { Store } from '../core/store.js' */

/** @typedef {Box | ReadonlyArray<Box | null | undefined>} MeshBounds */
/**
 * @typedef {object} Meshes
 * @property {number[] | Float64Array} numbers six for each box, and NaN for none; never changed
 * @property {boolean} byKind
 * @property {boolean} [queried] whether a query has had this very object, and so more are likely to
 */

const NO_BOX = [NaN, NaN, NaN, NaN, NaN, NaN];
/** A buffer keeps this many prepared meshes: enough for rays, selection and bounds to have their own. */
const MOST_PREPARED = 4;
/** Where in the exchange an `ib_meshes` goes, with its one box after it. Other arguments go before it. */
const MESHES_AT = 512;

/** @type {WeakMap<object, Meshes>} */
const frozenMeshes = new WeakMap();
/** @type {WeakMap<Store, Map<Meshes, Uint32Array>>} the words of each prepared `ib_meshes` */
const preparedFor = new WeakMap();

/**
 * Whether an object is frozen, and has these as values of its own and not as getters.
 * @param {any} object
 * @param {PropertyKey[]} keys
 */
const holdsForGood = (object, keys) =>
  Object.isFrozen(object) &&
  keys.every(
    (key) => !(key in object) || Object.getOwnPropertyDescriptor(object, key)?.writable === false,
  );

/** @param {any} box a valid one, or none */
const isFrozenBox = (box) =>
  box == null ||
  (holdsForGood(box, ['min', 'max']) &&
    [box.min, box.max].every((corner) => holdsForGood(corner, [0, 1, 2, 'x', 'y', 'z'])));

/**
 * An array that is frozen through and through is checked once, and gives the same object every time.
 * @param {string} method
 * @param {unknown} bounds
 * @returns {Meshes}
 */
export function checkMeshes(method, bounds) {
  if (!Array.isArray(bounds) || 'min' in bounds) {
    return { numbers: checkBox(method, 'meshBounds', bounds), byKind: false };
  }
  const known = frozenMeshes.get(bounds);
  if (known) return known;
  if (bounds.length > LAST_KIND + 1) {
    throw wrongValue(method, 'meshBounds.length', `at most ${LAST_KIND + 1}`, bounds.length);
  }
  /** @type {Meshes & {numbers: number[]}} */
  const meshes = { numbers: [], byKind: true };
  for (const [kind, box] of bounds.entries())
    meshes.numbers.push(...(box == null ? NO_BOX : checkBox(method, `meshBounds[${kind}]`, box)));
  if (holdsForGood(bounds, [...bounds.keys()]) && bounds.every(isFrozenBox))
    frozenMeshes.set(bounds, meshes);
  return meshes;
}

/** @type {(a: Meshes, b: Meshes) => boolean} */
export const sameMeshes = (a, b) =>
  a === b ||
  (a.byKind === b.byKind &&
    a.numbers.length === b.numbers.length &&
    a.numbers.every((number, k) => Object.is(number, b.numbers[k])));

/** @type {(boxes: number, kindCount: number) => number} the address of an `ib_meshes` */
function passMeshes(boxes, kindCount) {
  heap.u32[(exchange + MESHES_AT + IB_MESHES.boxes) / 4] = boxes;
  heap.u32[(exchange + MESHES_AT + IB_MESHES.kind_count) / 4] = kindCount;
  return exchange + MESHES_AT;
}

/**
 * Lends `use` an `ib_meshes`, and returns the status that it gives.
 * @param {string} method
 * @param {Meshes} meshes
 * @param {(meshes: number) => number} use
 */
export function withMeshes(method, { numbers, byKind }, use) {
  if (!byKind) return use(passMeshes(passDoubles(numbers, MESHES_AT + IB_MESHES.bytes), 0));
  // To the core, no kinds means one box for all.
  const sides = numbers.length ? numbers : NO_BOX;
  return withBlock(method, 8 * sides.length, (boxes) => {
    heap.f64.set(sides, boxes / 8);
    return use(passMeshes(boxes, sides.length / 6));
  });
}

/** @param {Map<Meshes, Uint32Array>} prepared */
function releaseAll(prepared) {
  for (const words of prepared.values()) core.ib_meshes_release(passIntegers(words, MESHES_AT));
  prepared.clear();
}

/** @param {Store} store */
function startKeeping(store) {
  /** @type {Map<Meshes, Uint32Array>} */
  const prepared = new Map();
  new Lifetime('InstanceBuffer', releaseAll, prepared).endWith(store.lifetime);
  return prepared;
}

/**
 * As `withMeshes`, for a query of a buffer. Boxes for each kind that come a second time are prepared
 * and kept, so that later queries cost the same however many kinds there are.
 * @param {string} method
 * @param {Store} store
 * @param {Meshes} meshes
 * @param {(meshes: number) => number} use
 */
export function withQueryMeshes(method, store, meshes, use) {
  if (!meshes.queried) {
    if (meshes.byKind) meshes.queried = true;
    return withMeshes(method, meshes, use);
  }
  const prepared = remember(preparedFor, store, startKeeping);
  const words = remember(prepared, meshes, () => {
    if (prepared.size === MOST_PREPARED) releaseAll(prepared);
    const at = exchange + MESHES_AT;
    checkStatus(
      method,
      withMeshes(method, meshes, () => core.ib_meshes_prepare(at, at)),
    );
    return heap.u32.slice(at / 4, (at + IB_MESHES.bytes) / 4);
  });
  return use(passIntegers(words, MESHES_AT));
}
