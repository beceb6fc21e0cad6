/** Playing clips on a model's instances, as far as it shows without a renderer. */
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../web/three.js';
import { buildLevels } from '../web/three-levels.js';
import {
  FIGHTER_HEIGHT,
  makeFighter,
  makeWheel,
  MixerTwin,
  PARTS,
  placedTwins,
} from './browser/three-figures.js';
import { makeCreature, makeTruck } from './browser/three-models.js';
import { near, sameBytes, SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { bufferOf } from './support/scenes.js';

const FADING = { rotation: true, attributes: { ...animationAttributes, ...PARTS } };
const FIGHTER = makeFighter({ fingers: 1 });
const CLIP_NAMES = ['Idle', 'Walk', 'Chop', 'Fall'];
const DAY = 86400;

const armyOf = (rows, model = FIGHTER, options = FADING) =>
  new InstanceBufferModel(bufferOf(rows, options), model);
const placeOf = (army, index, name) =>
  new THREE.Vector3().setFromMatrixPosition(army.getNodeMatrixAt(index, name));

/** How far the worst of an instance's nodes is from its twin's. */
function worstNode(army, index, { object }) {
  let worst = 0;
  object.traverse(({ name, matrixWorld }) => {
    const theirs = new THREE.Vector3().setFromMatrixPosition(matrixWorld);
    if (name) worst = Math.max(worst, placeOf(army, index, name).distanceTo(theirs));
  });
  return worst;
}

function randomOrder(random) {
  const options = {
    fade: random.pick([0, 0.1, 0.3, 0.8]),
    speed: random.pick([1, 1, 0.4, 2.3, -1]),
    startAt: random.pick([0, random.between(0, 0.5)]),
    then: random.pick([undefined, undefined, ...CLIP_NAMES]),
  };
  return [random.pick(CLIP_NAMES), options];
}

test('random plays, fades and interruptions pose every joint as AnimationMixer does', () => {
  let [worst, interruptions] = [0, 0];
  for (let seed = 0; seed < 12 * SOAK; seed++) {
    const random = seeded(seed);
    const [army, twin] = [armyOf([{}]), new MixerTwin(FIGHTER)];
    army.time = random.pick([0, 77.7, -500, 30 * DAY]);
    const play = (...order) => (army.play(0, ...order), twin.play(...order));
    play('Idle');
    for (let step = 0; step < 60; step++) {
      // A fade from three clips at once has no counterpart in the mixer. The next test has those.
      if (random.next() < 0.25 && twin.mixed < 3) {
        const [name, options] = randomOrder(random);
        if (twin.mixed > 1) delete options.then;
        interruptions += twin.mixed > 1 && options.fade > 0;
        play(name, options);
      }
      const seconds = random.between(0, 0.12);
      army.time += seconds;
      twin.advance(seconds);
      worst = Math.max(worst, worstNode(army, 0, twin));
    }
  }
  assert.ok(interruptions > 20, `${interruptions} interruptions`);
  assert.ok(worst < 0.01 * FIGHTER_HEIGHT, `a joint is ${worst} away`);
});

test('no number of interruptions makes a pose jump, and the last fade ends on time', () => {
  const random = seeded(1);
  const army = armyOf([{}, {}]).play([0, 1], 'Idle');
  for (let step = 0; step < 400; step++) {
    const before = placeOf(army, 0, 'tip');
    const [name, options] = randomOrder(random);
    army.play(0, name, { ...options, fade: random.between(0.2, 1) });
    assert.ok(placeOf(army, 0, 'tip').distanceTo(before) < 5e-4, `at step ${step}`);
    army.time += 1e-5;
    assert.ok(placeOf(army, 0, 'tip').distanceTo(before) < 2e-3, `just after step ${step}`);
    army.time += random.pick([0, 0.016, 0.1, 0.3]);
  }
  army.play(0, 'Walk', { fade: 0.5 }).play(1, 'Walk').time += 0.5;
  near(placeOf(army, 0, 'tip').toArray(), placeOf(army, 1, 'tip').toArray(), 1e-5);
});

test('angles, morph weights, pivots, fixed nodes and steps are mixed as by AnimationMixer', () => {
  const { model, clips } = makeCreature();
  const hat = model.getObjectByName('hat');
  const arm = Object.assign(new THREE.Group(), { name: 'arm', pivot: new THREE.Vector3(1, 0, 0) });
  const fixed = Object.assign(new THREE.Group(), { matrixAutoUpdate: false });
  fixed.matrix.makeShear(0.3, 0, 0, 0.2, 0, 0).setPosition(0, 0.5, 0);
  hat.add(fixed.add(arm.add(Object.assign(new THREE.Group().translateY(1), { name: 'end' }))));
  const wind = new THREE.AnimationClip('wind', 1, [
    new THREE.NumberKeyframeTrack('arm.rotation[z]', [0, 1], [4, 7]),
    new THREE.NumberKeyframeTrack(
      'root.position[x]',
      [0, 0.315],
      [0, 1],
      THREE.InterpolateDiscrete,
    ),
  ]);
  const figure = { levels: [model], clips: [...clips, wind] };
  const [army, twin] = [armyOf([{}], figure), new MixerTwin(figure)];
  for (const [name, fade] of Object.entries({ swell: 0, wind: 0.7, bend: 0.7 })) {
    army.play(0, name, { fade });
    twin.play(name, { fade });
    for (let step = 0; step < 48; step++) {
      army.time += 0.0163;
      twin.advance(0.0163);
      assert.ok(worstNode(army, 0, twin) < 0.02, `${name} at ${army.time}`);
    }
  }
});

test('playbackAt tells of loops, of ends, and of the clip that follows', () => {
  const army = Object.assign(armyOf([{}, {}, {}, {}, { animation: [9, 0, 1] }]), { time: DAY });
  army.play(0, 'Walk', { speed: 2, startAt: 0.1 }).play(1, 3);
  army.play(new Set([2]), 'Chop', { fade: 0.1, then: 'Idle' });
  army.play(Uint32Array.of(3), 'Fall', { speed: -1, startAt: 0.75 });
  const states = () =>
    [0, 1, 2, 3, 4].map((index) => {
      const { clip, name, time, finished } = army.playbackAt(index);
      return `${clip} ${name} ${time.toFixed(4)} ${finished}`;
    });
  const atRest = '-1  0.0000 false';
  assert.equal(states(), [
    '1 Walk 0.1000 false',
    '3 Fall 0.0000 false',
    '2 Chop 0.0000 false',
    '3 Fall 0.7500 false',
    atRest,
  ]);
  army.time += 0.8;
  assert.equal(states(), [
    '1 Walk 0.6000 false',
    '3 Fall 0.7500 true',
    '0 Idle 0.3000 false',
    '3 Fall 0.0000 true',
    atRest,
  ]);
  const out = {};
  assert.is(army.playbackAt(0, out), out);
});

test('writing `animation` directly ends a fade and what was to follow', () => {
  const army = armyOf([{}, { animation: [1, 0.25, 2] }]);
  army
    .play(0, 'Chop', { fade: 5, then: 'Idle' })
    .instances.setAttribute(0, 'animation', 1, 0.25, 2);
  for (army.time of [0.1, 0.7, 9]) {
    assert.equal(army.playbackAt(0), army.playbackAt(1));
    near(army.playbackAt(0).time, (2 * army.time + 0.25) % 1.1);
    assert.equal(placeOf(army, 0, 'tip'), placeOf(army, 1, 'tip'));
  }
});

test('a fade follows its instance through removal and saving', () => {
  const army = Object.assign(armyOf([{}, {}, {}]), { time: DAY });
  army.play([0, 1, 2], 'Walk').play(2, 'Chop', { fade: 0.4, then: 'Fall' }).time += 0.2;
  const saved = { bytes: army.instances.serialize(), time: army.time };
  const loaded = new InstanceBufferModel(InstanceBuffer.deserialize(saved.bytes), FIGHTER);
  army.instances.swapRemove(0);
  for (const later of [0, 0.1, 0.5, 3]) {
    army.time = loaded.time = saved.time + later;
    assert.equal(placeOf(army, 0, 'tip'), placeOf(loaded, 2, 'tip'));
    assert.not.equal(placeOf(army, 0, 'tip'), placeOf(army, 1, 'tip'));
  }
  assert.ok(loaded.playbackAt(2).finished);
});

test('with only `animation: 3` a clip starts on time, even after a month', () => {
  const army = armyOf([{}], FIGHTER, { attributes: { animation: 3 } });
  for (army.time of [3, 30 * DAY + 0.37]) {
    army.play(0, 'Walk', { speed: 1.3, startAt: 0.2 }).time += 0.1;
    near(army.playbackAt(0).time, 0.33, 1e-5);
  }
  for (const options of [{ fade: 0.1 }, { then: 'Idle' }])
    throwsError(() => army.play(0, 'Walk', options), RangeError, /animationAttributes/);
});

test('a node’s matrix includes the instance’s and the model’s, with or without clips', () => {
  const [truck, lone] = [makeTruck(), new THREE.Mesh(new THREE.BoxGeometry()).translateY(2)];
  lone.name = 'lone';
  const rows = [0, 1, 2].map((kind) => ({ kind, x: 3, sy: 2, qy: 0.6, qw: 0.8 }));
  const army = armyOf(rows, [truck, lone, FIGHTER]).rotateX(1);
  new THREE.Group().translateZ(5).add(army);
  const twin = new MixerTwin(FIGHTER);
  army.play(2, 'Walk');
  twin.play('Walk');
  const objects = [truck, lone, twin.object];
  ['cab', 'lone', 'tip'].forEach((name, index) => {
    const ours = army.getNodeMatrixAt(index, name, new THREE.Matrix4());
    objects[index].updateMatrixWorld(true);
    const theirs = army.getMatrixAt(index, new THREE.Matrix4()).premultiply(army.matrixWorld);
    near(
      ours.elements,
      theirs.multiply(objects[index].getObjectByName(name).matrixWorld).elements,
      1e-5,
    );
  });
});

test('rays, bounds and select go by the pose and the equipment, throughout a fade', () => {
  const random = seeded(3);
  const figure = { ...FIGHTER, optional: ['sword', 'shield', 'boss'] };
  const army = armyOf([{ x: 2, sx: 1.5, qy: 0.6, qw: 0.8, parts: 0b101 }], figure);
  const twin = new MixerTwin(FIGHTER);
  twin.object.getObjectByName('shield').removeFromParent();
  const plain = placedTwins(army.instances, [twin]);
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4, -9, 9);
  let [hits, disagreements] = [0, 0];
  for (let step = 0; step < 30; step++) {
    const order = [CLIP_NAMES[step % 4], { fade: step && 0.6 }];
    if (step % 3 === 0) (army.play(0, ...order), twin.play(...order));
    army.time += 0.21;
    twin.advance(0.21);
    plain.traverse((node) => node.isSkinnedMesh && node.computeBoundingSphere());

    const truth = new THREE.Box3().setFromObject(plain, true);
    const ours = army.getBounds(new THREE.Box3(), [0]);
    assert.ok(army.boundingBox.containsBox(truth), `all poses, at step ${step}`);
    assert.ok(ours.clone().expandByScalar(0.02).containsBox(truth), `this pose, at step ${step}`);
    assert.ok(ours.max.y - truth.max.y < 0.2 && truth.min.y - ours.min.y < 0.2, `loose at ${step}`);
    const above = (by) => army.select(camera, [-1, (truth.max.y + by) / 4, 1, 1]).length;
    assert.equal([above(-0.05), above(0.25)], [1, 0]);

    for (let k = 0; k < 20; k++) {
      const from = new THREE.Vector3(random.between(1.3, 2.7), random.between(0.3, 1.8), 9);
      const raycaster = new THREE.Raycaster(from, new THREE.Vector3(0, 0, -1));
      const [[one], [other]] = [army, plain].map((each) => raycaster.intersectObject(each));
      hits += Boolean(other);
      const same = one?.part.name === other?.object.name;
      disagreements += !same || Math.abs(one?.distance - other?.distance) > 0.03;
    }
  }
  // A ray that grazes an edge may go either way.
  assert.ok(hits > 100 && disagreements < hits / 30, `${disagreements} of ${hits} differ`);
});

