/** 2,000 skinned fighters of 49 bones, each at its own moment, against InstancedMesh2 with an AnimationMixer. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../../../web/three.js';
import { buildLevels } from '../../../web/three-levels.js';
import { FIGHTER_HEIGHT, makeFighter } from '../../browser/three-figures.js';
import { seeded } from '../../support/random.js';
import { drawNothing, garbageOf, instancesDrawn, makeContext } from '../context.js';
import { placeAll } from '../field.js';
import { agree, budget, race } from '../measure.js';
import { inOwnPage } from '../own-page.js';
import { pictureError, readPicture, referencePicture } from '../picture-error.js';
import { figure } from '../report.js';

export const needsBrowser = true;

const COUNT = 2000;
/** In frames of 1/60 s. Each fighter changes its clip once in a period, so a tenth are fading. */
const [PERIOD, FADE] = [180, 18];

/** A wedge of ranks, which fills the view from 8 to 200 away. */
function places() {
  const random = seeded(14);
  return Float32Array.from(
    Array.from({ length: COUNT }, () => {
      const depth = 8 + 192 * random.next() ** 0.75;
      return [depth * random.between(-0.7, 0.7), 0, -depth];
    }).flat(),
  );
}

/** How many frames ago a fighter last changed its clip, and to which of the first two. */
function scheduleOf(index, frame) {
  const shifted = frame + ((index * 77) % (2 * PERIOD));
  return { age: shifted % PERIOD, clip: Math.floor(shifted / PERIOD) % 2 };
}

/** In a blend, each fighter's share of its second clip drifts, and so is given anew in each frame. */
const shareOf = (index, frame) => 0.5 + 0.4 * Math.sin(index + frame / 50);

function ourBlends(model) {
  const buffer = new InstanceBuffer({ attributes: animationAttributes });
  buffer.addColumns({ position: places() });
  const [object, weights] = [new InstanceBufferModel(buffer, model), { Idle: 0, Walk: 0 }];
  for (let index = 0; index < COUNT; index++)
    object.play(index, 'Idle', { startAt: (2 * index) / COUNT });
  const goTo = (frame) => {
    if (frame) object.advance(1 / 60);
    for (let index = 0; index < COUNT; index++) {
      weights.Walk = shareOf(index, frame);
      weights.Idle = 1 - weights.Walk;
      object.blend(index, weights);
    }
  };
  return { object, goTo, handOf: (index) => object.getNodeMatrixAt(index, 'handR') };
}

function ourArmy(model, fades) {
  if (fades === 'blends') return ourBlends(model);
  const buffer = new InstanceBuffer({ attributes: animationAttributes });
  buffer.addColumns({ position: places() });
  const object = new InstanceBufferModel(buffer, model);
  for (let index = 0; index < COUNT; index++) {
    const { age, clip } = scheduleOf(index, 0);
    object.time = (-age - PERIOD) / 60;
    object.play(index, 1 - clip).time = -age / 60;
    object.play(index, clip, { fade: fades ? FADE / 60 : 0 });
  }
  const goTo = (frame) => {
    object.time = frame / 60;
    for (let index = 0; fades && frame && index < COUNT; index++) {
      const { age, clip } = scheduleOf(index, frame);
      if (!age) object.play(index, clip, { fade: FADE / 60 });
    }
  };
  return { object, goTo, handOf: (index) => object.getNodeMatrixAt(index, 'handR') };
}

/** One mixer poses each fighter that is in view in turn, as the peer's own example does. */
function theirArmy({ levels: [model], clips }, fades, renderer) {
  const { geometry, material, skeleton } = model.getObjectByName('body');
  const object = new InstancedMesh2(geometry, material, { capacity: COUNT, renderer });
  placeAll(object.addInstances(COUNT), places()).initSkeleton(skeleton);
  const mixer = new THREE.AnimationMixer(model);
  const actions = clips.slice(0, 2).map((clip) => mixer.clipAction(clip).play());
  let now = 0;
  const phases = Float64Array.from({ length: COUNT }, (_, index) => index / COUNT);
  const blend = (index) => {
    const share = shareOf(index, now);
    for (let k = 0; k < 2; k++) {
      actions[k].weight = k ? share : 1 - share;
      actions[k].time = (phases[index] % 1) * clips[k].duration;
    }
  };
  const goTo = (frame) => {
    for (let index = 0; fades === 'blends' && frame && index < COUNT; index++)
      phases[index] +=
        1 / 60 / THREE.MathUtils.lerp(clips[0].duration, clips[1].duration, shareOf(index, now));
    now = frame;
  };
  const fade = (index) => {
    const { age, clip } = scheduleOf(index, now);
    const share = fades ? Math.min(age / FADE, 1) : 1;
    for (let k = 0; k < 2; k++) {
      actions[k].weight = k === clip ? share : 1 - share;
      actions[k].time = ((k === clip ? age : age + PERIOD) / 60) % clips[k].duration;
    }
  };
  const pose = (index) => {
    (fades === 'blends' ? blend : fade)(index);
    mixer.update(0);
    object.setBonesAt(index);
    return true;
  };
  object.onFrustumEnter = pose;
  const handOf = (index) => {
    pose(index);
    return object
      .getMatrixAt(index, new THREE.Matrix4())
      .multiply(model.getObjectByName('handR').matrixWorld);
  };
  return { object, goTo, handOf };
}

