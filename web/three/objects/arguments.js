import {
  checkArray,
  checkFiniteDistance,
  checkRecord,
  checkShare,
  wrongType,
  wrongValue,
} from '../../base/check.js';
import {
  checkBuffer,
  checkLevelStarts,
  checkListSettings,
  checkOccluders,
  SETTING_NAMES,
} from '../../for-adapters.js';
import { checkGeometry, customFieldsOf } from '../drawing/custom-fields.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { ListSettings } from '../../for-adapters.js' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { PerInstance } from '../shading/variant.js' */

/** @typedef {ListSettings & {margin?: number, occluders?: import('../../index.js').Occluders | null, perInstance?: PerInstance, fade?: number}} ObjectOptions */

/**
 * It starts at a `distance` in world units, or below a `size` on screen.
 * @typedef {{distance?: number, size?: number, geometry: BufferGeometry, material?: Material | Material[]}} MeshLevel
 */
/** @typedef {Omit<ObjectOptions, 'lod' | 'lodSizes'> & {lod?: readonly MeshLevel[]}} MeshOptions */

export const OPTION_NAMES = [...SETTING_NAMES, 'margin', 'occluders', 'perInstance', 'fade'];
const PER_INSTANCE_SIZES = { color: 4, emissive: 3, roughness: 1, metalness: 1, uvRect: 4 };

/** @type {(method: string, margin: unknown) => number} */
export const checkMargin = (method, margin) => checkFiniteDistance(method, 'margin', margin);

/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {ObjectOptions} options
 * @param {string[]} keys
 */
export function checkObjectOptions(method, instances, options, keys = OPTION_NAMES) {
  checkBuffer(method, instances);
  const settings = checkListSettings(method, options, keys);
  const { margin = 0, fade } = options;
  return {
    instances,
    settings,
    margin: checkMargin(method, margin),
    fade: fade === undefined ? fade : checkShare(method, 'fade', fade),
    occluders: checkOccluders(method, options.occluders),
    perInstance: checkPerInstance(method, instances, options.perInstance),
  };
}

/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {PerInstance} [perInstance]
 * @returns {PerInstance}
 */
function checkPerInstance(method, instances, perInstance = {}) {
  checkRecord(method, 'perInstance', perInstance, Object.keys(PER_INSTANCE_SIZES));
  /** @type {Record<string, string>} */
  const checked = {};
  for (const [key, size] of Object.entries(PER_INSTANCE_SIZES)) {
    const name = Reflect.get(perInstance, key);
    if (name === undefined) continue;
    const fitting = customFieldsOf(instances)
      .filter((field) => field.size === size && field.type === 'float32')
      .map((field) => field.name);
    const wanted = `the name of one of the buffer’s attributes of ${size} float${size > 1 ? 's' : ''} (${fitting.join(', ') || 'it has none'})`;
    if (!fitting.includes(name))
      throw (typeof name === 'string' ? wrongValue : wrongType)(
        method,
        `perInstance.${key}`,
        wanted,
        name,
      );
    checked[key] = name;
  }
  return checked;
}

/**
 * @param {string} method
 * @param {string} name
 * @param {Material | Material[]} material
 */
export function checkMaterial(method, name, material) {
  if ([material].flat().every((each) => each?.isMaterial)) return material;
  throw wrongType(method, name, 'a Material or an array of them', material);
}

/**
 * @param {string} method
 * @param {string} prefix
 * @param {Partial<MeshLevel>} appearance of which either part may be left out
 * @param {InstanceBuffer} instances
 */
function checkAppearance(method, prefix, { geometry, material }, instances) {
  if (
    (prefix || geometry !== undefined) &&
    !checkGeometry(
      method,
      `${prefix}geometry`,
      /** @type {any} */ (geometry),
      instances,
    ).hasAttribute('position')
  ) {
    throw wrongValue(method, `${prefix}geometry`, 'one with a position attribute', geometry);
  }
  if (
    material !== undefined &&
    ![checkMaterial(method, `${prefix}material`, material)].flat().length
  ) {
    throw wrongType(method, `${prefix}material`, 'a Material or an array of them', material);
  }
}

/**
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {Partial<MeshLevel>} nearest
 * @param {MeshOptions} options
 */
export function checkMeshArguments(method, instances, nearest, options) {
  const keys = OPTION_NAMES.filter((name) => name !== 'lodSizes');
  const { lod = [], ...rest } = checkRecord(method, 'options', options, keys);
  /** @type {MeshLevel[]} */
  const levels = Array.from(checkArray(method, 'lod', lod), (level, k) => ({
    ...checkRecord(method, `lod[${k}]`, level, ['distance', 'size', 'geometry', 'material']),
  }));
  const bySize = levels.some(({ size }) => size !== undefined);
  const byDistance = !bySize || levels.some(({ distance }) => distance !== undefined);
  if (bySize && byDistance)
    throw new RangeError(`${method}: levels go by distance or by size, and not by both`);
  const setting = bySize ? 'lodSizes' : 'lod';
  const given = levels.map(({ distance, size }) => (bySize ? size : distance));
  // Checked here, since a list would take an array in place of a number for one kind's thresholds.
  const starts = checkLevelStarts(method, setting, given, byDistance);
  const checked = checkObjectOptions(method, instances, {
    ...rest,
    [setting]: starts,
  });
  checkAppearance(method, '', nearest, instances);
  levels.forEach((level, k) => checkAppearance(method, `lod[${k}].`, level, instances));
  return { ...checked, levels };
}
