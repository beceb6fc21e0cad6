/** Bakes impostors and judges levels with WebGPURenderer. */
import { MeshStandardNodeMaterial, RenderTarget } from 'three/webgpu';
import { wrongType } from '../../base/check.js';
import { MOVING_NODES, nodesUnder } from '../drawing/shader-hooks.js';
import { isDeviceLost } from '../internals/renderer-state.js';
import { InstanceBufferModel } from '../webgpu/classes/model.js';
import { withCoverageKept } from '../webgpu/cut-out-nodes.js';
import { NODE_LANGUAGE } from '../webgpu/node-language.js';
import { tsl } from '../webgpu/tsl.js';
import { encodeSurface, isUncovered } from './impostor-atlas.js';
import { takeSurface } from './materials.js';

const { diffuseColor, Discard, float, Fn, materialAO, materialEmissive, materialMetalness } = tsl;
const { materialRoughness, normalView, positionView, reference, screenCoordinate, uniform, vec4 } =
  tsl;

/** @type {import('./offscreen.js').Backend} */
export const webgpuBackend = {
  Model: InstanceBufferModel,
  checkRenderer(method, renderer) {
    if (renderer?.isWebGPURenderer) return;
    const wanted = `a WebGPURenderer; for WebGLRenderer, import it from 'instancing-wasm/three/levels'`;
    throw wrongType(method, 'renderer', wanted, renderer);
  },
  async whenReady(renderer) {
    await renderer.init();
    if (isDeviceLost(renderer)) throw new Error('buildLevels: the renderer’s device is lost');
  },
  newTarget: (width, height, options) => new RenderTarget(width, height, options),
  newMaterial(source, traits, pass) {
    const material = new MeshStandardNodeMaterial();
    const encoded = encodeSurface(NODE_LANGUAGE, {
      traits: uniform(takeSurface(material, source, traits)),
      color: diffuseColor.rgb,
      normal: normalView,
      depth: positionView.z,
      roughness: materialRoughness,
      metalness: materialMetalness,
      occlusion: material.aoMap ? materialAO : float(1),
      glow: materialEmissive.rgb,
      pass: reference('value', 'float', pass),
    });
    const output = Fn(() => {
      if (material.alphaToCoverage)
        Discard(isUncovered(NODE_LANGUAGE, diffuseColor.a, screenCoordinate.xy));
      return vec4(encoded, material.transparent ? diffuseColor.a : 1);
    });
    return Object.assign(material, {
      lights: false,
      contextNode: withCoverageKept(null, material),
      outputNode: output(),
    });
  },
  // Its compileAsync would go on after the caller's target has been put back.
  compile() {},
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
  attributesOf: (material) =>
    nodesUnder(Object.values(material))
      .filter(
        ({ type, nodeType }) =>
          type === 'AttributeNode' && /^(float|vec[234])$/.test(nodeType ?? 'float'),
      )
      .map((node) => [node.getAttributeName(), Number(node.nodeType?.at(-1)) || 1]),
  vertexUniformsOf: (material) =>
    nodesUnder(MOVING_NODES.map((name) => material[name])).filter((node) => node.isUniformNode),
};