/** Without `drawn`, every call and upload is made but nothing is rasterised, so the time is the CPU's. */
export async function makeSide({ isOurs, fades, drawn, pixelError = 1 }) {
  const { renderer, gl, drain } = makeContext();
  renderer.setSize(320, 180);
  let model = makeFighter({ fingers: 5, detail: 3, armed: false });
  if (!drawn) drawNothing(model.levels[0].getObjectByName('body').geometry);
  else if (isOurs) model = await buildLevels(model, { renderer });
  const { object, goTo, handOf } = (isOurs ? ourArmy : theirArmy)(model, fades, renderer);
  if (isOurs) object.pixelError = pixelError;
  const sun = new THREE.DirectionalLight('white', 2.5);
  sun.position.set(2, 3, 1);
  const scene = new THREE.Scene().add(object, sun, new THREE.AmbientLight('white', 0.6));
  scene.background = new THREE.Color('darkolivegreen');
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 1000).translateY(5).rotateX(-0.25);
  let frame = 0;
  const draw = () => renderer.render(scene, camera);
  const next = () => (goTo(++frame), draw());
  goTo(0);
  for (let k = 0; fades === 'blends' && k < 30; k++) goTo(++frame);
  return {
    cpuJob: { before: drain, run: next, samples: isOurs ? 30 : 4, warmups: isOurs ? 30 : 2 },
    wholeJob: { run: () => (next(), drain()), samples: 1, warmups: 0 },
    garbage: () => garbageOf(next),
    count: () => instancesDrawn(renderer, draw)[0],
    hand: (index) => handOf(index).elements.slice(12, 15),
    picture: () => (draw(), { picture: readPicture(renderer), ...renderer.info.render }),
    reference: () => referencePicture(renderer, draw),
    uploadedBytes() {
      let bytes = 0;
      gl.texSubImage2D = (...values) => (bytes += 16 * values[4] * values[5]);
      gl.bufferSubData = (_target, _at, array) => (bytes += array.byteLength);
      next();
      delete gl.texSubImage2D;
      delete gl.bufferSubData;
      return bytes;
    },
  };
}

/** They are at all stages of a fade from Idle to Walk. */
function specksUpload() {
  const { renderer, gl } = makeContext();
  renderer.setSize(1920, 1080);
  const buffer = new InstanceBuffer({ attributes: animationAttributes });
  buffer.emit(5000, { position: { min: [-300, 0, -840], max: [300, 0, -420] } }, { seed: 1 });
  const model = makeFighter({ fingers: 5, armed: false });
  drawNothing(model.levels[0].getObjectByName('body').geometry);
  const army = new InstanceBufferModel(buffer, model);
  for (let index = 0; index < 5000; index++) {
    army.time = index / 5000 - 1;
    army.play(index, 'Idle', { startAt: index }).play(index, 'Walk', { fade: 1.1 });
  }
  const [scene, camera] = [
    new THREE.Scene().add(army),
    new THREE.PerspectiveCamera(60, 16 / 9, 1, 1000),
  ];
  renderer.render(scene, camera);
  let bytes = 0;
  gl.texSubImage2D = (...values) => (bytes += 16 * values[4] * values[5]);
  army.advance(1 / 60);
  renderer.render(scene, camera);
  agree(bytes > 0, 'whether anything fades');
  return bytes;
}

async function sidesFor(options) {
  const sides = [];
  for (const isOurs of [true, false])
    sides.push(await (await inOwnPage()).makeSide({ ...options, isOurs }));
  for (let index = 0; index < COUNT; index += 7) {
    const [ours, theirs] = sides.map(({ hand }) => hand(index));
    const apart = Math.hypot(...ours.map((each, k) => each - theirs[k]));
    agree(apart < 0.01 * FIGHTER_HEIGHT, `where the hand of fighter ${index} is`);
  }
  return sides;
}

const describe = ({ triangles, calls }) =>
  `${triangles.toLocaleString('en')} triangles in ${calls} draws`;

export async function* rows() {
  for (const [what, options, target] of [
    ['none fading', { fades: false }, 50],
    ['a tenth fading', { fades: true }, 60],
    ['all in a blend that changes', { fades: 'blends' }, 15],
    ['a tenth fading, with pixelError 0', { fades: true, pixelError: 0 }, null],
    ['all in a blend that changes, with pixelError 0', { fades: 'blends', pixelError: 0 }, null],
  ]) {
    const [ours, theirs] = await sidesFor({ ...options, drawn: false });
    agree(ours.count() === COUNT && theirs.count() === COUNT, 'how many are drawn');
    const who = `2,000 fighters of 49 bones, ${what}`;
    yield race(`${who}, CPU a frame`, target, ours.cpuJob, {
      'InstancedMesh2 with a mixer': theirs.cpuJob,
    });
    yield budget(
      `${who}: upload for a frame`,
      ours.uploadedBytes() / 1000,
      options.fades ? null : 0,
      'KB',
    );
    if (options.fades === true)
      yield budget(`${who}: garbage in a frame`, ours.garbage() / 1000, null, 'KB');
  }
  yield budget(
    '5,000 fighters fading, each 2 to 4 pixels tall: upload for a frame',
    specksUpload() / 1e6,
    0.2,
    'MB',
  );

  const [ours, theirs] = await sidesFor({ fades: true, drawn: true });
  const reference = theirs.reference();
  const [ourFrame, theirFrame] = [ours.picture(), theirs.picture()];
  const [error, floor] = [ourFrame, theirFrame].map(({ picture }) =>
    pictureError(picture, reference),
  );
  yield race(
    `the fighters to the horizon, with built levels, whole frame in software (${describe(ourFrame)})`,
    5,
    ours.wholeJob,
    { [`InstancedMesh2: ${describe(theirFrame)}`]: theirs.wholeJob },
    3,
  );
  yield budget(
    `the fighters: the picture’s error (${figure(error)} of 255) over that of full detail`,
    error / floor,
    1.5,
    '×',
  );
}
