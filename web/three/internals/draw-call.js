/**
 * Lets a draw act just before its draw call, for which three.js has no hook.
 *
 * Relies on: WebGLRenderer reading an InstancedMesh's `count` last, once the program, the uniforms and the
 * vertex array are bound; and on its shadow pass reading `customDepthMaterial` or
 * `customDistanceMaterial` for each draw.
 */
import { Mesh } from 'three';

/** @import { Material } from 'three' */

export class HookedMesh extends Mesh {
  /** Called just before the draw call. Returns how many instances the renderer is to draw. */
  beforeDrawCall() {
    return 0;
  }

  /**
   * @param {'depth' | 'distance'} _kind
   * @returns {Material | undefined}
   */
  shadowMaterial(_kind) {
    return undefined;
  }

  // @ts-expect-error A field of Mesh becomes an accessor.
  get count() {
    return this.beforeDrawCall();
  }

  set count(_) {}

  // @ts-expect-error A field of Object3D becomes an accessor.
  get customDepthMaterial() {
    return this.shadowMaterial('depth');
  }

  set customDepthMaterial(_) {}

  // @ts-expect-error A field of Object3D becomes an accessor.
  get customDistanceMaterial() {
    return this.shadowMaterial('distance');
  }

  set customDistanceMaterial(_) {}
}
