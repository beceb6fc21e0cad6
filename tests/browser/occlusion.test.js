/** Occluders never drop what shows, at several times their image's resolution. */
import * as assert from 'uvu/assert';
import { SOAK } from '../support/checks.js';
import { pageSuite } from '../support/page.js';
import { seeded } from '../support/random.js';
import { randomCamera, randomRow } from '../support/scenes.js';

const test = pageSuite('three-stage.js');

/**
 * One convex thing has no gap, so the pictures must then be equal. Slivers and long triangles that
 * pass the camera are among them. Hills have no gap either, but where two ridges cross.
 */
function randomScene(seed) {
  const random = seeded(seed);
  const center = random.pick([
    [0, 0, 0],
    [0, 0, 0],
    [3e4, 0, -5e4],
  ]);
  const { matrix } = randomCamera(random, center);
  const point = (reach) => random.vector(-reach, reach).map((value, k) => value + center[k]);
  const [a, b, c] = [point(400), point(400), point(random.pick([100, 3000]))];
  const row = randomRow(random, center);
  const shape = random.pick(['triangle', 'triangle', 'sliver', 'box', 'box', 'hills']);
  const hills = { positions: [], indices: [] };
  for (let i = 0; shape === 'hills' && i < 41 * 41; i++) {
    const [x, z] = [(i % 41) * 8 - 160, Math.floor(i / 41) * 8 - 160];
    hills.positions.push(
      x + center[0],
      25 * Math.sin(x / 30 + seed) * Math.cos(z / 40),
      z + center[2],
    );
    if (i % 41 && i > 41) hills.indices.push(i, i - 1, i - 42, i, i - 42, i - 41);
  }
  return {
    matrix: matrix.elements,
    mesh: {
      triangle: { positions: [...a, ...b, ...c] },
      sliver: { positions: [...a, ...b, ...b.map((value) => value + 0.3)] },
      hills,
    }[shape],
    box: { ...row, sx: 40 * row.sx, sy: 40 * row.sy, sz: 20 * row.sz },
    rows: Array.from({ length: random.pick([300, 1500]) }, () => randomRow(random, center)),
    size: { width: random.pick([17, 32]), height: random.pick([16, 23]) },
  };
}

test('the picture with occluders equals the picture without', async ({ inPage }) => {
  const totals = { inView: 0, kept: 0 };
  for (let batch = 0; batch < 3 * SOAK; batch++) {
    const scenes = Array.from({ length: 20 }, (_, k) => randomScene(20 * batch + k));
    const results = await inPage(
      (
        {
          gl,
          THREE,
          DrawList,
          Material,
          Mesh,
          Occluders,
          Renderer,
          bufferOf,
          differences,
          picture,
        },
        all,
      ) => {
        const [renderer, cube] = [new Renderer(gl), Mesh.cube()];
        // With a face twice over it is not closed, so it is drawn from inside too, as it hides.
        const { attributes, index } = new THREE.BoxGeometry();
        const twoSidedCube = new Mesh({
          positions: attributes.position.array,
          indices: [...index.array, 0, 2, 1],
        });
        const [black, white] = [0, 1].map(
          (value) => new Material({ color: [value, value, value, 1], lit: false }),
        );
        return all.map(({ matrix, mesh, box, rows, size }) => {
          const [solid, placed] = [
            mesh ? new Mesh(mesh) : twoSidedCube,
            bufferOf([mesh ? {} : box], { rotation: true }),
          ];
          const occluders = new Occluders(size);
          occluders.add(solid, placed);
          const list = new DrawList(bufferOf(rows, { rotation: true }), cube.bounds);
          const [without, withThem] = [{}, { occluders }].map((options) => {
            list.update(matrix, undefined, options);
            gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
            renderer.setCamera(matrix);
            renderer.drawMeshInstanced(solid, placed, black);
            renderer.drawMeshInstanced(cube, list, white);
            return { pixels: picture(gl), count: list.count };
          });
          return {
            wrong: differences(without.pixels, withThem.pixels),
            inView: without.count,
            kept: withThem.count,
          };
        });
      },
      scenes,
    );
    results.forEach(({ wrong, inView, kept }, k) => {
      assert.is(wrong, 0, `seed ${20 * batch + k}`);
      totals.inView += inView;
      totals.kept += kept;
    });
  }
  assert.ok(totals.kept < 0.95 * totals.inView, JSON.stringify(totals));
});

test('a mesh at a survey origin is hidden by its own buffer, given its matrix', async ({
  inPage,
}) => {
  const counts = await inPage(
    ({ THREE, InstanceBufferMesh, Mesh, Occluders, bufferOf, renderer, watchDraws }) => {
      const houses = bufferOf([{ z: -20, sx: 10, sy: 10 }, { z: -40 }, { x: 16, z: -40 }]);
      const mesh = new InstanceBufferMesh(
        houses,
        new THREE.BoxGeometry(),
        new THREE.MeshBasicMaterial(),
      );
      const camera = new THREE.PerspectiveCamera();
      camera.position.copy(mesh.position.set(5_412_000.3, 0, 610_000.7));
      const scene = new THREE.Scene().add(mesh);
      mesh.updateMatrixWorld();
      const draws = watchDraws();
      for (const bufferToWorld of [undefined, mesh.matrixWorld]) {
        mesh.occluders = new Occluders();
        mesh.occluders.add(Mesh.cube(), houses, bufferToWorld);
        renderer.render(scene, camera);
      }
      return draws.take().map(({ instances }) => instances);
    },
  );
  assert.equal(counts, [3, 2]);
});

test.run();
