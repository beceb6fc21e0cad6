/** A CellGridMesh looks as a plain mesh in each cell would. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

/** Where cubes meet, either may have the pixel. */
const SEAMS = 25;

test('textures, sub-meshes, arrays of materials and shadows, through edits and new answers', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, CellGridMesh, makeSteps, makeAtlas, plainCells, compare, parent }) => {
      const [box, ball] = [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.8, 8, 4)];
      const paint = (color) => new THREE.MeshLambertMaterial({ color });
      const looks = {
        1: [[box, new THREE.MeshStandardMaterial({ map: makeAtlas() })]],
        2: [[box, ['red', 'red', 'lime', 'lime', 'blue', 'blue'].map(paint)]],
        3: [
          [box, paint('tan')],
          [ball, paint('teal')],
        ],
        4: [],
        5: [[ball, paint('pink')]],
      };
      const options = { getMeshesAndMaterial: (cell) => looks[cell], isOpaque: (cell) => cell < 4 };
      const grid = makeSteps();
      const ours = new CellGridMesh(grid, options);
      return [
        () => {},
        () => grid.fill([-2, 0, 0], [4, 9, 2], 0),
        () => grid.fill([-1, 5, 2], [3, 1, 1], 5),
        () => [(looks[2] = looks[5]), ours.invalidate()],
        () => [parent.rotateY(2), parent.scale.set(-1, 1.5, 1)],
      ].map((change) => (change(), compare(ours, plainCells(grid, options))));
    },
  );
  assertAlike(results, SEAMS);
});

test('colours, and matrices that shear and mirror', async ({ inPage }) => {
  const results = await inPage(({ THREE, CellGridMesh, makeSteps, plainCells, compare }) => {
    const look = [[new THREE.ConeGeometry(0.5, 1, 5), new THREE.MeshLambertMaterial()]];
    let lean = 0.5;
    const getColor = (cell) => [cell / 4, 1 - cell / 4, 0.5];
    const getTransform = (_position, cell, matrix) => {
      matrix[0] *= cell % 2 ? -1 : 1;
      matrix[4] = lean;
    };
    return [{ getColor }, { getTransform }, { getColor, getTransform }].flatMap((more) => {
      const options = { getKey: () => 0, getMeshesAndMaterial: () => look, ...more };
      const ours = new CellGridMesh(makeSteps(), options);
      const before = compare(ours, plainCells(ours.grid, options));
      lean = -lean;
      ours.invalidate(ours.boundingBox);
      return [before, compare(ours, plainCells(ours.grid, options))];
    });
  });
  assertAlike(results, SEAMS);
});

test('each of a cube camera’s faces sees its own cells', async ({ inPage }) => {
  const result = await inPage(
    async ({
      THREE,
      makeCubeTarget,
      CellGrid,
      CellGridMesh,
      plainCells,
      compare,
      setup,
      renderer,
      scene,
      camera,
    }) => {
      const grid = new CellGrid();
      for (const at of [
        [20, 3, 0],
        [-24, 3, 0],
        [0, 20, 0],
        [0, 3, 20],
      ])
        grid.fill(at, [4, 4, 4], 1);
      const look = [[new THREE.BoxGeometry(), new THREE.MeshNormalMaterial()]];
      const options = { getMeshesAndMaterial: () => look };
      const target = await makeCubeTarget(64);
      const cube = new THREE.CubeCamera(0.5, 50, target).translateY(3);
      const ball = new THREE.Mesh(
        new THREE.SphereGeometry(4),
        new THREE.MeshBasicMaterial({ envMap: target.texture }),
      );
      setup.render = () => {
        cube.update(renderer, scene);
        renderer.render(ball, camera);
      };
      return compare(new CellGridMesh(grid, options), plainCells(grid, options));
    },
  );
  assertAlike(result);
});

test('it draws only the chunks that are in view and not behind an occluder', async ({ inPage }) => {
  const counts = await inPage(
    ({ THREE, CellGrid, CellGridMesh, Occluders, show, setup, watchDraws, camera }) => {
      setup.shadows = false;
      camera.position.set(0, 2, 8);
      camera.lookAt(0, 2, 0);
      const grid = new CellGrid();
      for (const z of [0, -40, 60]) grid.set(0, 1, z, 1);
      const ours = new CellGridMesh(grid, {
        getMeshesAndMaterial: () => [[new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()]],
      });
      const wall = new Occluders();
      wall.add({ positions: [-99, -99, -9, 99, -99, -9, 0, 99, -9] });
      const draws = watchDraws();
      for (const change of [{}, { occluders: wall }, { frustumCulled: false }])
        show(Object.assign(ours, change));
      return draws.take().map(({ instances }) => instances);
    },
  );
  assert.equal(counts, [2, 1, 3]);
});

test.run();
