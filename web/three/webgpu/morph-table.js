import { Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';

/** @import { BufferGeometry } from 'three' */

/** For each vertex and target, a texel for each of these: how far the target moves it. */
export const MORPHED = /** @type {const} */ (['position', 'normal']);

/** @type {WeakMap<object, StaticSource>} */
const tables = new WeakMap();

/** @param {BufferGeometry} geometry */
export const morphTargetsOf = ({ morphAttributes }) =>
  morphAttributes.position ?? morphAttributes.normal ?? [];

/**
 * three.js's own morphing takes its weights from the CPU, so a baked pose needs this instead.
 * @param {BufferGeometry} geometry
 */
export function morphTableOf(geometry) {
  const { attributes, morphAttributes, morphTargetsRelative } = geometry;
  return remember(tables, morphTargetsOf(geometry), () => {
    const [targets, vertices] = [morphTargetsOf(geometry).length, attributes.position.count];
    const floats = new Float32Array(4 * MORPHED.length * targets * vertices);
    const [shift, base] = [new Vector3(), new Vector3()];
    MORPHED.forEach((name, k) => {
      (attributes[name] && morphAttributes[name])?.forEach((shape, target) => {
        for (let vertex = 0; vertex < vertices; vertex++) {
          shift.fromBufferAttribute(shape, vertex);
          if (!morphTargetsRelative) shift.sub(base.fromBufferAttribute(attributes[name], vertex));
          shift.toArray(floats, 4 * ((vertex * targets + target) * MORPHED.length + k));
        }
      });
    });
    return new StaticSource(TEXEL_FIELDS, floats);
  });
}
