/**
 * WebGLRenderer's programs for a material.
 *
 * Relies on: `renderer.properties` holding a material's `currentProgram` and `uniforms`; and any change of
 * a material's `version`, even by a fraction, making the renderer choose its program again.
 */

/** @import { Material, WebGLRenderer } from 'three' */

/** @type {(renderer: WebGLRenderer, material: Material) => {program: WebGLProgram}} */
export const programOf = ({ properties }, material) =>
  /** @type {any} */ (properties.get(material)).currentProgram;

/** @type {(renderer: WebGLRenderer, material: Material) => Record<string, unknown> | undefined} */
export const uniformsOf = ({ properties }, material) =>
  /** @type {any} */ (properties.get(material)).uniforms;

/**
 * Members for a proxy material, which follows its original's `version` but has programs of its own.
 * @param {any} original
 * @param {() => number} state 0 to 3. The program is chosen again when it differs
 * @returns {PropertyDescriptorMap}
 */
export function programMembers(original, state) {
  let ownUpdates = 0;
  return {
    // A fraction cannot be mistaken for an update, which adds 1.
    version: { get: () => original.version + ownUpdates + state() / 4 },
    needsUpdate: { set: (needed) => void (ownUpdates += Number(needed)) },
  };
}
