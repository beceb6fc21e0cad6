/** The attributes that the caller has given a buffer. */
import { wrongType, wrongValue } from '../../base/check.js';
import { storeOf } from '../../for-adapters.js';

/** @import { BufferGeometry } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */

/** @param {InstanceBuffer} instances */
export const customFieldsOf = (instances) => storeOf(instances).layout.custom;

/**
 * Throws unless it is a geometry with no attribute named like one of the buffer's.
 * @param {string} method
 * @param {string} name
 * @param {BufferGeometry} geometry
 * @param {InstanceBuffer} instances
 */
export function checkGeometry(method, name, geometry, instances) {
  if (!geometry?.isBufferGeometry) throw wrongType(method, name, 'a BufferGeometry', geometry);
  const clash = customFieldsOf(instances).find((field) => geometry.hasAttribute(field.name));
  if (clash)
    throw wrongValue(
      method,
      `each attribute of ${name}`,
      'named unlike the instances’',
      clash.name,
    );
  return geometry;
}
