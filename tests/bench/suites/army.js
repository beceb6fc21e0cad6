/** 2,000 skinned fighters of 49 bones, each at its own moment, against InstancedMesh2 with an AnimationMixer. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../../../web/three.js';
import { buildLevels } from '../../../web/three-levels.js';
import { FIGHTER_HEIGHT, makeFighter } from '../../browser/three-figures.js';
import { seeded } from '../../support/random.js';
import { drawNothing, instancesDrawn, makeContext } from '../context.js';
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

function ourArmy(model, fades) {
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
  const pose = (index) => {
    const { age, clip } = scheduleOf(index, now);
    const share = fades ? Math.min(age / FADE, 1) : 1;
    for (let k = 0; k < 2; k++) {
      actions[k].weight = k === clip ? share : 1 - share;
      actions[k].time = ((k === clip ? age : age + PERIOD) / 60) % clips[k].duration;
    }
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
  return { object, goTo: (frame) => (now = frame), handOf };
}

/** Without `drawn`, every call and upload is made but nothing is rasterised, so the time is the CPU's. */
export async function makeSide({ isOurs, fades, drawn }) {
  const { renderer, gl, drain } = makeContext();
  renderer.setSize(320, 180);
  let model = makeFighter({ fingers: 5, detail: 3, armed: false });
  if (!drawn) drawNothing(model.levels[0].getObjectByName('body').geometry);
  else if (isOurs) model = await buildLevels(model, { renderer });
  const { object, goTo, handOf } = (isOurs ? ourArmy : theirArmy)(model, fades, renderer);
  const sun = new THREE.DirectionalLight('white', 2.5);
  sun.position.set(2, 3, 1);
  const scene = new THREE.Scene().add(object, sun, new THREE.AmbientLight('white', 0.6));
  scene.background = new THREE.Color('darkolivegreen');
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 1000).translateY(5).rotateX(-0.25);
  let frame = 0;
  const draw = () => renderer.render(scene, camera);
  const next = () => (goTo(++frame), draw());
  goTo(0);
  return {
    cpuJob: { before: drain, run: next, samples: isOurs ? 30 : 4, warmups: isOurs ? 30 : 2 },
    wholeJob: { run: () => (next(), drain()), samples: 1, warmups: 0 },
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
  for (const fades of [true, false]) {
    const [ours, theirs] = await sidesFor({ fades, drawn: false });
    agree(ours.count() === COUNT && theirs.count() === COUNT, 'how many are drawn');
    const who = `2,000 fighters of 49 bones, ${fades ? 'a tenth' : 'none'} fading`;
    const peers = { 'InstancedMesh2 with a mixer': theirs.cpuJob };
    yield race(`${who}, CPU a frame`, fades ? 20 : 50, ours.cpuJob, peers);
    yield budget(`${who}: upload for a frame`, ours.uploadedBytes() / 1000, fades ? null : 0, 'KB');
  }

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
