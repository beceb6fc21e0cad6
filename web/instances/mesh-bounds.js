/** The `meshBounds` argument: one box for every instance, or a box for each kind. */
import { checkBox, wrongValue } from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles } from '../core/core.js';
import { Lifetime } from '../core/lifetime.js';
import { remember } from '../core/remember.js';
import { LAST_KIND, MESH_BOUNDS, MESH_SET, MESH_SHAPE } from '../generated/boundary.js';

/** @import { Box } from '../core/check.js' */
/** @import { Store } from '../core/store.js' */

/** @typedef {Box | ReadonlyArray<Box | null | undefined>} MeshBounds */
/**
 * @typedef {object} Meshes
 * @property {number[]} numbers six for each box, and NaN for none; never changed
 * @property {boolean} byKind
 * @property {boolean} [queried] whether a query has had this very object, and so more are likely to
 */

const NO_BOX = [NaN, NaN, NaN, NaN, NaN, NaN];
/** The tables that a buffer keeps: enough for rays, selection and bounds each to have their own boxes. */
const MOST_TABLES = 4;

/** @type {WeakMap<object, Meshes>} */
const frozenMeshes = new WeakMap();
/** @type {WeakMap<Store, Map<Meshes, number>>} */
const keptTables = new WeakMap();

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
  /** @type {Meshes} */
  const meshes = { numbers: [], byKind: true };
  for (const [kind, box] of bounds.entries())
    meshes.numbers.push(...(box == null ? NO_BOX : checkBox(method, `meshBounds[${kind}]`, box)));
  if (holdsForGood(bounds, [...bounds.keys()]) && bounds.every(isFrozenBox))
    frozenMeshes.set(bounds, meshes);
  return meshes;
}

/**
 * A `meshBounds` argument that stands for meshes which have been checked already.
 * @param {Meshes} meshes
 * @returns {MeshBounds}
 */
export function asMeshBounds(meshes) {
  /** @type {Box[]} */
  const token = [];
  frozenMeshes.set(token, meshes);
  return token;
}

/** @type {(a: Meshes, b: Meshes) => boolean} */
export const sameMeshes = (a, b) =>
  a === b ||
  (a.byKind === b.byKind &&
    a.numbers.length === b.numbers.length &&
    a.numbers.every((number, k) => Object.is(number, b.numbers[k])));

/**
 * A block of the heap with a shape for each kind, or 0 if one box serves all.
 * @param {string} method
 * @param {Meshes} meshes
 */
export function makeTable(method, { numbers, byKind }) {
  if (!byKind) return 0;
  const kinds = numbers.length / 6;
  const bytes = (kinds + 1) * MESH_SHAPE.bytes + MESH_SET.bytes;
  const table = allocated(method, core.ib_exchange_block(bytes));
  numbers.forEach((number, k) => {
    heap.f64[(table + Math.floor(k / 6) * MESH_SHAPE.bytes + MESH_SHAPE.box) / 8 + (k % 6)] =
      number;
  });
  core.ib_meshes_complete(table, kinds);
  return table;
}

/**
 * Puts a `mesh_bounds` in the exchange.
 * @param {Meshes} meshes
 * @param {number} table
 * @param {number} offset
 */
export function passMeshes({ numbers }, table, offset) {
  if (!table) passDoubles(numbers, offset + MESH_BOUNDS.box);
  heap.u32[(exchange + offset + MESH_BOUNDS.by_kind) / 4] = table;
  heap.u32[(exchange + offset + MESH_BOUNDS.kind_count) / 4] = numbers.length / 6;
}

/** @param {Map<Meshes, number>} tables */
function freeTables(tables) {
  for (const table of tables.values()) core.ib_heap_free(table);
  tables.clear();
}

/** @param {Store} store */
function startKeeping(store) {
  /** @type {Map<Meshes, number>} */
  const tables = new Map();
  new Lifetime(store, 'InstanceBuffer', freeTables, tables).endWith(store.lifetime);
  return tables;
}

/**
 * Passes the meshes for one query of a buffer. Returns a table to give to `freeing` afterwards, or 0.
 * The buffer keeps the tables of meshes that come again.
 * @param {string} method
 * @param {Store} store
 * @param {Meshes} meshes
 * @param {number} offset
 */
export function lendMeshes(method, store, meshes, offset) {
  const tables = meshes.queried && remember(keptTables, store, startKeeping);
  if (tables && tables.size === MOST_TABLES && !tables.has(meshes)) freeTables(tables);
  const table = tables
    ? remember(tables, meshes, () => makeTable(method, meshes))
    : makeTable(method, meshes);
  if (table) meshes.queried = true;
  passMeshes(meshes, table, offset);
  return tables ? 0 : table;
}

/**
 * Passes on the result of a call that was lent a table, and frees the table.
 * @param {number} table
 * @param {number} result
 */
export function freeing(table, result) {
  if (table) core.ib_heap_free(table);
  return result;
}
