/** Instances that play, fade and carry equipment look as clones under AnimationMixer do. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');
/** In pixels. Between two frames a limb may be off by under a hundredth of its length. */
const SLACK = 24;

test('fades, interruptions and what follows are drawn in every level and shadow, at any date', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const { InstanceBufferModel, MixerTwin, animationAttributes, bufferOf, compare } = stage;
    const fighter = stage.makeFighter();
    // Its fingers give the far level another rig, which the same clips move.
    const models = [fighter, { ...fighter, levels: stage.makeFighter({ fingers: 1 }).levels }];
    const rows = [-3, -1, 1, 3].map((x) => ({ x, z: x < 0 ? 2 : -3, sx: 2, sy: 2, sz: 2 }));
    const buffer = bufferOf(rows, { attributes: animationAttributes });
    const levels = models.flatMap((each) => each.levels);
    const army = new InstanceBufferModel(buffer, { ...fighter, levels }, { lod: [10.5] });
    return [0, 40 * 86400 + 0.1].flatMap((start) => {
      const twins = rows.map(({ x }) => new MixerTwin(models[+(x > 0)]));
      const plain = stage.placedTwins(buffer, twins);
      const play = (index, ...order) => (army.play(index, ...order), twins[index].play(...order));
      const after = (seconds) => {
        army.time += seconds;
        for (const twin of twins) twin.advance(seconds);
        return compare(army, plain);
      };
      army.time = start;
      for (const index of [0, 1, 2, 3]) play(index, 'Walk', { speed: 1.3 - index });
      const pictures = [after(0.33)];
      play(0, 'Chop', { fade: 0.4 });
      play(1, 'Chop', { then: 'Fall', speed: 1.7 });
      play(2, 'Chop', { fade: 0.3, then: 'Walk' });
      pictures.push(after(0.19));
      play(0, 'Fall', { fade: 0.4 });
      play(3, 'Idle', { fade: 0.6 });
      return [...pictures, after(0.17), after(0.27), after(0.6), after(1000.3)];
    });
  });
  assertAlike(results, SLACK);
});

test('blends, masks and root motion are drawn in every level and shadow', async ({ inPage }) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, BlendingTwin, TICK, animationAttributes, bufferOf, compare } =
      stage;
    const walker = stage.makeWalker();
    const models = [walker, { ...walker, levels: stage.makeFighter({ fingers: 1 }).levels }];
    const rows = [-3, -1, 1, 3].map((x) => ({ x, z: x < 0 ? 1 : -6, sx: 2, sy: 2, sz: 2 }));
    const buffer = bufferOf(rows, { attributes: animationAttributes });
    const levels = models.flatMap((each) => each.levels);
    const army = new InstanceBufferModel(
      buffer,
      { ...models[0], levels },
      { lod: [10.5], pixelError: 0 },
    );
    const twins = rows.map(({ x }) => new BlendingTwin(models[+(x > 0)]));
    const give = (method, index, ...command) => (
      army[method](index, ...command),
      twins[index][method](...command)
    );
    const after = (ticks) => {
      army.advance(ticks * TICK);
      for (const twin of twins) twin.advance(ticks);
      return compare(army, stage.placedTwins(buffer, twins));
    };
    for (const index of [0, 1, 2, 3]) give('play', index, 'Idle');
    for (const index of [0, 2]) give('blend', index, { Idle: 2, Walk: 2, Run: 1 }, { speed: 0.5 });
    for (const index of [1, 2]) give('play', index, 'Chop', { mask: 'spine', fade: 0.2 });
    const pictures = [after(48), after(100)];
    give('play', 3, 'Walk', { mask: 'thighL' });
    give('play', 0, 'Chop', { fade: 0.5 });
    return [...pictures, after(130), after(120)];
  });
  assertAlike(results, SLACK);
});

test('a mix too small to see is drawn as its heaviest clip, and posed once the camera can see it', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, animationAttributes, bufferOf, compare } = stage;
    const fighter = stage.makeFighter();
    const armyOf = (pixelError) => {
      const rows = [-2, 2].map((x) => ({ x, sx: 3, sy: 3, sz: 3 }));
      const buffer = bufferOf(rows, { attributes: animationAttributes });
      return new InstanceBufferModel(buffer, fighter, { pixelError }).play([0, 1], 'Walk');
    };
    const [coarse, exact, heaviest] = [500, 0, 0].map(armyOf);
    for (const army of [coarse, exact])
      army.play(0, 'Chop', { fade: 1 }).play(1, 'Chop', { fade: 0.5 });
    heaviest.play(1, 'Chop');
    for (const army of [coarse, exact, heaviest]) army.time = 0.4;
    const pictures = [compare(coarse, heaviest), compare(coarse, exact)];
    coarse.pixelError = 1;
    return [...pictures, compare(coarse, exact)];
  });
  assertAlike([results[0], results[2]]);
  assert.ok(results[1].wrong > 10 * SLACK);
});