test('the bounds hold a fade that passes where neither clip goes', () => {
  const arm = new THREE.Mesh(new THREE.BoxGeometry(0.1, 2, 0.1).translate(0, 1, 0));
  const hold = (name, angle) =>
    new THREE.AnimationClip(name, 1, [
      new THREE.QuaternionKeyframeTrack(
        '.quaternion',
        [0],
        [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)],
      ),
    ]);
  const army = armyOf([{}], { levels: [arm], clips: [hold('up', 0), hold('down', 3)] });
  army.play(0, 'down', { fade: 1 }).time = 0.5;
  const raycaster = new THREE.Raycaster(
    new THREE.Vector3(-1.9, 0.13, 5),
    new THREE.Vector3(0, 0, -1),
  );
  assert.is(raycaster.intersectObject(army).length, 1);
});

test('an optional node is shown by its bit even if it is invisible, and is exported likewise', async () => {
  const truck = makeTruck();
  truck.getObjectByName('cab').visible = false;
  const optional = [...Array(31).fill('wheel0'), 'cab'];
  const rows = [2 ** 31, 2 ** 31 - 1, 1].map((parts, x) => ({ x, parts }));
  // An impostor could not leave them out, so there is none, and no renderer is needed.
  const group = armyOf(rows, await buildLevels({ levels: [truck], optional })).toInstancedMesh();
  assert.equal(
    group.children.map(({ name, count }) => `${name} ${count}`),
    ['body 3', 'cab 1', 'wheel0 1', 'wheel1 3'],
  );
});

