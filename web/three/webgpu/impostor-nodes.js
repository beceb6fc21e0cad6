/** Joins an impostor's shader code to a material's nodes. */
import { WebGLCoordinateSystem } from 'three/webgpu';
import { remember } from '../../base/remember.js';
import { NODE_LANGUAGE } from './node-language.js';
import { tsl } from './tsl.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Value } from '../../shading/language.js' */
/** @import { Impostor } from '../shading/variant.js' */

const { cameraFar, cameraNear, cameraProjectionMatrix, cameraWorldMatrix, float, Fn } = tsl;
const { materialColor, materialMetalness, materialRoughness, modelViewMatrix, normalLocal } = tsl;
const { positionLocal, texture, uniform, varyingProperty, vec4, viewZToLogarithmicDepth } = tsl;

const varyings = Array.from({ length: 6 }, (_, k) => varyingProperty('vec4', `vImpostor${k}`));

/** @param {Impostor} impostor */
function makeNodes(impostor) {
  const uniforms = { box: uniform(impostor.box), stretch: uniform(impostor.stretch) };
  const atlases = impostor.textures.map((each) => texture(each));
  const surface = impostor.findSurface(NODE_LANGUAGE, {
    ...uniforms,
    varyings,
    isPorous: impostor.isPorous,
    inShadow: Fn((/** @type {any} */ { material }) =>
      float(Number(material.isShadowPassMaterial === true)),
    )(),
    sample: (atlas, uv, level) => texture(atlases[atlas], uv, level),
  });
  return { uniforms, surface };
}

/** @type {WeakMap<Impostor, ReturnType<typeof makeNodes>>} */
const nodes = new WeakMap();

/** @param {Impostor} impostor */
export const surfaceOf = (impostor) => remember(nodes, impostor, makeNodes).surface;

/**
 * In the vertex stage, before the vertex is placed.
 * @param {Impostor} impostor
 * @param {ShaderInstance} instance
 */
export function turnQuad(impostor, { matrix, record, index }) {
  const quad = impostor.placeQuad(NODE_LANGUAGE, {
    ...remember(nodes, impostor, makeNodes).uniforms,
    toView: modelViewMatrix.mul(matrix),
    projection: cameraProjectionMatrix,
    position: positionLocal.toVar(),
    color: record.get('color'),
    index,
  });
  quad.varyings.forEach((value, k) => varyings[k].assign(value));
  positionLocal.assign(quad.position);
  normalLocal.assign(quad.normal);
}

/** @param {Value} position in view space */
const depthAt = (position) =>
  Fn((/** @type {any} */ { renderer, camera }) => {
    if (renderer.logarithmicDepthBuffer && !camera.isOrthographicCamera)
      return viewZToLogarithmicDepth(position.z, cameraNear, cameraFar);
    const clip = cameraProjectionMatrix.mul(vec4(position, 1)).toVar();
    const signed =
      renderer.coordinateSystem === WebGLCoordinateSystem && !renderer.reversedDepthBuffer;
    return signed ? clip.z.div(clip.w).mul(0.5).add(0.5) : clip.z.div(clip.w);
  })();

/**
 * Makers of the nodes that show an impostor, each from the material's own node of that name.
 * @param {Impostor} impostor
 * @param {boolean} isOwnMaterial
 * @returns {Record<string, (own: Value) => Value>}
 */
export function impostorNodes(impostor, isOwnMaterial) {
  const { position, normal, color, tint, roughness, metalness, occlusion } = surfaceOf(impostor);
  const factor = vec4(isOwnMaterial ? color.mul(tint) : tint, 1);
  return {
    colorNode: (own) => vec4(own ?? materialColor).mul(factor),
    depthNode: () => depthAt(position),
    normalNode: () => normal,
    receivedShadowPositionNode: () => cameraWorldMatrix.mul(vec4(position, 1)).xyz,
    ...(isOwnMaterial && {
      roughnessNode: () => roughness.mul(materialRoughness),
      metalnessNode: () => metalness.mul(materialMetalness),
      aoNode: () => occlusion,
    }),
  };
}
