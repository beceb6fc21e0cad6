import { BufferAttribute, BufferGeometry } from 'three';

/**
 * For an object that has no one geometry. Whatever tries to read its vertices is told so.
 * @param {string} name of its class
 */
export function unreadableGeometry(name) {
  const refusal = {
    get() {
      throw new TypeError(
        `${name} has no vertices of its own to read or export; use toInstancedMesh()`,
      );
    },
  };
  const attribute = Object.defineProperties(new BufferAttribute(new Float32Array(0), 3), {
    array: refusal,
    count: refusal,
  });
  return new BufferGeometry().setAttribute('position', attribute).setAttribute('normal', attribute);
}