test('a wheel keeps its radius between frames, however fast it turns', () => {
  for (const [turns, byAngle] of [5, 10, 15, 30].flatMap((n) => [[n], [n, true]])) {
    const army = armyOf([{}], makeWheel(turns, byAngle)).play(0, 'Spin');
    const hitsAt = (x) =>
      new THREE.Raycaster(new THREE.Vector3(x, 0, 5), new THREE.Vector3(0, 0, -1)).intersectObject(
        army,
      ).length;
    for (army.time = 0; army.time < 0.1; army.time += 1 / 1234) {
      assert.equal([hitsAt(0.99) > 0, hitsAt(1.01)], [true, 0], `${turns} turns, at ${army.time}`);
      const angle = 2 * Math.PI * turns * army.time;
      near(placeOf(army, 0, 'rim').toArray(), [Math.cos(angle), Math.sin(angle), 0], 0.01);
    }
  }
});

test('a clip that has been edited is baked again', () => {
  const wheel = makeWheel(1, true);
  const heightOfRim = (model) =>
    placeOf(Object.assign(armyOf([{}], model).play(0, 0), { time: 0.25 }), 0, 'rim').y;
  near(heightOfRim(wheel), 1, 1e-3);
  wheel.clips[0].tracks[0].values[1] *= -1;
  near(heightOfRim(wheel), -1, 1e-3);
  const larger = clone(wheel.levels[0]);
  larger.children[0].scale.setScalar(2);
  near(heightOfRim({ ...wheel, levels: [larger] }), -2, 1e-3);
});

