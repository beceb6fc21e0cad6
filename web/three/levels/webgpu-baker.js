/** Bakes an impostor with WebGPURenderer. */
import { MeshStandardNodeMaterial, NoBlending, RenderTarget } from 'three/webgpu';
import { wrongType } from '../../base/check.js';
import { isDeviceLost } from '../internals/renderer-state.js';
import { withCoverageKept } from '../webgpu/cut-out-nodes.js';
import { NODE_LANGUAGE } from '../webgpu/node-language.js';
import { tsl } from '../webgpu/tsl.js';
import { encodeSurface } from './impostor-atlas.js';
import { withSurfaceOf } from './materials.js';

const { diffuseColor, float, materialAO, materialMetalness, materialRoughness, mix } = tsl;
const { normalView, positionView, reference } = tsl;

/** @type {import('./impostor-bake.js').Baker} */
export const webgpuBaker = {
  checkRenderer(method, renderer) {
    if (renderer?.isWebGPURenderer) return;
    const wanted = `a WebGPURenderer; for WebGLRenderer, import it from 'instancing-wasm/three/levels'`;
    throw wrongType(method, 'renderer', wanted, renderer);
  },
  async whenReady(renderer) {
    await renderer.init();
    if (isDeviceLost(renderer)) throw new Error('buildLevels: the renderer’s device is lost');
  },
  newTarget: (width, height) => new RenderTarget(width, height),
  newMaterial(source, tinted, pass) {
    const material = withSurfaceOf(new MeshStandardNodeMaterial({ blending: NoBlending }), source);
    const passes = encodeSurface(NODE_LANGUAGE, {
      color: diffuseColor.rgb,
      normal: normalView,
      depth: positionView.z,
      roughness: materialRoughness,
      metalness: materialMetalness,
      occlusion: material.aoMap ? materialAO : float(1),
      tinted: float(Number(tinted)),
    });
    return Object.assign(material, {
      lights: false,
      contextNode: withCoverageKept(null, material),
      outputNode: mix(...passes, reference('value', 'float', pass)),
    });
  },
  suspend(renderer) {
    const [mrt, drawObject] = [renderer.getMRT(), renderer.getRenderObjectFunction()];
    renderer.setMRT(null);
    renderer.setRenderObjectFunction(null);
    return () => {
      renderer.setMRT(mrt);
      renderer.setRenderObjectFunction(drawObject);
    };
  },
  read: (renderer, target) =>
    renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height),
  readsTopFirst: (renderer) => renderer.backend.isWebGPUBackend === true,
};
