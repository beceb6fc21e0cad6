import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('stage.js');
const [BLACK, WHITE, RED, GREEN] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
].map((rgb) => [...rgb, 255]);

test('from a capacity of 1: add, draw, add, draw shows both, in one call each', async ({
  inPage,
}) => {
  const result = await inPage(({ InstanceBuffer, renderer, show, at }) => {
    const buffer = new InstanceBuffer({ capacity: 1 });
    show(buffer);
    buffer.addInstance(-2, 0, 0, 1, 1, 1, 1, 0, 0);
    show(buffer);
    buffer.addInstance(2, 0, 0, 1, 1, 1, 0, 1, 0);
    show(buffer);
    show(buffer);
    return [at(-2), at(0), at(2), renderer.stats];
  });
  assert.equal(result, [RED, BLACK, GREEN, { drawCalls: 3, instances: 5, uploadedBytes: 120 }]);
});

test('a buffer is drawn whole after another has grown by 100 MB', async ({ inPage }) => {
  const seen = await inPage(({ InstanceBuffer, bufferOf, show, at }) => {
    const buffer = bufferOf([{ x: -2 }, { x: 2 }]);
    show(buffer);
    new InstanceBuffer({ capacity: 2_500_000 }).dispose();
    buffer.setColor(1, 1, 0, 0);
    show(buffer);
    return [at(-2), at(2)];
  });
  assert.equal(seen, [WHITE, RED]);
});

test('two contexts both get a change', async ({ inPage }) => {
  const seen = await inPage((one) =>
    one.withStage((other) => {
      const buffer = one.bufferOf([{}]);
      for (const stage of [one, other]) stage.show(buffer);
      buffer.setColor(0, 0, 1, 0);
      return [one, other].map((stage) => (stage.show(buffer), stage.at(0)));
    }),
  );
  assert.equal(seen, [GREEN, GREEN]);
});

test('edits made before and during a context loss are both in the restored picture', async ({
  inPage,
}) => {
  const seen = await inPage(async ({ gl, bufferOf, contextSwitch, show, at }) => {
    const buffer = bufferOf([{ x: -2 }, { x: 2 }]);
    const context = contextSwitch(gl);
    show(buffer);
    buffer.setColor(0, 1, 0, 0);
    await context.lose();
    buffer.setColor(1, 0, 1, 0);
    show(buffer);
    await context.restore();
    gl.getError();
    show(buffer);
    return [at(-2), at(2)];
  });
  assert.equal(seen, [RED, GREEN]);
});

test('a mirrored cube looks like a plain one: lit or blended, with normals or without', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ Material, Mesh, bufferOf, renderer, cube, lookAt, show, differences, litPixels }) => {
      const indices = [
        1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0,
        2, 3, 0, 3, 1,
      ];
      const positions = [...Array(24).keys()].map((i) => (((i / 3) >> (i % 3)) & 1) - 0.5);
      const flat = new Mesh({ positions, indices });
      renderer.setCamera(lookAt([3, 2, 4]));
      return [false, true].flatMap((transparent) => {
        const material = new Material({ color: [1, 1, 1, 0.5], transparent });
        const draw = (mesh, sx, sy) =>
          show(
            bufferOf([
              { x: -1, sy: 2 },
              { x: 1, sx, sy },
            ]),
            material,
            mesh,
          );
        const plain = draw(cube, 1, 1);
        const others = [draw(cube, -1, 1), draw(cube, -1, -1), draw(flat, 1, 1), draw(flat, 1, -1)];
        return others.map((other) => litPixels(plain) > 500 && differences(plain, other) < 8);
      });
    },
  );
  assert.equal(results, Array(8).fill(true));
});

