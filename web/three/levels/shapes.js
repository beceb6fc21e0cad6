/** A simpler geometry is described by the vertices that it keeps of its source. */
import { BufferAttribute, BufferGeometry } from 'three';
import { isInstanced } from '../drawing/attribute-table.js';
import { attributeLike, strideOf } from '../drawing/copies.js';
import { inSlices } from './pauses.js';

/** @import { Pause } from './pauses.js' */

/**
 * @typedef {object} Shape
 * @property {Uint32Array} vertices of the source
 * @property {Uint32Array} indices into those
 * @property {[count: number, slot: number][]} groups of indices, each with the slot of its material
 * @property {Float32Array} [shifts] added to those vertices' positions, if some have moved
 */

/**
 * Copies the numbers as they are stored, so that every level can be in one pool with the first.
 * @param {any} attribute
 * @param {Uint32Array} vertices
 * @param {Pause} pause
 * @returns {Promise<BufferAttribute>}
 */
export async function gather(attribute, vertices, pause) {
  const { array, itemSize, offset = 0, name } = attribute;
  const gathered = Object.assign(attributeLike(attribute, vertices.length), { name });
  const [values, stride, fromStride] = [gathered.array, strideOf(gathered), strideOf(attribute)];
  await inSlices(vertices.length, pause, (start, end) => {
    for (let vertex = start; vertex < end; vertex++)
      for (let k = 0; k < itemSize; k++)
        values[vertex * stride + k] = array[vertices[vertex] * fromStride + offset + k];
  });
  return gathered;
}

/**
 * @param {Shape} shape
 * @param {BufferGeometry} source
 * @param {Pause} pause
 */
export async function geometryOf({ vertices, indices, groups, shifts }, source, pause) {
  const { name, morphTargetsRelative } = source;
  const geometry = Object.assign(new BufferGeometry(), { name, morphTargetsRelative });
  const narrow = vertices.length < 65535;
  geometry.index = new BufferAttribute(narrow ? new Uint16Array(indices) : indices, 1);
  let start = 0;
  for (const [count, slot] of groups) geometry.addGroup((start += count) - count, count, slot);
  for (const [name, each] of Object.entries(source.attributes))
    geometry.setAttribute(name, isInstanced(each) ? each : await gather(each, vertices, pause));
  if (shifts) {
    const [own, moved] = [geometry.attributes.position, shifts.slice()];
    await inSlices(moved.length, pause, (first, end) => {
      for (let k = first; k < end; k++) moved[k] += own.getComponent(Math.floor(k / 3), k % 3);
    });
    geometry.setAttribute('position', new BufferAttribute(moved, 3));
  }
  for (const [name, targets] of Object.entries(source.morphAttributes)) {
    const gathered = [];
    for (const each of targets) gathered.push(await gather(each, vertices, pause));
    Reflect.set(geometry.morphAttributes, name, gathered);
  }
  return geometry;
}
