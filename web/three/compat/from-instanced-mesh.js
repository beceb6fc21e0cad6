/** Makes a buffer of an InstancedMesh. */
import { wrongType } from '../../base/check.js';
import { isFreeName } from '../../for-adapters.js';
import { InstanceBuffer } from '../../index.js';
import {
  holdsIntegers,
  holdsSignedIntegers,
  isInstanced,
  readInstanced,
} from '../drawing/attribute-table.js';
import { customFieldsOf } from '../drawing/custom-fields.js';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { isFiniteMatrix, tidyMatrix } from './tidy-matrix.js';

/** @import { BufferGeometry, InstancedMesh } from 'three' */

/** What a record with a rotation has room for. */
const MOST_CUSTOM_WORDS = 49;

/**
 * The instanced attributes that a buffer can hold. The rest stay on the geometry, and work there.
 * @param {BufferGeometry} geometry
 */
function movableAttributes(geometry) {
  let words = 0;
  return Object.entries(/** @type {Record<string, any>} */ (geometry.attributes)).filter(
    ([name, each]) =>
      isInstanced(each) &&
      isFreeName(name) &&
      each.itemSize <= 4 &&
      !holdsSignedIntegers(each) &&
      (words += each.itemSize) <= MOST_CUSTOM_WORDS,
  );
}

/**
 * A geometry without the attributes that have moved. Code that asks for one by name still finds it,
 * and may replace it here or in the original.
 * @param {BufferGeometry} geometry
 * @param {[string, any][]} moved
 */
function withoutAttributes(geometry, moved) {
  const kept = Object.entries(geometry.attributes).filter(
    ([name]) => !moved.some(([each]) => each === name),
  );
  const copy = withAttributes(geometry, kept);
  for (const [name] of moved) {
    /** @type {unknown} */
    let replacement;
    Object.defineProperty(copy.attributes, name, {
      get: () => replacement ?? geometry.attributes[name],
      set(attribute) {
        replacement = attribute;
      },
      configurable: true,
    });
  }
  // three-mesh-bvh keeps its tree there.
  if ('boundsTree' in geometry) Reflect.set(copy, 'boundsTree', geometry.boundsTree);
  const hasAttribute = (/** @type {string} */ name) => Object.keys(copy.attributes).includes(name);
  return Object.defineProperty(copy, 'hasAttribute', { value: hasAttribute });
}

/**
 * @param {string} method
 * @param {InstancedMesh} source
 * @param {boolean} [movesAttributes] whether the buffer takes the geometry's instanced attributes
 */
export function bufferFrom(method, source, movesAttributes = true) {
  if (!source?.isInstancedMesh) throw wrongType(method, 'source', 'an InstancedMesh', source);
  const { geometry, instanceMatrix, instanceColor } = source;
  const count = Math.min(source.count, instanceMatrix.count);
  const matrix = instanceMatrix.array.slice(0, 16 * count);
  for (let at = 0; at < matrix.length; at += 16) {
    if (!isFiniteMatrix(matrix, at)) matrix.fill(0, at, at + 16);
    tidyMatrix(matrix, at);
  }
  /** @type {Record<string, Float32Array | Uint32Array | typeof matrix>} */
  const columns = { matrix };
  if (instanceColor) {
    const rgba = readInstanced(instanceColor, count, new Float32Array(4 * count).fill(1), 0, 4);
    columns.color = rgba.map((value, k) => (k % 4 < 3 ? value : 1));
  }
  const moved = movesAttributes ? movableAttributes(geometry) : [];
  /** @type {Record<string, {size: number, type: 'uint32' | 'float32'}>} */
  const attributes = {};
  for (const [name, each] of moved) {
    const Type = holdsIntegers(each) ? Uint32Array : Float32Array;
    attributes[name] = { size: each.itemSize, type: Type === Uint32Array ? 'uint32' : 'float32' };
    columns[name] = readInstanced(each, count, new Type(count * each.itemSize));
  }

  const instances = new InstanceBuffer({ capacity: count, rotation: true, attributes });
  try {
    instances.addColumns(columns);
  } catch (error) {
    instances.dispose();
    throw new RangeError(/** @type {Error} */ (error).message.replace(/^[\w.]+/, method), {
      cause: error,
    });
  }
  return {
    instances,
    moved,
    geometry: moved.length ? withoutAttributes(geometry, moved) : geometry,
  };
}

/**
 * Gives a buffer with rotations another's instances, in place of its own.
 * @param {string} method
 * @param {InstanceBuffer} target
 * @param {InstanceBuffer} source
 */
export function copyInstances(method, target, source) {
  const [ours, theirs] = [target, source].map((each) => JSON.stringify(each.drawInfo().attributes));
  if (ours === theirs) return target.restore(source.serialize());
  const fields = customFieldsOf(source);
  const lacking = fields.find((field) =>
    customFieldsOf(target).every(
      ({ name, size, type }) => name !== field.name || size !== field.size || type !== field.type,
    ),
  );
  if (lacking)
    throw new RangeError(
      `${method}: this mesh’s buffer lacks the attribute "${lacking.name}"; use clone()`,
    );
  const names = ['matrix', 'color', 'layers', 'kind', ...fields.map(({ name }) => name)];
  const columns = Object.fromEntries(names.map((name) => [name, source.getColumn(name)]));
  target.clear();
  target.addColumns(columns);
}
