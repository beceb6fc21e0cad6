/** Real trees, from ez-tree's presets. */
import { DoubleSide, Group, Mesh, MeshLambertMaterial } from 'three';

/** With plain materials, since its leaf shader ignores instancing. */
export async function makeTree(preset) {
  // It loads its textures as it is imported, which only a browser can.
  const { Tree } = await import('@dgreenheck/ez-tree');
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
