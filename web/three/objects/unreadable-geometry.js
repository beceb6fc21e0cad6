import { BufferAttribute, BufferGeometry } from 'three';

/**
 * For an object that has no one geometry. It counts as one triangle, so that code which adds up vertices
 * runs. Code that goes on to read them, as an exporter does, is told what to use instead.
 * @param {string} name of its class
 */
export function unreadableGeometry(name) {
  const attribute = Object.defineProperty(new BufferAttribute(new Float32Array(9), 3), 'array', {
    get() {
      throw new TypeError(
        `${name} has no vertices of its own to read or export; use toInstancedMesh()`,
      );
    },
  });
  return new BufferGeometry().setAttribute('position', attribute).setAttribute('normal', attribute);
}
