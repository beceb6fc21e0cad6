/** CellGridMesh, as far as it needs no renderer. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, memoryUsage } from '../web/index.js';
import { CellGridMesh } from '../web/three.js';
import { near, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { ModelledGrid, randomFrame } from './support/worlds.js';

const material = new THREE.MeshBasicMaterial();
const cubes = { getMeshesAndMaterial: () => [[new THREE.BoxGeometry(), material]] };

test('rays meet the same triangle as among plain meshes, those that overhang their cells too', () => {
  const shapes = [
    [],
    [new THREE.BoxGeometry()],
    [new THREE.TetrahedronGeometry(0.4)],
    [new THREE.ConeGeometry(0.3, 3.5, 5), new THREE.PlaneGeometry()],
    [],
  ];
  let hits = 0;
  for (let seed = 0; seed < 6 * SOAK; seed++) {
    const random = seeded(seed);
    const world = new ModelledGrid(randomFrame(random));
    const getTransform =
      seed % 2 ? ([x], _cell, matrix) => void (matrix[13] += Math.sin(x)) : undefined;
    const values = seed % 3 ? [1, 2, 3, 4] : [1, 2, 4];
    const ours = new CellGridMesh(world.grid, {
      getMeshesAndMaterial: (cell) => shapes[cell].map((shape) => [shape, material]),
      getTransform,
      margin: getTransform ? 1 : 0,
    });
    const plain = new THREE.Group();
    for (let k = 0; k < 300; k++) {
      const [at, cell] = [random.vector(k % 9 ? -6 : -60, 6).map(Math.floor), random.pick(values)];
      if (world.grid.get(...at)) continue;
      world.grid.set(...at, cell);
      for (const shape of shapes[cell]) {
        const mesh = Object.assign(new THREE.Mesh(shape, material), { userData: [...at, cell] });
        mesh.position.fromArray(world.corner(at, 0.5));
        mesh.scale.fromArray(world.cellSize);
        if (getTransform) mesh.position.y += Math.sin(mesh.position.x);
        plain.add(mesh);
      }
    }
    const parent = new THREE.Group().add(ours, plain);
    parent.rotation.set(seed, 1, 2);
    parent.scale.set(2, 1, 0.5);
    parent.updateMatrixWorld();
    for (let k = 0; k < 60; k++) {
      const from = parent.localToWorld(
        new THREE.Vector3(
          ...world.corner(random.vector(-90, 90).map((at) => (k % 3 ? at : at / 15))),
        ),
      );
      const to = random
        .pick(plain.children)
        .localToWorld(new THREE.Vector3(...random.vector(-0.6, 0.6)));
      const raycaster = new THREE.Raycaster(
        from,
        to.sub(from).normalize(),
        random.pick([0, 3]),
        random.pick([Infinity, 90]),
      );
      const [[hit], [expected]] = [ours, plain].map((object) => raycaster.intersectObject(object));
      assert.is(Boolean(hit), Boolean(expected));
      if (!hit) continue;
      hits++;
      near(hit.distance, expected.distance, 1e-5);
      const { x, y, z, cell } = hit.cell;
      assert.equal([hit.object === ours, x, y, z, cell], [true, ...expected.object.userData]);
    }
  }
  assert.ok(hits > 100, `${hits} hits`);
});

test('a hit’s normal is the side of the cell, in the grid’s own axes', () => {
  const grid = new CellGrid();
  grid.fill([-1000, -16, -1000], [2000, 16, 2000], 3);
  const mesh = new CellGridMesh(grid, cubes).rotateX(Math.PI / 2);
  mesh.updateMatrixWorld();
  const raycaster = new THREE.Raycaster(
    new THREE.Vector3(2.25, -4.5, 1e5),
    new THREE.Vector3(0, 0, -1),
  );
  assert.equal(
    raycaster.intersectObject(mesh).map(({ cell }) => cell),
    [{ x: 2, y: -1, z: 4, cell: 3, normal: [0, 1, 0] }],
  );
});

test('it is measured, cloned and saved as other objects are', () => {
  const grid = new CellGrid({ cellSize: [2, 2, 2] });
  grid.setRegion([1, 0, 0], [3, 1, 1], [1, 0, 2]);
  const mesh = new CellGridMesh(grid, {
    ...cubes,
    getKey: () => 0,
    getColor: (cell) => [cell, 0, 0],
    cellAttribute: true,
  });
  mesh.translateY(10).updateMatrix();
  for (const object of [mesh, mesh.clone(), new THREE.ObjectLoader().parse(mesh.toJSON())]) {
    const { min, max } = new THREE.Box3().setFromObject(object, true);
    assert.equal([...min, ...max], [2, 10, 0, 8, 12, 2]);
  }
  const [plain] = mesh.toInstancedMesh().children;
  assert.equal(
    [[...plain.instanceColor.array], [...plain.geometry.attributes.cell.array]],
    [
      [1, 0, 0, 2, 0, 0],
      [1, 2],
    ],
  );
});

test('bad answers say what is wrong, and disposing frees all but the grid', () => {
  const grid = new CellGrid();
  grid.set(0, 0, -5, 9);
  const camera = new THREE.PerspectiveCamera();
  const { usedBytes } = memoryUsage();
  let answer = [[{}, material]];
  const mesh = new CellGridMesh(grid, { getMeshesAndMaterial: () => answer });
  throwsError(() => mesh.update(camera), TypeError, /geometry from getMeshesAndMaterial\(9\)/);
  answer = [[new THREE.BoxGeometry(), 'red']];
  throwsError(() => mesh.update(camera), TypeError, /material from getMeshesAndMaterial\(9\)/);
  answer = cubes.getMeshesAndMaterial();
  mesh.update(camera);
  mesh.dispose();
  assert.equal([memoryUsage().usedBytes <= usedBytes, grid.count], [true, 1]);
  mesh.invalidate();
  assert.is(mesh.toInstancedMesh().children[0].count, 1);
});

test('with no arguments it is empty, as react-three-fiber needs to reset a prop', () => {
  const mesh = new CellGridMesh();
  assert.equal([mesh.margin, mesh.boundingBox.isEmpty()], [0, true]);
});

test.run();
