/** Runs in the page: a small voxel world, and the plain meshes that should look the same. */
import * as THREE from 'three';
import { CellGrid } from '../../web/index.js';

/** Steps of the values 1 to 4, across the corner where chunks meet, and a pillar behind the camera. */
export function makeSteps() {
  const grid = new CellGrid({ cellSize: [1, 0.5, 1], origin: [0, 0.51, 0] });
  for (let x = -3; x < 3; x++) grid.fill([x, -1, -2], [1, x + 4, 4], 1 + ((x + 3) % 4));
  grid.fill([5, 10, 3], [1, 8, 1], 2);
  return grid;
}

/** Four tiles in a row, each with a pattern. */
export function makeAtlas() {
  const texels = Uint8Array.from({ length: 8 * 2 * 4 }, (_, k) =>
    k % 4 === 3 ? 255 : (k * 73) % 256,
  );
  return Object.assign(new THREE.DataTexture(texels, 8, 2), { needsUpdate: true });
}

/** A Mesh for each part of each cell, by the same options as a CellGridMesh's. */
export function plainCells(grid, { getMeshesAndMaterial, getColor, getTransform }) {
  const group = new THREE.Group();
  const { min, size } = grid.bounds();
  grid.getRegion(min, size).forEach((cell, k) => {
    const at = [k % size[0], Math.floor(k / size[0]) % size[1], Math.floor(k / size[0] / size[1])];
    const center = at.map(
      (value, axis) => grid.origin[axis] + (min[axis] + value + 0.5) * grid.cellSize[axis],
    );
    for (const [geometry, material] of cell ? getMeshesAndMaterial(cell) : []) {
      const mesh = new THREE.Mesh(geometry, getColor ? material.clone() : material);
      if (getColor) mesh.material.color.multiply(new THREE.Color().fromArray(getColor(cell)));
      mesh.matrixAutoUpdate = false;
      mesh.matrix.makeScale(...grid.cellSize).setPosition(...center);
      getTransform?.(center, cell, mesh.matrix.elements);
      group.add(mesh);
    }
  });
  return group;
}
