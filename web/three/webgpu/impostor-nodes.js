/** Joins an impostor's shader code to a material's nodes. */
import { WebGLCoordinateSystem } from 'three/webgpu';
import { remember } from '../../base/remember.js';
import { NODE_LANGUAGE } from './node-language.js';
import { tsl } from './tsl.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Value } from '../../shading/language.js' */
/** @import { Impostor } from '../shading/variant.js' */

const { cameraFar, cameraNear, cameraProjectionMatrix, cameraWorldMatrix, float, Fn } = tsl;
const { reference, materialEmissive, normalWorld, positionView } = tsl;
const { materialColor, materialMetalness, materialRoughness, modelViewMatrix, normalLocal } = tsl;
const { positionLocal, texture, uniform, varyingProperty, vec4, viewZToLogarithmicDepth } = tsl;

const varyings = Array.from({ length: 6 }, (_, k) => varyingProperty('vec4', `vImpostor${k}`));

const isMultisampled = uniform(0).onRenderUpdate((/** @type {any} */ { renderer }) =>
  Number(renderer.currentSamples > 1),
);

/** @param {Impostor} impostor */
function makeNodes(impostor) {
  /** @type {any} */
  const uniforms = Object.fromEntries(
    Object.entries(impostor.uniforms).map(([name, value]) => [
      name,
      vec4(reference(name, 'isColor' in value ? 'color' : 'vec4', impostor.uniforms))[
        'isColor' in value ? 'xyz' : 'xyzw'
      ],
    ]),
  );
  const atlases = impostor.textures.map((each) => texture(each));
  const surface = impostor.findSurface(NODE_LANGUAGE, {
    ...uniforms,
    varyings,
    glows: impostor.glows,
    isSpeck: impostor.isSpeck,
    isMultisampled: Fn((/** @type {any} */ { material }) =>
      material.alphaToCoverage && impostor.isOwn(material) ? isMultisampled : float(0),
    )(),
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
export function turnQuad(impostor, instance) {
  const quad = impostor.placeQuad(NODE_LANGUAGE, {
    ...remember(nodes, impostor, makeNodes).uniforms,
    toView: modelViewMatrix.mul(instance.matrix),
    projection: cameraProjectionMatrix,
    position: positionLocal.toVar(),
    instance,
  });
  instance.fade = quad.fade;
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
 * The stock nodes that give way to the model's surface.
 * @param {Impostor} impostor
 * @returns {[Value, (builder: any) => Value][]}
 */
export function impostorOverrides(impostor) {
  const { position, normal, evenness } = surfaceOf(impostor);
  // A hemisphere light goes by this one, and is right for the mean of many normals.
  const meanNormal = cameraWorldMatrix.mul(vec4(normal, 0)).xyz.mul(evenness);
  return [
    [positionView, position],
    [normalWorld, meanNormal],
  ].map(([stock, own]) => [stock, (builder) => (builder.shaderStage === 'fragment' ? own : stock)]);
}

/**
 * A material's `setupLightingModel`, which lights a pixel as the many normals in it would be lit.
 * @param {Impostor} impostor
 */
function lightingAsMany(impostor) {
  const { normal, evenness } = surfaceOf(impostor);
  /** @this {any} */
  return function (/** @type {unknown} */ builder) {
    const model = Object.getPrototypeOf(this).setupLightingModel.call(this, builder);
    const { direct } = model;
    model.direct = (/** @type {any} */ light, /** @type {unknown[]} */ ...rest) => {
      const lightDirection = impostor.bendLight(
        NODE_LANGUAGE,
        light.lightDirection,
        normal,
        evenness,
      );
      direct.call(model, { ...light, lightDirection }, ...rest);
    };
    return model;
  };
}

/**
 * Makers of the members that show an impostor, each from the material's own member of that name.
 * @param {Impostor} impostor
 * @param {any} material
 * @returns {Record<string, (own: Value) => Value>}
 */
export function impostorNodes(impostor, material) {
  const { position, normal, color, tint, roughness, metalness, glow, occlusion } =
    surfaceOf(impostor);
  const isOwnMaterial = impostor.isOwn(material);
  const factor = vec4(isOwnMaterial ? color.mul(tint) : tint, 1);
  return {
    colorNode: (own) => vec4(own ?? materialColor).mul(factor),
    ...(!impostor.isSpeck && { depthNode: () => depthAt(position) }),
    normalNode: () => normal,
    receivedShadowPositionNode: () => cameraWorldMatrix.mul(vec4(position, 1)).xyz,
    ...(isOwnMaterial && {
      roughnessNode: () => roughness.mul(materialRoughness),
      metalnessNode: () => metalness.mul(materialMetalness),
      aoNode: () => occlusion,
      setupLightingModel: () => lightingAsMany(impostor),
      ...(material.emissive && { emissiveNode: () => glow.mul(materialEmissive) }),
    }),
  };
}
