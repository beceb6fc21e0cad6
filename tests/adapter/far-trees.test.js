/** Trees by the yardstick: alone, in a forest, fading, and with awkward leaves. */
import * as assert from 'uvu/assert';
import { assertLookTheSame } from '../support/looks.js';
import { pageSuite } from '../support/page.js';

const test = pageSuite('levels-stage.js');

test('a far tree is an impostor that looks like the tree, with and without antialiasing', async ({
  inPage,
}) => {
  const results = await inPage(async ({ builtOnce, makeTree, renderer, looksAt }) => {
    const tree = await builtOnce(makeTree, renderer);
    return [
      ...(await looksAt([100, 40, 14], { tree })),
      ...(await looksAt([40, 14], { aliased: tree }, false)),
    ];
  });
  assertLookTheSame(results);
  for (const { name, triangles } of results) if (name.endsWith('14')) assert.is(triangles, 2, name);
});

test('its trunk is unbroken, and a forest ten trees deep hides the sky', async ({ inPage }) => {
  const { gaps, leaks } = await inPage(
    async ({ builtOnce, makeTree, renderer, withYardsticks }) => {
      const tree = await builtOnce(makeTree, renderer);
      return withYardsticks(true, (yardstickFor) => {
        /** How far the blue of each pixel is below the sky's, in the first frame. */
        const shadesOf = ([picture]) =>
          picture.filter((_, k) => k % 3 === 2).map((each) => picture[2] - each);
        const { width, truth, ours } = yardstickFor(tree.levels[0], { size: 14 })(tree).pictures;
        // Each row of each tile, which is 20 pixels wide.
        const rowsOf = (shades) =>
          Array.from({ length: shades.length / 20 }, (_, k) =>
            shades.slice(20 * k, 20 * k + 20).reduce((a, b) => a + b),
          );
        const rows = rowsOf(shadesOf(ours));
        const gaps = rowsOf(shadesOf(truth)).filter(
          (each, k) => each > 70 && rows[k] < each / 4,
        ).length;

        const deep = yardstickFor(tree.levels[0], { size: 14, depth: 10 })(tree).pictures;
        const [wanted, drawn] = [deep.truth, deep.ours].map(shadesOf);
        const full = Math.max(...wanted);
        const inCrowns = (shades) =>
          shades.reduce((sum, each, k) => sum + (wanted[k] > 0.9 * full ? each : 0), 0);
        return { gaps: width === 80 && gaps, leaks: 1 - inCrowns(drawn) / inCrowns(wanted) };
      });
    },
  );
  assert.is(gaps, 0);
  assert.ok(leaks < 0.12, `${leaks}`);
});

test('leaves that blend, cover samples, are faint or are lit as a ball do not jump as the impostor takes over', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ AWKWARD_TREES, buildLevels, renderer, looksAt, impostorSizeOf }) => {
      const results = [];
      for (const [name, make] of Object.entries(AWKWARD_TREES)) {
        const built = await buildLevels(make(), { renderer });
        results.push(...(await looksAt([0.85 * impostorSizeOf(built)], { [name]: built })));
      }
      return results;
    },
  );
  for (const { name, triangles, weight, plainWeight } of results) {
    const change = Math.min(Math.abs(weight - 1), Math.abs(weight - plainWeight));
    assert.ok(triangles === 2 && change < 0.15, `${name}: ${triangles} triangles weigh ${weight}`);
  }
});

test('close up, a built tree has the pixels of the plain one', async ({ inPage }) => {
  const results = await inPage(async (stage) => {
    const {
      THREE,
      InstanceBufferModel,
      buildLevels,
      makeBush,
      makeTree,
      bufferOf,
      camera,
      setup,
      compare,
    } = stage;
    setup.shadows = false;
    const check = async (plain, distance) => {
      const built = await buildLevels(plain, { impostor: false });
      const middle = new THREE.Box3().setFromObject(plain).getCenter(new THREE.Vector3());
      camera.position.copy(middle).z += distance;
      camera.lookAt(middle);
      const model = new InstanceBufferModel(bufferOf([{}]), built, { pixelError: 1e-3 });
      return { ...compare(model, plain), levels: built.levels.length };
    };
    // Mipmaps thin the bush's leaves and not the tree's, which are therefore left alone at any distance.
    return [await check(makeBush(500, 0.9), 2.2), await check(makeTree(), 6)];
  });
  for (const { covered, wrong, levels } of results)
    assert.ok(levels > 1 && covered > 500 && wrong <= covered / 100, JSON.stringify(results));
});

test('it fades to nothing smoothly, and leaves an opaque canvas opaque', async ({ inPage }) => {
  const { whole, fading, leastAlpha } = await inPage(async (stage) => {
    const {
      THREE,
      InstanceBufferModel,
      builtOnce,
      makeStatue,
      bufferOf,
      backend,
      withNodeRenderer,
    } = stage;
    const built = await builtOnce(makeStatue, stage.renderer);
    const model = new InstanceBufferModel(
      bufferOf([{ y: -1.2, z: -5 }]),
      { levels: built.levels.slice(-1) },
      { fade: 0.5 },
    );
    const scene = new THREE.Scene().add(model);
    scene.background = new THREE.Color('white');
    const measure = ({ renderer }) => {
      renderer.setSize(64, 64);
      const read = () => {
        renderer.render(scene, new THREE.PerspectiveCamera(40));
        const copy = new OffscreenCanvas(64, 64).getContext('2d');
        copy.drawImage(renderer.domElement, 0, 0);
        return copy.getImageData(0, 0, 64, 64).data;
      };
      const before = read();
      model.maxDistance = 5 / 0.75;
      const after = read();
      // With no light the statue is black.
      const inside = after.filter((_, k) => k % 4 === 0 && before[k] < 5);
      return {
        whole: inside.length,
        fading: inside.filter((each) => each > 30 && each < 240).length,
        leastAlpha: Math.min(...after.filter((_, k) => k % 4 === 3)),
      };
    };
    return backend === 'webgl'
      ? measure({ renderer: new THREE.WebGLRenderer({ antialias: true }) })
      : withNodeRenderer(measure, { antialias: true, alpha: true });
  });
  assert.ok(whole > 300 && fading > 0.95 * whole, `${fading} of ${whole}`);
  assert.is(leastAlpha, 255);
});

test('the impostor follows a later change to the colour of the leaves, and the trunk does not', async ({
  inPage,
}) => {
  const results = await inPage(async ({ buildLevels, makeTree, renderer, looksAt }) => {
    const pure = makeTree(({ material }) => material.color.setRGB(0, 0.3, 0));
    const tree = await buildLevels(pure, { renderer });
    const results = [];
    for (const color of ['darkorange', 'black']) {
      pure.children[1].material.color.set(color);
      results.push(...(await looksAt([14], { [color]: tree })));
    }
    return results;
  });
  assertLookTheSame(results);
  assert.equal(
    results.map(({ triangles }) => triangles),
    [2, 2],
  );
});

test.run();
