import {
  checkArray,
  checkBuffer,
  checkListSettings,
  checkRecord,
  wrongType,
  wrongValue,
} from '../instances/for-adapters.js';
import { ATTRIBUTE_NAMES } from './shader.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { ListSettings } from '../instances/for-adapters.js' */
/** @import { InstanceBuffer } from '../index.js' */

/** @typedef {{geometry: BufferGeometry, material: Material | Material[]}} Appearance */
/**
 * Each level starts at its `distance`, in world units, and by default has the mesh's material.
 * @typedef {Omit<ListSettings, 'lod'> & {lod?: Array<{distance: number, geometry: BufferGeometry,
 *   material?: Material | Material[]}>}} MeshOptions
 */

/**
 * @param {string} method
 * @param {string} prefix
 * @param {Appearance} appearance
 * @param {string[]} taken the names of the instance attributes
 * @returns {Appearance}
 */
function checkAppearance(method, prefix, { geometry, material }, taken) {
  if (!geometry?.isBufferGeometry) {
    throw wrongType(method, `${prefix}geometry`, 'a BufferGeometry', geometry);
  }
  if (!geometry.hasAttribute('position')) {
    throw wrongValue(method, `${prefix}geometry`, 'one with a position attribute', geometry);
  }
  const clash = taken.find((name) => geometry.hasAttribute(name));
  if (clash) {
    throw wrongValue(
      method,
      `each attribute of ${prefix}geometry`,
      'named unlike the instances’',
      clash,
    );
  }
  const materials = Array.isArray(material) ? [...material] : [material];
  if (!materials.length || !materials.every((each) => each?.isMaterial)) {
    throw wrongType(method, `${prefix}material`, 'a Material or an array of them', material);
  }
  return { geometry, material: Array.isArray(material) ? materials : material };
}

/**
 * Returns the appearance of each level, and the options for a DrawList.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {Appearance} nearest
 * @param {MeshOptions} options
 */
export function checkMeshArguments(method, instances, nearest, options) {
  const { lod = [], ...rest } = checkRecord(method, 'options', options);
  const further = Array.from(checkArray(method, 'lod', lod), (level, k) =>
    checkRecord(method, `lod[${k}]`, level, ['distance', 'geometry', 'material']),
  );
  const listOptions = { ...rest, lod: further.map(({ distance }) => distance) };
  checkBuffer(method, instances);
  checkListSettings(method, listOptions);

  const taken = instances.drawInfo().attributes.map(({ name }) => ATTRIBUTE_NAMES[name] ?? name);
  const appearances = [
    checkAppearance(method, '', nearest, taken),
    ...further.map(({ geometry, material = nearest.material }, k) =>
      checkAppearance(method, `lod[${k}].`, { geometry, material }, taken),
    ),
  ];
  return { appearances, listOptions };
}