test('records, matrices and vertices moved by hand all give the same lit picture', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ Material, Mesh, mat4, quat, bufferOf, renderer, lookAt, show, differences, litPixels }) => {
      const corners = [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ];
      const slope = new Mesh({ positions: corners.flat(), normals: Array(9).fill(1) });
      const [qx, qy, qz, qw] = quat.fromEuler([], 20, -30, 15);
      const lit = new Material();
      renderer.setCamera(lookAt([1, 3, 6]));
      return [
        [3, 1, 2],
        [-3, 1, 2],
        [3, 2, 0],
      ].map(([sx, sy, sz]) => {
        const m = mat4.fromRotationTranslationScale([], [qx, qy, qz, qw], [0, -1, 0], [sx, sy, sz]);
        const moved = corners.flatMap((c) =>
          [0, 1, 2].map((k) => m[k] * c[0] + m[4 + k] * c[1] + m[8 + k] * c[2] + m[12 + k]),
        );
        const expected = show(bufferOf([{}]), lit, new Mesh({ positions: moved }));
        // A raw quaternion acts as if it were normalised.
        const records = bufferOf(
          new Float32Array([0, -1, 0, sx, sy, sz, 1, 1, 1, 1, qx * 9, qy * 9, qz * 9, qw * 9]),
          { rotation: true },
        );
        const pictures = [show(records, lit, slope), show(new Float32Array(m), lit, slope)];
        return (
          litPixels(expected) > 150 && pictures.every((each) => differences(each, expected) < 8)
        );
      });
    },
  );
  assert.equal(results, [true, true, true]);
});

test('light is ambient plus colour times the cosine, under any camera', async ({ inPage }) => {
  const seen = await inPage(({ Material, mat4, FRONT, bufferOf, renderer, show, at }) => {
    renderer.setLight({ ambient: [0.2, 0, 0], direction: [0, -3, -4], color: [0, 1, 0.5] });
    const buffer = bufferOf([{ sx: 2, sy: 2, b: 0.5 }]);
    const cameras = [FRONT, mat4.scale([], FRONT, [-1, 1, 1]), mat4.scale([], FRONT, [1, 1, -1])];
    return cameras.map(
      (camera) => (renderer.setCamera(camera), show(buffer, new Material()), at(0)),
    );
  });
  assert.equal(seen, [
    [51, 204, 51, 255],
    [51, 204, 51, 255],
    [51, 0, 0, 255],
  ]);
});

test('two translucent quads blend in the right order from both sides', async ({ inPage }) => {
  const seen = await inPage(
    ({ DrawList, Material, Mesh, bufferOf, renderer, lookAt, show, at }) => {
      const quad = new Mesh({
        positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
        indices: [0, 1, 2, 0, 2, 3],
      });
      const buffer = bufferOf([
        { z: 1, g: 0, b: 0, a: 0.6 },
        { z: -1, r: 0, b: 0, a: 0.6 },
      ]);
      const list = new DrawList(buffer, quad.bounds, { sort: 'back-to-front' });
      return [5, -5].map((z) => {
        list.update(lookAt([0, 0, z]));
        renderer.setCamera(lookAt([0, 0, z]));
        show(list, new Material({ lit: false, transparent: true }), quad);
        return at(0.1, 0.3);
      });
    },
  );
  assert.equal(seen, [
    [153, 61, 0, 255],
    [61, 153, 0, 255],
  ]);
});

test('it sets the state that it needs, and leaves the depth buffer clearable', async ({
  inPage,
}) => {
  const result = await inPage(({ gl, Material, bufferOf, show, at }) => {
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ZERO, gl.ONE);
    gl.cullFace(gl.FRONT_AND_BACK);
    gl.depthFunc(gl.GREATER);
    const buffer = bufferOf([{ z: 1, g: 0, b: 0, a: 0.25 }, { z: -1 }]);
    show(buffer);
    const opaque = at(0);
    show(buffer, new Material({ transparent: true }));
    return [opaque, gl.getParameter(gl.DEPTH_WRITEMASK)];
  });
  assert.equal(result, [RED, true]);
});

test('a world far from the origin is drawn as it would be at the origin', async ({ inPage }) => {
  const result = await inPage(
    ({ Material, bufferOf, renderer, lookAt, show, differences, litPixels }) => {
      const [near, far] = [0, 8e6].map((x) => {
        renderer.setCamera(lookAt([x + 1.3, 1.2, x + 2.1], [x, 0, x]));
        return show(bufferOf([{ x, z: x }]), new Material());
      });
      return litPixels(near) > 500 && differences(near, far);
    },
  );
  assert.ok(result !== false && result < 8, `${result} pixels differ`);
});

