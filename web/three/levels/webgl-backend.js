/** Bakes impostors and judges levels with WebGLRenderer. */
import { MeshStandardMaterial, WebGLRenderTarget } from 'three';
import { wrongType } from '../../base/check.js';
import { glslLanguage } from '../../shading/glsl.js';
import { ownCodeOf } from '../drawing/shader-hooks.js';
import { InstanceBufferModel } from '../webgl/classes/model.js';
import { ownUniformsOf } from '../webgl/proxy-materials.js';
import { keepCoverage, Stage } from '../webgl/stage.js';
import { encodeSurface, isUncovered } from './impostor-atlas.js';
import { takeSurface } from './materials.js';

const ATTRIBUTE = /\b(?:attribute|in)\s+(?:\w+p\s+)?(?:float|vec([234]))\s+(\w+)\s*;/g;

/** @param {{fragmentShader: string}} shader */
function drawSurface(shader) {
  const $ = glslLanguage({ declarations: '', statements: '' });
  const encoded = encodeSurface($, {
    color: $.code('vec3', 'diffuseColor.rgb'),
    normal: $.code('vec3', 'normal'),
    depth: $.code('float', '(-vViewPosition.z)'),
    roughness: $.code('float', 'roughnessFactor'),
    metalness: $.code('float', 'metalnessFactor'),
    occlusion: $.code('float', 'occlusion'),
    glow: $.code('vec3', 'totalEmissiveRadiance'),
    traits: $.code('vec3', 'traits'),
    pass: $.code('float', 'pass'),
  });
  const fragment = new Stage(
    shader.fragmentShader.replace(
      /(#include <emissivemap_fragment>)[^]*/,
      `$1
float occlusion = 1.0;
#ifdef USE_AOMAP
occlusion += (texture2D(aoMap, vAoMapUv).r - 1.0) * aoMapIntensity;
#endif
#ifdef ALPHA_TO_COVERAGE
if (${isUncovered($, $.code('float', 'diffuseColor.a'), $.code('vec2', 'gl_FragCoord.xy'))}) discard;
#endif
gl_FragColor = vec4(${encoded}, blends ? diffuseColor.a : 1.0);\n}`,
    ),
  );
  fragment.declarations = 'uniform float pass;\nuniform vec3 traits;\nuniform bool blends;\n';
  keepCoverage(fragment);
  shader.fragmentShader = String(fragment);
}

/** @type {import('./offscreen.js').Backend} */
export const webglBackend = {
  Model: InstanceBufferModel,
  checkRenderer(method, renderer) {
    if (renderer?.isWebGLRenderer) return;
    const wanted = `a WebGLRenderer; for WebGPURenderer, import it from 'instancing-wasm/three/webgpu/levels'`;
    throw wrongType(method, 'renderer', wanted, renderer);
  },
  whenReady(renderer) {
    if (renderer.getContext().isContextLost())
      throw new Error('buildLevels: the renderer’s context is lost; try again once it is restored');
  },
  newTarget: (width, height, options) => new WebGLRenderTarget(width, height, options),
  newMaterial(source, given, pass) {
    const material = new MeshStandardMaterial();
    const traits = { value: takeSurface(material, source, given) };
    material.onBeforeCompile = (shader) => {
      drawSurface(shader);
      Object.assign(shader.uniforms, { pass, traits, blends: { value: material.transparent } });
    };
    return material;
  },
  compile: (renderer, scene, camera) => renderer.compile(scene, camera),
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
  attributesOf: (material, renderer) =>
    Array.from(
      ownCodeOf(material, renderer)?.vertex.matchAll(ATTRIBUTE) ?? [],
      ([, size, name]) => [name, Number(size ?? 1)],
    ),
  vertexUniformsOf(material, renderer) {
    const words = new Set(ownCodeOf(material, renderer)?.vertex.match(/\w+/g));
    return ownUniformsOf(material).flatMap(([name, uniform]) => (words.has(name) ? [uniform] : []));
  },
};
