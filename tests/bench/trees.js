/** Real trees, from ez-tree's presets. */
import { Tree } from '@dgreenheck/ez-tree';
import { DoubleSide, Group, Mesh, MeshLambertMaterial } from 'three';

/** With plain materials, since its leaf shader ignores instancing. */
export async function makeTree(preset) {
  const tree = new Tree();
  tree.loadPreset(preset);
  const meshes = [tree.branchesMesh, tree.leavesMesh].map(({ geometry, material }) => {
    const { name, color, map, alphaTest } = material;
    const plain = new MeshLambertMaterial({ name, color, map, alphaTest });
    if (alphaTest) plain.side = DoubleSide;
    return new Mesh(geometry.scale(0.25, 0.25, 0.25), plain);
  });
  while (!meshes.every(({ material }) => material.map?.image !== null))
    await new Promise((resolve) => setTimeout(resolve, 10));
  return new Group().add(...meshes);
}
