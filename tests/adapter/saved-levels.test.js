/** Impostors that have been saved, copied or exported. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('levels-stage.js');

test('loaded levels and clones of them draw the very pixels that built ones do', async ({
  inPage,
}) => {
  const { wrong, errors } = await inPage(async (stage) => {
    const { InstanceBufferModel, builtOnce, loadLevels, makeHouse, onlyLevel, bufferOf, compare } =
      stage;
    const built = await builtOnce(makeHouse, stage.renderer);
    const loaded = await loadLevels(makeHouse(), await built.serialize());
    const cloned = { levels: built.levels.map((level) => level.clone()) };
    cloned.levels.at(-1).material = cloned.levels.at(-1).material.clone();
    const modelOf = (levels, k) => new InstanceBufferModel(bufferOf([{}]), onlyLevel(levels, k));
    return {
      errors: [loaded.errors, built.errors],
      wrong: [loaded, cloned].flatMap((copy) =>
        [1, -1].map((k) => compare(modelOf(copy, k), modelOf(built, k))),
      ),
    };
  });
  assert.equal(...errors);
  for (const each of wrong)
    assert.ok(each.covered > 1000 && each.wrong === 0, JSON.stringify(wrong));
});

test('bytes of the first format still load, and each level looks like its model', async ({
  inPage,
}) => {
  const { triangles, unlike } = await inPage(async (stage) => {
    const { InstanceBufferModel, loadLevels, makeStoredModel, onlyLevel, bufferOf, unlikeness } =
      stage;
    const bytes = await (await fetch('/tests/stored/levels-1.bin')).arrayBuffer();
    const loaded = await loadLevels({ levels: [makeStoredModel()], tint: ['leaves'] }, bytes);
    stage.setup.shadows = false;
    const buffer = bufferOf(
      [-3, 0, 3].map((x) => ({ x, g: 0.3, qy: Math.sin(x), qw: Math.cos(x) })),
      { rotation: true },
    );
    const [first, ...others] = loaded.levels.map(
      (_, k) => new InstanceBufferModel(buffer, onlyLevel(loaded, k)),
    );
    return {
      triangles: loaded.levels.map(stage.trianglesIn),
      unlike: others.map((each) => unlikeness(stage, each, first)),
    };
  });
  assert.equal(triangles, [1000, 550, 336, 2]);
  assert.ok(
    unlike.every((each) => each < 0.25),
    `${unlike}`,
  );
});

test('an export of an impostor, or a plain draw, is an error that names serialize', async ({
  inPage,
}) => {
  const messages = await inPage(async ({ THREE, builtOnce, makeHouse, renderer, withStage }) => {
    const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
    const impostor = (await builtOnce(makeHouse, renderer)).levels.at(-1);
    const attempts = [
      () => impostor.toJSON(),
      () => impostor.geometry.clone(),
      () => new GLTFExporter().parseAsync(new THREE.Group().add(impostor.clone())),
      () => withStage(({ show }) => show(new THREE.Mesh(impostor.geometry, impostor.material))),
    ];
    const messages = [];
    for (const attempt of attempts)
      messages.push(
        await Promise.resolve()
          .then(attempt)
          .then(() => 'it worked', String),
      );
    return messages;
  });
  for (const message of messages)
    assert.match(message, /An impostor .* serialize\(\) and loadLevels\(\)/);
});

test.run();
