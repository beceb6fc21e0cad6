import { BufferAttribute, BufferGeometry } from 'three';

/**
 * For an object that has no vertices of its own. Code that adds up vertices runs. Code that goes on to read
 * them, as an exporter does, gets an error.
 * @param {string} message says what to use instead
 */
export function unreadableGeometry(message, triangles = 1) {
  const attribute = Object.defineProperty(
    new BufferAttribute(new Float32Array(9 * triangles), 3),
    'array',
    {
      get() {
        throw new TypeError(message);
      },
    },
  );
  return new BufferGeometry().setAttribute('position', attribute).setAttribute('normal', attribute);
}

/** @param {string} name of a class */
export const useToInstancedMesh = (name) =>
  `${name} has no vertices of its own to read or export; use toInstancedMesh()`;
