/** Bakes an impostor with WebGLRenderer. */
import { MeshStandardMaterial, NoBlending, WebGLRenderTarget } from 'three';
import { wrongType } from '../../base/check.js';
import { glslLanguage } from '../../shading/glsl.js';
import { keepCoverage, Stage } from '../webgl/stage.js';
import { encodeSurface } from './impostor-atlas.js';
import { withSurfaceOf } from './materials.js';

/**
 * @param {{fragmentShader: string, uniforms: object}} shader
 * @param {object} uniforms
 */
function drawSurface(shader, uniforms) {
  const $ = glslLanguage({ declarations: '', statements: '' });
  const [first, second] = encodeSurface($, {
    color: $.code('vec3', 'diffuseColor.rgb'),
    normal: $.code('vec3', 'normal'),
    depth: $.code('float', '(-vViewPosition.z)'),
    roughness: $.code('float', 'roughnessFactor'),
    metalness: $.code('float', 'metalnessFactor'),
    occlusion: $.code('float', 'occlusion'),
    tinted: $.code('float', 'tinted'),
  });
  const fragment = new Stage(
    shader.fragmentShader.replace(
      /#include <emissivemap_fragment>[^]*/,
      `float occlusion = 1.0;
#ifdef USE_AOMAP
occlusion += (texture2D(aoMap, vAoMapUv).r - 1.0) * aoMapIntensity;
#endif
gl_FragColor = mix(${first}, ${second}, pass);\n}`,
    ),
  );
  fragment.declarations = 'uniform float pass, tinted;\n';
  keepCoverage(fragment);
  shader.fragmentShader = String(fragment);
  Object.assign(shader.uniforms, uniforms);
}

/** @type {import('./impostor-bake.js').Baker} */
export const webglBaker = {
  checkRenderer(method, renderer) {
    if (renderer?.isWebGLRenderer) return;
    const wanted = `a WebGLRenderer; for WebGPURenderer, import it from 'instancing-wasm/three/webgpu/levels'`;
    throw wrongType(method, 'renderer', wanted, renderer);
  },
  whenReady(renderer) {
    if (renderer.getContext().isContextLost())
      throw new Error('buildLevels: the renderer’s context is lost; try again once it is restored');
  },
  newTarget: (width, height) => new WebGLRenderTarget(width, height),
  newMaterial(source, tinted, pass) {
    const material = withSurfaceOf(new MeshStandardMaterial({ blending: NoBlending }), source);
    material.onBeforeCompile = (shader) =>
      drawSurface(shader, { pass, tinted: { value: Number(tinted) } });
    return material;
  },
  suspend(renderer) {
    const { clippingPlanes } = renderer;
    renderer.clippingPlanes = [];
    return () => (renderer.clippingPlanes = clippingPlanes);
  },
  read(renderer, target) {
    const { width, height } = target;
    const bytes = new Uint8Array(4 * width * height);
    const reading = renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, bytes);
    // Older releases leave their buffer bound while they wait, and the caller's own reads would fail.
    const gl = renderer.getContext();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    return reading.catch((/** @type {unknown} */ error) => {
      this.whenReady(renderer);
      throw error;
    });
  },
  readsTopFirst: () => false,
};