test('a clip that was written directly is as exact after days as at the start', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, animationAttributes, bufferOf, clonesOf, compare } = stage;
    const fighter = stage.makeFighter();
    const playing = [
      [2, 0.1, 1],
      [2, -3e5, 3.7],
      [2, 1234.5, -0.9],
      [3, -259199.5, 1],
    ];
    const rows = playing.map((animation, k) => ({ x: 2 * k - 3, sx: 2, sy: 2, sz: 2, animation }));
    return [{ animation: 3 }, animationAttributes].flatMap((attributes) => {
      const buffer = bufferOf(rows, { attributes });
      const army = new InstanceBufferModel(buffer, fighter);
      if (attributes.animationFade) army.play([0, 1, 2, 3], 'Walk', { fade: 1e9, then: 'Idle' });
      buffer.setColumn('animation', playing.flat());
      return [259200.0071, -1e6 - 0.03, 3e7 + 0.61].map((time) => {
        const plain = clonesOf(buffer, () => fighter.levels[0], fighter.clips, time);
        return compare(Object.assign(army, { time }), plain);
      });
    });
  });
  assertAlike(results, SLACK);
});

test('a fast wheel, and a skin that grows from nothing, have their true sizes', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { THREE, InstanceBufferModel, bufferOf, clonesOf, compare, makeWheel } = stage;
    const { model: sprout } = stage.makeCreature();
    sprout.scale.setScalar(0);
    const grow = new THREE.VectorKeyframeTrack('.scale', [0, 1], [0, 0, 0, 1, 1, 1]);
    const growing = { levels: [sprout], clips: [new THREE.AnimationClip('Grow', 1, [grow])] };
    const row = { y: 2, sx: 2, sy: 2, sz: 2, animation: [0, 0.5 + 1 / 60, 0] };
    const buffer = bufferOf([row], { attributes: { animation: 3 } });
    return [makeWheel(5), makeWheel(10), makeWheel(15), growing].map((model) =>
      compare(
        new InstanceBufferModel(buffer, model),
        clonesOf(buffer, () => model.levels[0], model.clips),
      ),
    );
  });
  assertAlike(results, SLACK);
});

test('skins with matrices of their own, attached or detached, and morphs fade too', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, MixerTwin, animationAttributes, bufferOf, compare } = stage;
    return ['attached', 'detached'].map((bindMode) => {
      const { model, clips } = stage.makeCreature();
      const stalk = model.getObjectByName('stalk');
      stalk.translateX(0.5).rotateY(1).scale.set(1, 1.2, -0.7);
      model.updateMatrixWorld(true);
      Object.assign(stalk, { bindMode }).bind(stalk.skeleton);
      // Detached, a skin takes its parent's matrix twice, so the instance must have none.
      const buffer = bufferOf([{}], { attributes: animationAttributes });
      model.scale.setScalar(1.5);
      const figure = { levels: [model], clips };
      const [army, twin] = [new InstanceBufferModel(buffer, figure), new MixerTwin(figure)];
      for (const order of [
        ['swell', { startAt: 1.2 }],
        ['bend', { fade: 1 }],
      ])
        (army.play(0, ...order), twin.play(...order));
      twin.advance((army.time = 0.45));
      return compare(army, stage.placedTwins(buffer, [twin]));
    });
  });
  assertAlike(results, SLACK);
});

test('optional parts, with all under them, show by their bits, with or without clips', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, PARTS, bufferOf, clonesOf, compare } = stage;
    const [fighter, truck] = [stage.makeFighter(), stage.makeTruck()];
    const rows = [0, 1, 2, 4, 6, 15].map((parts, k) => {
      const place = { x: 2.4 * (k % 3) - 2.4, y: 1, z: k < 3 ? 2 : -2, sx: 2, sy: 2, sz: 2 };
      return { ...place, parts, animation: [1, k / 5, 0] };
    });
    const buffer = bufferOf(rows, { attributes: { animation: 3, ...PARTS } });
    return [
      { ...fighter, optional: ['sword', 'shield', 'boss', 'trunk'] },
      { levels: [truck], optional: ['cab', 'body', 'wheel1'] },
    ].map((model) => {
      const plain = clonesOf(buffer, () => model.levels[0], model.clips);
      plain.children.forEach((copy, index) =>
        model.optional.forEach((name, bit) => {
          copy.getObjectByName(name).visible = Boolean(rows[index].parts & (1 << bit));
        }),
      );
      return compare(new InstanceBufferModel(buffer, model), plain);
    });
  });
  assertAlike(results, SLACK);
});

