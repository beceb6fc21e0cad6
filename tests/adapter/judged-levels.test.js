/** Levels of ordinary game models and of awkward materials, which are checked by drawing them. */
import * as assert from 'uvu/assert';
import { assertLookTheSame } from '../support/looks.js';
import { pageSuite } from '../support/page.js';

const test = pageSuite('levels-stage.js');

test('a lit house, a van with glass, a lattice and instanced leaves get impostors, and look the same', async ({
  inPage,
}) => {
  const { looks, specks } = await inPage(async (stage) => {
    const { buildLevels, renderer, withYardsticks } = stage;
    const [looks, specks] = [[], []];
    await withYardsticks(true, async (yardstickFor) => {
      for (const name of ['makeHouse', 'makeVan', 'makeLattice', 'makeInstancedTree']) {
        const plain = stage[name]();
        if (name === 'makeInstancedTree' && stage.backend !== 'webgl') {
          const { MeshLambertNodeMaterial, DoubleSide } = await import('three/webgpu');
          plain.children[1].material = new MeshLambertNodeMaterial({ side: DoubleSide });
        }
        const built = await buildLevels(plain, { renderer });
        const at = (size) => ({
          ...yardstickFor(plain, { size })(built),
          pictures: null,
          name: `${name} at ${size}`,
        });
        looks.push(at(40), at(14));
        specks.push(at(0.85 * stage.impostorSizeOf(built)));
      }
    });
    return { looks, specks };
  });
  assertLookTheSame(looks);
  for (const { name, triangles, weight } of specks)
    assert.ok(
      triangles === 2 && Math.abs(weight - 1) < 0.25,
      `${name}: ${triangles} triangles weigh ${weight}`,
    );
});

test('in the dark, an impostor shows the lights of its model', async ({ inPage }) => {
  const [ours, expected] = await inPage(async (stage) => {
    const { InstanceBufferModel, builtOnce, makeHouse, onlyLevel, bufferOf, scene, show } = stage;
    const built = await builtOnce(makeHouse, stage.renderer);
    scene.remove(...scene.children.filter(({ isLight }) => isLight));
    const buffer = bufferOf(
      Array.from({ length: 25 }, (_, k) => ({
        x: 1.5 * (k % 5) - 3,
        z: 1.5 * Math.floor(k / 5) - 3,
        sx: 0.2,
        sy: 0.2,
        sz: 0.2,
      })),
    );
    return [-1, 0].map((k) =>
      show(new InstanceBufferModel(buffer, onlyLevel(built, k))).reduce(
        (sum, each, at) => sum + (at % 4 ? 0 : (each / 255) ** 2.2),
        0,
      ),
    );
  });
  assert.ok(expected > 50 && Math.abs(ours / expected - 1) < 0.3, `${ours} for ${expected}`);
});

test('whatever its code does with a vertex, a level takes over only where that cannot be seen', async ({
  inPage,
}) => {
  const results = await inPage(async ({ THREE, backend, buildLevels, renderer, trianglesIn }) => {
    const tsl = backend !== 'webgl' && (await import('three/tsl'));
    const { x, y } = tsl.positionGeometry ?? {};
    const moved = (declared, glsl, nodeOf) => {
      const material = new THREE.MeshLambertMaterial({ color: 'darkred', side: THREE.DoubleSide });
      if (tsl)
        return Object.assign(material, {
          positionNode: tsl.positionLocal.add(tsl.vec3(0, 0, nodeOf())),
        });
      material.customProgramCacheKey = () => glsl;
      material.onBeforeCompile = (shader) => {
        shader.uniforms.time = { value: 0 };
        shader.vertexShader = `${declared}\n${shader.vertexShader}`.replace(
          '#include <begin_vertex>',
          `$&\ntransformed.z += ${glsl};`,
        );
      };
      return material;
    };
    const materials = {
      still: moved('', '0.0', () => 0),
      flag: moved('', '0.2 * sin(9.0 * position.x)', () => x.mul(9).sin().mul(0.2)),
      'a clock at 0': moved('uniform float time;', 'sin(time) * position.y * position.y', () =>
        tsl.uniform(0).sin().mul(y).mul(y),
      ),
      'an attribute of the buffer': moved(
        'attribute float bend;',
        'bend * position.y * position.y',
        () => tsl.attribute('bend', 'float').mul(y).mul(y),
      ),
    };
    const sizes = {};
    for (const [name, material] of Object.entries(materials)) {
      const sheet = new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 20, 20), material);
      const { levels, errors } = await buildLevels(sheet, { renderer, impostor: false });
      const flat = levels.findIndex((level) => trianglesIn(level) < 20);
      sizes[name] = flat < 0 ? 0 : 2 / errors[flat];
    }
    return sizes;
  });
  const { still, ...moving } = results;
  assert.ok(still > 500, `${still}`);
  for (const [name, size] of Object.entries(moving))
    assert.ok(size <= 12, `${name} is flat at ${size} pixels`);
});

test('a level is judged in the poses of the clips', async ({ inPage }) => {
  const { looks, triangles } = await inPage(
    async ({ buildLevels, makeFighter, renderer, looksAt, trianglesIn }) => {
      const built = await buildLevels(makeFighter({ detail: 2, armed: false }), { renderer });
      const atRest = { levels: built.levels, errors: built.errors };
      return {
        looks: await looksAt([40, 14], { atRest }),
        triangles: built.levels.map(trianglesIn),
      };
    },
  );
  assertLookTheSame(looks);
  assert.ok(triangles.at(-1) < triangles[0] / 2, `${triangles}`);
});

test('a clip that moves only a part which coarse levels lose is no obstacle', async ({
  inPage,
}) => {
  const lost = await inPage(async ({ THREE, buildLevels, renderer }) => {
    const paint = new THREE.MeshLambertMaterial();
    const eye = new THREE.SphereGeometry(0.01).translate(0, 0, 1);
    eye.morphAttributes.position = [eye.attributes.position];
    const head = new THREE.Mesh(new THREE.SphereGeometry(), paint).add(
      Object.assign(new THREE.Mesh(eye, paint), { name: 'eye' }),
    );
    const blink = new THREE.NumberKeyframeTrack('eye.morphTargetInfluences[0]', [0, 1], [0, 1]);
    const { levels } = await buildLevels(
      { levels: [head], clips: [new THREE.AnimationClip('blink', 1, [blink])] },
      { renderer },
    );
    return !levels.at(-1).getObjectByName('eye').isMesh;
  });
  assert.ok(lost);
});

test.run();
