/** Blends, masks, events and root motion, and saving them. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer, memoryUsage } from '../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../web/three.js';
import { buildLevels } from '../web/three-levels.js';
import { BlendingTwin, makeWalker, TICK } from './browser/blending-twin.js';
import { FIGHTER_HEIGHT, makeFighter } from './browser/three-figures.js';
import { ARMY_1, ARMY_3 } from './stored/armies.js';
import { near, sameBytes, SOAK, throwsError, warningsOf } from './support/checks.js';
import { seeded } from './support/random.js';
import { bufferOf } from './support/scenes.js';

const LAYOUT = { rotation: true, attributes: { ...animationAttributes } };
const WALKER = makeWalker();
const DAY = 86400;

const armyOf = (rows, model = WALKER, layout = LAYOUT) =>
  new InstanceBufferModel(bufferOf(rows, layout), model);
const placeOf = (army, index, name = 'tip') =>
  new THREE.Vector3().setFromMatrixPosition(army.getNodeMatrixAt(index, name));
const positionOf = (army, index) => [...army.instances.getColumn('position', index, 1)];
const namesOf = (events) => events.map(({ clipName, name }) => `${clipName} ${name}`);

function randomCommand(random) {
  const fade = random.pick([0, 0.1, 0.3, 0.6]);
  const weights = random.pick([
    { Walk: 1, Run: 1 },
    { Idle: 1, Walk: 1, Run: 1 },
    { Run: 1, Idle: 1 },
  ]);
  for (const name in weights) weights[name] = random.between(0.05, 3);
  const mask = random.pick(['spine', 'shoulderR', 'thighL']);
  return random.pick([
    ['blend', weights, { fade, speed: random.pick([1, 0.5, 2]) }],
    ['blend', weights, { fade }],
    ['play', random.pick(['Idle', 'Walk', 'Dodge']), { fade, speed: random.pick([1, 0.5]) }],
    ['play', random.pick(['Dodge', 'Chop']), { fade, then: 'Walk' }],
    ['play', random.pick(['Chop', 'Idle', 'Run']), { fade, mask }],
    ['play', 'Chop', { fade, mask, then: 'Dodge' }],
    ['play', null, { fade, mask }],
  ]);
}

test('random blends, masks and fades give AnimationMixer’s pose, each event once, and the clips’ travel', () => {
  let [worst, astray, eventCount, mostMixed] = [0, 0, 0, 0];
  for (let seed = 0; seed < 12 * SOAK; seed++) {
    const random = seeded(seed);
    const row = { x: 3, y: 1, sx: 2, sy: 0.5, sz: -1.5, qx: 0.3, qy: 0.6, qz: 0.1, qw: 0.7 };
    const [army, twin] = [armyOf([row]), new BlendingTwin(WALKER)];
    const start = army.getMatrixAt(0, new THREE.Matrix4());
    army.time = random.pick([0, 77.7, -500, 30 * DAY]);
    const give = (method, ...command) => (army[method](0, ...command), twin[method](...command));
    give('play', 'Idle');
    for (let step = 0; step < 50; step++) {
      if (random.next() < 0.45 && twin.mixed < 5) give(...randomCommand(random));
      mostMixed = Math.max(mostMixed, twin.mixed);
      const ticks = random.pick([8, 8, 24, 48, 120, 600]);
      const events = army.advance(ticks * TICK);
      assert.equal(
        namesOf(events).sort(),
        twin.advance(ticks).sort(),
        `seed ${seed}, step ${step}`,
      );
      assert.ok(events.every(({ time }, k) => time >= (events[k - 1]?.time ?? -Infinity) - 1e-8));
      eventCount += events.length;

      const toOwn = army.getMatrixAt(0, new THREE.Matrix4()).invert();
      twin.object.traverse(({ name, matrixWorld }) => {
        const theirs = new THREE.Vector3().setFromMatrixPosition(matrixWorld);
        if (name)
          worst = Math.max(worst, placeOf(army, 0, name).applyMatrix4(toOwn).distanceTo(theirs));
      });
      const ours = new THREE.Vector3(...positionOf(army, 0)).applyMatrix4(start.clone().invert());
      astray = Math.max(astray, ours.distanceTo(twin.travelled));
    }
  }
  assert.ok(
    eventCount > 300 && mostMixed >= 6,
    `${eventCount} events, and ${mostMixed} clips at once`,
  );
  assert.ok(worst < 0.01 * FIGHTER_HEIGHT, `a joint is ${worst} away`);
  assert.ok(astray < 0.01 * FIGHTER_HEIGHT, `an instance is ${astray} away`);
});

test('one long step gives the events and the travel of many short ones, forwards or backwards', () => {
  const run = (steps) => {
    const army = Object.assign(armyOf([{}, {}, {}, {}]), { time: DAY });
    army.blend(0, { Walk: 0.7, Run: 0.3 }).play(0, 'Chop', { mask: 'spine', fade: 0.1 });
    army.play(1, 'Dodge', { fade: 0.3, then: 'Run' }).play(2, 'Walk', { speed: -1.5 });
    army.play(3, 'Dodge', { speed: -1, startAt: 0.75 });
    const events = Array.from({ length: steps }, () => army.advance(11 / steps)).flat();
    return { army, events, places: [...army.instances.getColumn('position')] };
  };
  const [long, short] = [run(1), run(220)];
  const own = ({ events }, index) => events.filter((event) => event.index === index);
  for (const index of [0, 1, 2, 3]) {
    assert.equal(namesOf(own(long, index)), namesOf(own(short, index)));
    near(
      own(long, index).map(({ time }) => time - DAY),
      own(short, index).map(({ time }) => time - DAY),
      1e-5,
    );
  }
  assert.equal(namesOf(own(long, 1)).slice(0, 4), [
    'Dodge roll',
    'Dodge finished',
    'Run step',
    'Run pant',
  ]);
  assert.equal(namesOf(own(long, 3)), ['Dodge roll', 'Dodge finished']);
  near(long.places, short.places, 1e-3);
  near(long.places.slice(6), [0, 0, -22.5, 2, 0, 0], 1e-3);
});

test('units that were out of step stay so in a blend of other clips', () => {
  const army = armyOf([{}, {}]).play(0, 'Idle').play(1, 'Idle', { startAt: 0.4 });
  army.blend([0, 1], { Walk: 2, Run: 1 }, { fade: 0.2 });
  assert.is(army.playbackAt(0).time, 0);
  assert.ok(army.playbackAt(1).time > 0.1);
});

test('a blend that is given again in every frame keeps its phase, its events and its fade', () => {
  const army = armyOf([{}, {}, {}]).play([0, 1, 2], 'Idle');
  const weights = { Walk: 3, Run: 1 };
  army.blend([0, 1, 2], weights, { fade: 0.5 });
  const counts = [0, 0, 0];
  for (let frame = 0; frame < 600; frame++) {
    army.blend(1, weights, { fade: 0.5 }).blend(2, { Walk: 3 + (frame % 2) * 1e-6, Run: 1 });
    for (const { index } of army.advance(0.05)) counts[index]++;
    for (const index of [1, 2])
      near(placeOf(army, index).toArray(), placeOf(army, 0).toArray(), 1e-3);
  }
  assert.equal(counts, [60, 60, 60]);
  assert.is(army.playbackAt(0).name, 'Walk');
  near(army.playbackAt(0).time, 1.1 * ((30 / (0.75 * 1.1 + (0.25 * 0.5) / 0.7)) % 1), 1e-4);
});

test('no number of interruptions by blends and masks makes a pose jump', () => {
  const [random, army] = [seeded(2), armyOf([{}]).play(0, 'Idle')];
  for (let step = 0; step < 1500; step++) {
    const before = placeOf(army, 0);
    const [method, what, options] = randomCommand(random);
    army[method](0, what, { ...options, fade: random.between(0.3, 2) });
    assert.ok(placeOf(army, 0).distanceTo(before) < 2e-3, `at step ${step}`);
    army.time += random.pick([0, 0.016, 0.05, 0.1]);
  }
});

test('after a dodge it stays; `time` alone moves nothing; and a root under turned and scaled nodes travels as they say', () => {
  const [model] = makeWalker().levels;
  const holder = new THREE.Group().add(model.rotateY(Math.PI / 2));
  model.scale.setScalar(3);
  const army = armyOf([{}, {}], { ...WALKER, levels: [holder] }).play(0, 'Dodge', { then: 'Idle' });
  army.advance(5);
  near(positionOf(army, 0), [0, 0, 6], 1e-4);
  near(placeOf(army, 0, 'hips').setY(0).toArray(), [0, 0, 6], 1e-4);
  army.play(1, 'Dodge').time += 0.5;
  near(
    [...positionOf(army, 1), ...placeOf(army, 1, 'hips').setY(0).toArray()],
    [0, 0, 0, 0, 0, 0],
    1e-4,
  );
  const hit = new THREE.Raycaster(
    new THREE.Vector3(9, 3.2, 6),
    new THREE.Vector3(-1, 0, 0),
  ).intersectObject(army);
  assert.is(hit[0].instanceId, 0);
});

test('with only `animation: 3`, and through built levels, events and root motion work too', async () => {
  const built = await buildLevels(WALKER);
  const army = Object.assign(armyOf([{}], built, { attributes: { animation: 3 } }), {
    time: 30 * DAY + 0.37,
  });
  assert.equal(namesOf(army.play(0, 'Walk').advance(1.1)), Array(3).fill('Walk step'));
  assert.equal(namesOf(army.play(0, 'Chop').advance(9)), [
    'Chop shout',
    'Chop hit',
    'Chop finished',
  ]);
  near(positionOf(army, 0), [0, 0, 1.5], 1e-3);
  throwsError(() => army.blend(0, { Walk: 1 }), RangeError, /animationAttributes/);
  throwsError(
    () => army.play(0, 'Chop', { mask: 'spine' }),
    RangeError,
    /mask needs.*animationAttributes/,
  );
});

function busyArmy() {
  const army = Object.assign(armyOf([{}, { x: 5 }, { x: -5 }]), { time: DAY });
  army.blend([0, 2], { Idle: 1, Walk: 2, Run: 3 }, { fade: 2 }).play(1, 'Dodge');
  army.advance(1);
  army.play(2, 'Chop', { mask: 'spine', fade: 0.2 }).advance(0.1);
  return army;
}

test('blends and masks follow their instances through removal and sorting, and end when `animation` is written', () => {
  const [army, same] = [busyArmy(), busyArmy()];
  const id = army.instances.idAt(2);
  army.instances.swapRemove(0);
  army.instances.sortSpatially();
  const fresh = army.instances.addInstance(0, 0, 0);
  army.instances.idAt(fresh);
  assert.equal(placeOf(army, army.instances.indexOf(id)), placeOf(same, 2));
  assert.equal(placeOf(army, fresh), placeOf(armyOf([{}]), 0));
  same.instances.setAttribute(2, 'animation', 0, 0, 0);
  same.instances.setTransform(2, 0, 0, 0);
  assert.equal(placeOf(same, 2), placeOf(army, fresh));
});

test('a saved army goes on as it was, in a new model or through restore, with no clock to save', () => {
  const army = busyArmy();
  const bytes = army.instances.serialize();
  const loaded = new InstanceBufferModel(InstanceBuffer.deserialize(bytes), WALKER);
  const restored = armyOf([{}]).blend(0, { Idle: 1, Run: 1 });
  const outline = restored.clone();
  restored.instances.restore(bytes);
  assert.equal([loaded.time, restored.time, outline.time], Array(3).fill(army.time));
  sameBytes(restored.instances.serialize(), bytes);
  assert.ok(loaded.playbackAt(1).finished);
  for (const seconds of [0, 0.1, 0.5, 3]) {
    const [expected, ...others] = [army, loaded, restored].map((each) => [
      each.advance(seconds),
      [0, 1, 2].map((index) => placeOf(each, index)),
    ]);
    assert.equal(others, [expected, expected]);
  }
});

// Saved by earlier releases, with where each sword's tip was then and half a second later. Never edit these.
const STORED = [
  {
    base64: ARMY_1,
    model: makeFighter(),
    time: 86401.775,
    tips: [
      [-0.197, 1.071, 1.084, -0.657, 1.86, 0.54, -0.263, 0.694, 0.781, -0.166, 1.123, 1.086],
      [-0.22, 0.756, 0.687, -0.657, 1.86, 0.54, -0.593, 0.47, -0.076, -0.332, 0.746, 0.846],
    ],
  },
  {
    base64: ARMY_3,
    model: WALKER,
    tips: [
      [-0.102, 0.62, 1.42, 2.343, 1.86, 0.54, -5.215, 0.386, 0.748],
      [-0.1, 0.79, 1.949, 2.343, 1.86, 0.54, -5.061, 0.405, 1.714],
    ],
  },
];

test('armies that earlier releases saved load, restore and play', () => {
  for (const { base64, model, time, tips } of STORED) {
    const bytes = Buffer.from(base64, 'base64');
    const layout = time ? { ...LAYOUT, attributes: { ...animationAttributes, health: 1 } } : LAYOUT;
    const restored = armyOf([{}], model, layout);
    if (time) restored.time = time;
    restored.instances.restore(bytes);
    const loaded = new InstanceBufferModel(InstanceBuffer.deserialize(bytes), model);
    if (time) loaded.time = time;
    for (const army of [restored, loaded]) {
      for (const expected of tips) {
        near(
          Array.from({ length: army.count }, (_, index) => placeOf(army, index).toArray()).flat(),
          expected,
          2e-3,
        );
        army.advance(0.5);
      }
      army.blend(0, { Idle: 1, Walk: 2 }).play(0, 'Chop', { mask: 'spine' });
      assert.is(army.playbackAt(0).name, 'Walk');
    }
  }
});

test('a mistake lists what exists, and changes nothing', () => {
  const army = busyArmy();
  const [before, { levels, clips }] = [army.instances.serialize(), WALKER];
  const withClip = (keys) => () => armyOf([], { levels, clips: [{ ...clips[1], ...keys }] });
  for (const [action, Type, why] of [
    [
      () => army.blend(0, { Walk: 1, Sprint: 1 }),
      RangeError,
      /looping clips \(Idle, Walk, Run\).*Sprint/,
    ],
    [() => army.blend(0, { Walk: 1, Sprint: 0 }), RangeError, /Sprint/],
    [() => army.blend(0, { Walk: 1, Dodge: 1 }), RangeError, /looping clips/],
    [() => army.blend(0, { Walk: -1, Run: 2 }), RangeError, /weights.Walk/],
    [() => army.blend(0, { Walk: NaN }), RangeError, /weights.Walk/],
    [() => army.blend(0, { Walk: '1' }), TypeError, /weights.Walk/],
    [() => army.blend(0, { Walk: 0 }), RangeError, /from 1 to 3/],
    [() => army.blend(0, { Idle: 1, Walk: 1, Run: 1, 0: 1 }), RangeError, /from 1 to 3/],
    [() => army.blend(0, ['Walk']), TypeError, /weights/],
    [() => army.blend([0, 1, 3], { Walk: 1 }), RangeError, /indices\[2\]/],
    [() => army.blend(0, { Walk: 1 }, { then: 'Idle' }), RangeError, /fade, speed/],
    [() => army.play(0, 'Chop', { mask: 'torso' }), RangeError, /mask.*hips, spine.*torso/],
    [() => army.play(0, 'Chop', { mask: null }), TypeError, /mask/],
    [() => army.play(0, null), TypeError, /Idle, Walk/],
    [() => army.advance(-1), RangeError, /seconds/],
    [() => army.advance(), TypeError, /seconds/],
    [() => army.advance(1e14), RangeError, /out of memory/],
    [withClip({ rootMotion: 'pelvis' }), RangeError, /rootMotion.*hips, spine.*pelvis/],
    [
      withClip({ events: { step: [0.1, 2] } }),
      RangeError,
      /events.step must be within the clip’s 1.1 seconds/,
    ],
    [withClip({ events: { step: 'soon' } }), TypeError, /events.step/],
  ])
    throwsError(action, Type, why);
  sameBytes(army.instances.serialize(), before);
  army.blend(0, { Idle: 0, Walk: 0, 1: 0, Run: 1 });
  assert.is(army.playbackAt(0).name, 'Run');
});

test('a track that cannot be played is named in a warning', () => {
  const clip = WALKER.clips[0].clip.clone();
  clip.tracks.push(
    new THREE.ColorKeyframeTrack('trunk.material.color', [0], [1, 0, 0]),
    new THREE.BooleanKeyframeTrack('sword.visible', [0], [false]),
  );
  const [warning, ...others] = warningsOf(() => armyOf([], { ...WALKER, clips: [clip] }));
  assert.match(warning, /"Idle".*"trunk.material.color", "sword.visible"/);
  assert.equal(others, []);
});

test('disposing of a model and its buffer frees all that playing took', () => {
  const used = memoryUsage().usedBytes;
  const army = busyArmy();
  const playing = memoryUsage().usedBytes;
  army.dispose();
  assert.ok(memoryUsage().usedBytes < playing - 10_000);
  assert.is(army.playbackAt(0).name, 'Run');
  army.instances.dispose();
  assert.ok(memoryUsage().usedBytes <= used);
});

test.run();