test('only fades that are in view are uploaded, and they follow removal and a rewind', async ({
  inPage,
}) => {
  const { uploads, pictures } = await inPage((stage) => {
    const { InstanceBufferModel, MixerTwin, animationAttributes, bufferOf, compare, show } = stage;
    const fighter = stage.makeFighter();
    const rows = [...Array(70).fill({ x: 500 }), { sx: 3, sy: 3, sz: 3 }];
    const buffer = bufferOf(rows, { attributes: animationAttributes });
    const army = new InstanceBufferModel(buffer, fighter);
    army.play(70, 'Chop', { fade: 0.2, then: 'Walk' }).play(0, 'Walk', { fade: 9 });
    show(army);
    const watcher = stage.watchRecordUploads();
    const uploads = [0.1, 0.1, 0.3, 0.4, 0.6, 0.8, 5].map((time) => {
      show(Object.assign(army, { time }));
      return watcher.take().length > 0;
    });

    const twin = new MixerTwin(fighter);
    twin.play('Chop', { speed: 0, startAt: 0.4999 });
    twin.play('Walk', { fade: 0.2 });
    twin.advance(0.1);
    twin.object.scale.setScalar(3);
    const pictures = [compare(Object.assign(army, { time: 0.6 }), twin.object)];
    buffer.swapRemove(3);
    pictures.push(compare(army, twin.object));
    buffer.removeRange(0, 2);
    return { uploads, pictures: [...pictures, compare(army, twin.object)] };
  });
  assert.equal(uploads, [true, false, false, false, true, false, false]);
  assertAlike(pictures, SLACK);
});

test('kinds of other rigs come and go in the middle of a fade, and the buffer grows', async ({
  inPage,
}) => {
  const results = await inPage((stage) => {
    const { InstanceBufferModel, MixerTwin, animationAttributes, bufferOf, compare } = stage;
    const rigs = [0, 1, 5].map((fingers) => stage.makeFighter({ fingers }));
    const buffer = bufferOf([], { attributes: animationAttributes });
    const army = new InstanceBufferModel(buffer, []);
    const twins = [];
    const twinOf = (rig) => {
      const twin = new MixerTwin(rig);
      twin.play('Walk');
      twin.play('Fall', { fade: 1 });
      twin.advance(0.4);
      return twin;
    };
    return [
      [0, 2],
      [1, 1],
      [2, 0],
      [0, 0],
      [1, 0],
    ].map(([kind, rig]) => {
      army.setModel(kind, rigs[rig]).time = 0;
      if (kind === buffer.count) {
        buffer.addInstances([{ kind, x: 2.5 * kind - 2.5, sx: 2, sy: 2, sz: 2 }]);
        army.play(kind, 'Walk').play(kind, 'Fall', { fade: 1 });
      }
      army.time = 0.4;
      twins[kind] = twinOf(rigs[rig]);
      return compare(army, stage.placedTwins(buffer, twins));
    });
  });
  assertAlike(results, SLACK);
});

test('a rig is uploaded once, by compileAsync, for all kinds, levels, clones and models', async ({
  inPage,
}) => {
  const sizes = await inPage(async (stage) => {
    const { THREE, InstanceBufferModel, animationAttributes, bufferOf, parent, show } = stage;
    const { clone } = await import('three/addons/utils/SkeletonUtils.js');
    const { buildLevels } = await import('/web/three-levels.js');
    const fighter = stage.makeFighter({ detail: 3 });
    const [model] = fighter.levels;
    const unarmed = new THREE.Group().add(clone(model));
    unarmed.getObjectByName('sword').removeFromParent();
    const kinds = [
      await buildLevels(fighter),
      { ...fighter, levels: [unarmed] },
      stage.makeFighter(),
    ];
    const buffer = bufferOf(
      [0, 1, 2].map((kind) => ({ kind, x: kind })),
      { attributes: animationAttributes },
    );
    const watcher = stage.watchRecordUploads();
    const largeUploads = () => {
      // The count of texels, from texSubImage2D or writeTexture.
      const texels = watcher
        .take()
        .map((call) => (call.length > 4 ? call[4] * call[5] : call[1].length / 4));
      return texels.filter((count) => count > 1000).reduce((a, b) => a + b, 0);
    };

    // At a rate of its own, so that no other test's model holds the same bake.
    const modelOf = (models) => new InstanceBufferModel(buffer, models, { fps: 31 });
    const army = modelOf(kinds);
    parent.add(army);
    await stage.renderer.compileAsync(stage.scene, stage.camera);
    const compiling = largeUploads();
    const others = [army.clone(), modelOf({ ...fighter })];
    for (const each of [army, ...others]) show(each);
    // As React Three Fiber does when `args` has a new object.
    const replacement = modelOf({ ...fighter });
    for (const each of [army, ...others]) each.dispose();
    show(replacement);
    const afterwards = largeUploads();
    replacement.dispose();
    show(modelOf(fighter));
    return { compiling, afterwards, alone: largeUploads(), levels: kinds[0].levels.length };
  });
  assert.ok(sizes.alone > 0 && sizes.levels > 1);
  assert.equal([sizes.compiling, sizes.afterwards], [sizes.alone, 0]);
});

test.run();