test('all the levels of a list are drawn from one upload', async ({ inPage }) => {
  const result = await inPage(
    ({ DrawList, Material, FRONT, bufferOf, renderer, cube, clear, at }) => {
      const list = new DrawList(bufferOf([{ x: 3 }, { x: 0 }, { x: 50 }, { x: -3 }]), cube.bounds, {
        lod: [2],
      });
      list.update(FRONT, [0, 0, 0]);
      clear();
      [
        [1, 0, 0, 1],
        [0, 1, 0, 1],
      ].forEach((color, k) =>
        renderer.drawMeshInstanced(cube, list.level(k), new Material({ color, lit: false })),
      );
      return [at(-3), at(0), at(3), renderer.stats];
    },
  );
  assert.equal(result, [GREEN, RED, GREEN, { drawCalls: 2, instances: 3, uploadedBytes: 120 }]);
});

test('a level that moves within its list is drawn from its new place', async ({ inPage }) => {
  const seen = await inPage(({ DrawList, FRONT, bufferOf, cube, show, at }) => {
    const list = new DrawList(
      bufferOf([{ x: -3, g: 0, b: 0 }, { x: 0 }, { x: 3, r: 0, b: 0 }]),
      cube.bounds,
      { lod: [2] },
    );
    return [
      [-1.5, 0, 0],
      [3, 0, 0],
    ].map((eye) => {
      list.update(FRONT, eye);
      show(list.level(1));
      return [at(-3), at(0), at(3)];
    });
  });
  assert.equal(seen, [
    [BLACK, BLACK, GREEN],
    [RED, WHITE, BLACK],
  ]);
});

test('count draws the first few; too many, or a pack() view, throws', async ({ inPage }) => {
  const result = await inPage(({ bufferOf, cube, unlit, show, at }) => {
    const buffer = bufferOf(Array.from({ length: 8 }, (_, i) => ({ x: i - 3 })));
    const attempts = [
      () => show(buffer, unlit, cube, 9),
      () => show(buffer.pack()),
      () => show(new Float32Array(15)),
    ];
    const errors = attempts.map((attempt) => {
      try {
        return attempt() && 'drawn';
      } catch (error) {
        return error.name;
      }
    });
    show(buffer, unlit, cube, 2);
    return [errors, at(-2), at(-1)];
  });
  assert.equal(result, [['RangeError', 'TypeError', 'RangeError'], WHITE, BLACK]);
});

test('a mesh with more than 65,535 vertices is indexed whole', async ({ inPage }) => {
  const seen = await inPage(({ Mesh, bufferOf, unlit, show, at }) => {
    const positions = new Float32Array(65_536 * 3);
    positions.set([-1, -1, 0, 1, -1, 0, 0, 1, 0], 65_533 * 3);
    show(bufferOf([{}]), unlit, new Mesh({ positions, indices: [65_533, 65_534, 65_535] }));
    return at(0);
  });
  assert.equal(seen, WHITE);
});

test('every pixel of a grid shows the cell that a ray through it hits, with no gaps', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ gl, CellGrid, InstancedRenderContext, Material, SIDE, renderer, cube, clear, picture }) => {
      const grid = new CellGrid({ cellSize: [2, 1, 2] });
      grid.setRegion(
        [-2, -3, -1],
        [4, 6, 2],
        Uint16Array.from({ length: 48 }, (_, i) => (i > 23 && i % 5 === 0 ? 0 : i + 1)),
      );
      const getMeshesAndMaterial = (cell) => [
        [cube, new Material({ color: [cell / 255, 0, 0, 1], lit: false })],
      ];
      const palette = {
        getKey: () => 0,
        getColor: (cell) => [cell / 255, 0, 0],
        getMeshesAndMaterial: () => [[cube, new Material({ lit: false })]],
        cellAttribute: true,
      };
      return [{}, { getTransform() {} }, palette, { ...palette, getTransform() {} }].map(
        (options) => {
          clear();
          new InstancedRenderContext({ getMeshesAndMaterial, ...options }).renderInstanced(
            grid,
            renderer,
          );
          const world = (pixel) => ((pixel + 0.5) / SIDE) * 8 - 4;
          const shown = picture(gl).filter((_, i) => i % 4 === 0);
          const hit = (i) =>
            grid.raycast([world(i % SIDE), world(Math.floor(i / SIDE)), 9], [0, 0, -1])?.cell ?? 0;
          return [
            shown.filter((cell, i) => cell !== hit(i)).length,
            shown.filter(Boolean).length / shown.length,
          ];
        },
      );
    },
  );
  assert.equal(results, Array(4).fill([0, 0.75]));
});

test.run();
