import { MeshDepthMaterial } from 'three';

/** @import { Mesh, MeshLambertMaterial, Object3D } from 'three' */

/** In metres: the furthest that the wind moves a vertex. */
export const SWAY = 1;

/** Gusts travel across the forest and bend each tree, while its twigs flutter. */
const PUSH = `
vec3 fromRoot = (instanceMatrix * vec4(transformed, 1)).xyz - instancePosition;
float gust = sin(1.3 * windTime + dot(instancePosition.xz, vec2(0.05, 0.03)));
vec3 push = vec3(0.9, 0, 0.4) * gust * 0.0016 * fromRoot.y * fromRoot.y;
push += 0.014 * length(fromRoot.xz) * sin(3.1 * windTime + 1.7 * fromRoot.yzx + instancePosition.x);
transformed += inverse(mat3(instanceMatrix)) * push;`;

/** Sways trees and their shadows. It changes only the vertex shader, so they can still have impostors. */
export class Wind {
  /** In seconds. */
  time = { value: 0 };

  /** @param {{uniforms: object, vertexShader: string}} shader */
  #sway = (shader) => {
    Object.assign(shader.uniforms, { windTime: this.time });
    shader.vertexShader = `uniform float windTime;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `${PUSH}\n$&`,
    );
  };

  /** @param {Object3D} tree whose children are its meshes */
  blowOn(tree) {
    for (const mesh of /** @type {Mesh<any, MeshLambertMaterial>[]} */ (tree.children)) {
      mesh.customDepthMaterial = new MeshDepthMaterial();
      mesh.material.onBeforeCompile = mesh.customDepthMaterial.onBeforeCompile = this.#sway;
    }
  }
}
