/** What an impostor can capture of a material, and the material that it is then lit with. */
import {
  DoubleSide,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  NormalBlending,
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
  `color map alphaMap alphaTest vertexColors side flatShading normalMap normalMapType normalScale
  bumpMap bumpScale displacementMap displacementScale displacementBias roughness roughnessMap metalness
  metalnessMap aoMap aoMapIntensity`.split(/\s+/);

/** Nodes that only move vertices, as wind does. An impostor shows the model at rest. */
const VERTEX_NODES = ['positionNode', 'castShadowPositionNode'];

/** @type {(material: any) => boolean} */
export const isCutOut = ({ alphaTest, alphaHash, transparent, map, alphaMap }) =>
  alphaTest > 0 || ((alphaHash || transparent) && Boolean(map ?? alphaMap));

/** @type {(material: any) => keyof typeof CLASSES | undefined} */
const familyOf = (material) =>
  /** @type {(keyof typeof CLASSES)[]} */ (Object.keys(CLASSES)).find(
    (name) => material[`isMesh${name}Material`] || material[`isMesh${name}NodeMaterial`],
  );

/**
 * Why an impostor cannot show a material, if it cannot.
 * @param {any} material
 * @param {Material} main the material that covers most of the model
 * @param {unknown} renderer
 */
export function obstacleIn(material, main, renderer) {
  const family = familyOf(material);
  if (!family) return `is a ${material.type}`;
  if ((family === 'Basic') !== (familyOf(main) === 'Basic')) return 'is lit unlike the others';
  const { transparent, opacity, transmission, blending, emissive, emissiveIntensity } = material;
  if (
    ((transparent || material.alphaHash) && opacity < 1) ||
    transmission > 0 ||
    blending !== NormalBlending
  )
    return 'is translucent';
  if (emissiveIntensity > 0 && emissive?.getHex()) return 'glows';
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
 * The name of a map that a bake would read, but that has no image yet.
 * @param {any} material
 */
export const pendingMapOf = (material) =>
  SURFACE.find((name) => {
    const { isTexture, isExternalTexture, image } = material[name] ?? {};
    return isTexture && !isExternalTexture && (!image || image.complete === false);
  });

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
 * Gives a standard material the surface of any stock one.
 * @template {Material} T
 * @param {T} target
 * @param {Material} source
 * @returns {T}
 */
export function withSurfaceOf(target, source) {
  copyShared(target, source, SURFACE);
  if (isCutOut(source)) target.alphaTest ||= 0.5;
  return target;
}

/**
 * The material that lights an impostor. The baked values multiply its own.
 * @param {Material} main
 * @returns {Material}
 */
export function impostorMaterialLike(main) {
  const material = copyShared(new CLASSES[familyOf(main) ?? 'Standard'](), main, LIGHTING);
  if ('metalness' in material) material.metalness = 1;
  return Object.assign(material, { name: 'impostor', side: DoubleSide });
}
