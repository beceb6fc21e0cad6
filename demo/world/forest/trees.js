/** Real, textured trees of about 20,000 triangles each, from ez-tree's presets. */
import { Tree } from '@dgreenheck/ez-tree';
import { Group, Mesh, MeshLambertMaterial } from 'three';
import { keepLeavesInMipmaps } from './leaf-mipmaps.js';

/** From ez-tree's units to metres. */
const SCALE = 0.25;
/** In square metres. */
export const AREA_PER_TREE = 200;

/** @param {string} preset */
async function growTree(preset) {
  const tree = new Tree();
  tree.loadPreset(preset);
  const meshes = [tree.branchesMesh, tree.leavesMesh].map((mesh) => {
    // Plain materials, since ez-tree's leaf shader ignores instancing.
    const { name, color, map, alphaTest, side } = /** @type {MeshLambertMaterial} */ (
      mesh.material
    );
    const material = new MeshLambertMaterial({ name, color, map, alphaTest, side });
    return new Mesh(mesh.geometry.scale(SCALE, SCALE, SCALE), material);
  });
  // An impostor is a picture of the tree, so the textures must be there. ez-tree does not say when they are.
  while (meshes.some(({ material }) => !material.map?.image))
    await new Promise((resolve) => setTimeout(resolve, 10));
  const { map, alphaTest } = meshes[1].material;
  if (map && !map.mipmaps.length) keepLeavesInMipmaps(map, alphaTest);
  return Object.assign(new Group().add(...meshes), { name: preset });
}

/** A pine and an oak. Their materials are named `branches` and `leaves`. */
export const growTrees = () => Promise.all(['Pine Medium', 'Oak Medium'].map(growTree));