test('a mistake says what exists, and changes nothing', () => {
  const army = armyOf([{}, { kind: 1 }], [FIGHTER, makeTruck()]);
  const before = army.instances.toBytes();
  const { levels } = FIGHTER;
  for (const [action, Type, why] of [
    [() => army.play(0, 'Run'), RangeError, /Idle, Walk, Chop, Fall.*Run/],
    [() => army.play(0, 4), RangeError, /Idle, Walk/],
    [() => army.play(0), TypeError, /Idle, Walk/],
    [() => army.play(0, 'Chop', { then: 'Rest' }), RangeError, /then.*Idle, Walk/],
    [() => army.play([0, 1], 'Walk'), RangeError, /it has none/],
    [() => army.play([0, 2], 'Walk'), RangeError, /indices\[1\]/],
    [() => army.play(null, 'Walk'), TypeError, /indices/],
    [() => army.play(0, 'Walk', { fade: -1 }), RangeError, /fade/],
    [() => army.play(0, 'Walk', { fade: Infinity }), RangeError, /fade/],
    [() => army.play(0, 'Walk', { speed: 1e39 }), RangeError, /speed/],
    [() => army.play(0, 'Walk', { startAt: '1' }), TypeError, /startAt/],
    [() => army.play(0, 'Walk', { loop: false }), RangeError, /fade.*speed/],
    [() => army.playbackAt(2), RangeError, /index/],
    [() => army.playbackAt(0, 1), TypeError, /out/],
    [() => army.getNodeMatrixAt(0, 'hand'), RangeError, /handL.*handR/],
    [() => army.getNodeMatrixAt(1, 'hand'), RangeError, /body, cab, wheel0/],
    [() => army.getNodeMatrixAt(0, 'tip', []), TypeError, /Matrix4/],
    [() => armyOf([], { levels, optional: ['axe'] }), RangeError, /shield.*sword.*axe/],
    [() => armyOf([], { levels, optional: Array(33).fill('sword') }), RangeError, /at most 32/],
    [() => armyOf([], { levels, optional: ['sword'] }, {}), RangeError, /parts.*uint32/],
  ])
    throwsError(action, Type, why);
  sameBytes(army.instances.toBytes(), before);
  assert.ok(Object.isFrozen(animationAttributes));
  army.instances.dispose();
  throwsError(() => army.play(0, 'Walk'), Error, /disposed/);
});

test.run();
