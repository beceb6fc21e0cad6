/** What an impostor can capture of a material, and the material that it is then lit with. */
import {
  CustomBlending,
  DoubleSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  NoBlending,
  NormalBlending,
  OneFactor,
  Vector3,
  ZeroFactor,
} from 'three';
import { ownCodeOf } from '../drawing/shader-hooks.js';

/** @import { Material } from 'three' */

/** By the word in a material's `type`, which its node version has too. */
const CLASSES = {
  Physical: MeshPhysicalMaterial,
  Standard: MeshStandardMaterial,
  Phong: MeshPhongMaterial,
  Lambert: MeshLambertMaterial,
  Toon: MeshToonMaterial,
  Basic: MeshBasicMaterial,
};

/** How a material is lit, apart from what is baked. */
const LIGHTING =
  `fog toneMapped dithering envMap envMapIntensity envMapRotation reflectivity combine specular
  shininess gradientMap ior specularIntensity specularColor clearcoat clearcoatRoughness sheen
  sheenColor sheenRoughness clippingPlanes clipIntersection clipShadows`.split(/\s+/);

/** What is baked. */
const SURFACE =
  `visible color opacity transparent depthWrite forceSinglePass alphaHash alphaToCoverage emissive emissiveMap map alphaMap alphaTest vertexColors side flatShading normalMap normalMapType normalScale
  bumpMap bumpScale displacementMap displacementScale displacementBias roughness roughnessMap metalness
  metalnessMap aoMap aoMapIntensity`.split(/\s+/);

/** Nodes that only move vertices, as wind does. An impostor shows the model at rest. */
const VERTEX_NODES = ['positionNode', 'castShadowPositionNode'];

/** @param {Material} material */
export const showsAlpha = ({ transparent, alphaHash, alphaToCoverage }) =>
  transparent || alphaHash || alphaToCoverage;

/** @type {(material: any) => boolean} */
export const isCutOut = (material) =>
  material.alphaTest > 0 || (showsAlpha(material) && Boolean(material.map ?? material.alphaMap));

/** @type {(material: any) => boolean} */
export const isSeeThrough = (material) => showsAlpha(material) || material.transmission > 0;

/** @type {(material: any) => keyof typeof CLASSES | undefined} */
export const familyOf = (material) =>
  /** @type {(keyof typeof CLASSES)[]} */ (Object.keys(CLASSES)).find(
    (name) => material[`isMesh${name}Material`] || material[`isMesh${name}NodeMaterial`],
  );

/** @param {Material} material */
export const isUnlit = (material) => familyOf(material) === 'Basic';

/**
 * Among lit materials, an unlit one is baked as a glow.
 * @type {(material: Material, main: Material) => boolean}
 */
export const isUnlitBeside = (material, main) => isUnlit(material) && !isUnlit(main);

/** @type {(material: any, main: Material) => number} the most that it glows */
export const glowOf = (material, main) =>
  isUnlitBeside(material, main)
    ? Math.max(...material.color)
    : Math.max(0, ...(material.emissive ?? [])) * (material.emissiveIntensity ?? 1);

/**
 * Why an impostor cannot show a material, if it cannot.
 * @param {any} material
 * @param {unknown} renderer
 */
export function obstacleIn(material, renderer) {
  if (!familyOf(material)) return `is a ${material.type}`;
  if (material.blending !== NormalBlending) return 'has a blending of its own';
  if (material.wireframe || material.lightMap) return 'is a wireframe or has a light map';
  const node = Object.keys(material).find(
    (name) => material[name]?.isNode && !VERTEX_NODES.includes(name),
  );
  if (node) return `has a ${node}`;
  if (ownCodeOf(material, renderer)?.changesFragments ?? true)
    return 'has fragment code of its own';
  return undefined;
}

/**
 * A map with no image would be drawn black, in the impostor and wherever a level is compared with the source.
 * @param {string} method
 * @param {any[]} materials
 */
export function checkMapsHaveLoaded(method, materials) {
  for (const material of materials.filter((each) => each?.visible)) {
    const pending = SURFACE.find((name) => {
      const { isTexture, isExternalTexture, image } = material[name] ?? {};
      return isTexture && !isExternalTexture && (!image || image.complete === false);
    });
    if (pending)
      throw new Error(
        `${method}: the ${pending} of the material "${material.name}" has not loaded; wait until it has`,
      );
  }
}

/**
 * Copies each of the named properties that both objects have.
 * @type {(target: any, source: any, names: string[]) => any}
 */
function copyShared(target, source, names) {
  for (const name of names)
    if (name in target && source[name] !== undefined) target[name] = source[name];
  return target;
}

/**
 * A material's part in a bake. `glow` is the most that any material of the model glows.
 * @typedef {{isTinted: boolean, isMain: boolean, isUnlit: boolean, glow: number}} BakingTraits
 */

/**
 * Gives a standard material the surface of any stock one, and returns its traits as `encodeSurface` takes them.
 * @param {any} target
 * @param {any} source
 * @param {BakingTraits} traits
 */
export function takeSurface(target, source, { isTinted, isMain, isUnlit, glow }) {
  copyShared(target, source, SURFACE);
  const perGlow = glow && 1 / glow;
  target.emissiveIntensity = (source.emissiveIntensity ?? 1) * perGlow;
  if (source.transmission > 0) {
    // What it lets through is drawn as a gap, and what it absorbs as black.
    const { color, transmission } = source;
    const alpha = 1 - (transmission * (color.r + color.g + color.b)) / 3;
    target.color = color.clone().multiplyScalar((1 - transmission) / Math.max(alpha, 0.01));
    target.opacity = alpha * (source.transparent ? source.opacity : 1);
    target.transparent = true;
  }
  if (!target.transparent) target.blending = NoBlending;
  return new Vector3(Number(isTinted), Number(isMain), isUnlit ? perGlow : 0);
}

/**
 * The material that lights an impostor. The baked values multiply its own.
 * @param {Material} main
 * @param {number} glow
 * @returns {Material}
 */
export function impostorMaterialLike(main, glow) {
  const material = copyShared(new CLASSES[familyOf(main) ?? 'Standard'](), main, LIGHTING);
  if ('metalness' in material) material.metalness = 1;
  if (glow) Object.assign(material, { emissiveIntensity: glow }).emissive.set('white');
  return Object.assign(material, {
    name: 'impostor',
    // A clone keeps this.
    userData: { isImpostorMaterial: true },
    side: DoubleSide,
    alphaToCoverage: true,
    // The coverage must not be left in the target's alpha, where the page would show through.
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: ZeroFactor,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneFactor,
  });
}
