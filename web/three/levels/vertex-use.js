/** What a mesh's materials do with its vertices, and so what a simpler mesh must keep. */
import { isInstanced } from '../drawing/attribute-table.js';
import { hasOwnGlsl } from '../drawing/shader-hooks.js';

/** @import { Mesh } from 'three' */

/** The surface and its motion are accounted for apart, and a tangent follows the normal and the uv. */
const PARTS_OF_SHAPE = ['position', 'skinIndex', 'skinWeight', 'tangent'];

/** @type {(mesh: Mesh) => any[]} */
const materialsOf = ({ material, customDepthMaterial, customDistanceMaterial }) =>
  [material, customDepthMaterial, customDistanceMaterial].flat().filter(Boolean);

/** @param {any} material */
export const hasOwnCode = (material) =>
  hasOwnGlsl(material) || Object.values(material).some((value) => value?.isNode);

/**
 * The names of the attributes that may show in its picture. The caller's own code may read any.
 * @param {Mesh} mesh
 */
export function attributesShownBy(mesh) {
  const materials = materialsOf(mesh);
  const readsAny = materials.some(hasOwnCode);
  const uvSets = materials
    .flatMap((material) => Object.values(material))
    .flatMap((value) => (value?.isTexture ? `uv${value.channel || ''}` : []));
  return Object.entries(mesh.geometry.attributes)
    .filter(([name, attribute]) => !PARTS_OF_SHAPE.includes(name) && !isInstanced(attribute))
    .map(([name]) => name)
    .filter((name) => readsAny || ['normal', 'color', ...uvSets].includes(name));
}

/**
 * Whether a map moves its vertices. The geometry then does not say which of them the shape needs.
 * @param {Mesh} mesh
 */
export const isDisplaced = (mesh) => materialsOf(mesh).some((material) => material.displacementMap);
