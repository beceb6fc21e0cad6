/** Runs in the page, or in Node: a skinned fighter made in code, and AnimationMixer playing the same orders. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

export const FIGHTER_HEIGHT = 1.8;
export const PARTS = { parts: { size: 1, type: 'uint32' } };

/** Name, parent, place in the parent, and the radius of the flesh from the parent to it. */
function limbs(fingers) {
  const rows = [
    ['hips', '', [0, 0.95, 0], 0],
    ['spine', 'hips', [0, 0.2, 0], 0.17],
    ['chest', 'spine', [0, 0.25, 0], 0.19],
    ['neck', 'chest', [0, 0.12, 0], 0.06],
    ['head', 'neck', [0, 0.17, 0], 0.11],
  ];
  for (const [side, x] of Object.entries({ L: 1, R: -1 })) {
    const add = (name, parent, place, radius) => rows.push([name + side, parent, place, radius]);
    add('shoulder', 'chest', [0.22 * x, 0, 0], 0.08);
    add('elbow', `shoulder${side}`, [0.05 * x, -0.28, 0], 0.06);
    add('hand', `elbow${side}`, [0, -0.26, 0], 0.05);
    add('thigh', 'hips', [0.1 * x, -0.05, 0], 0.1);
    add('knee', `thigh${side}`, [0, -0.42, 0], 0.09);
    add('foot', `knee${side}`, [0, -0.42, 0], 0.07);
    add('toe', `foot${side}`, [0, 0, 0.15], 0.05);
    for (let k = 0; k < 3 * fingers; k++) {
      const parent = k % 3 ? `finger${k - 1}${side}` : `hand${side}`;
      add(`finger${k}`, parent, [0, -0.04, k % 3 ? 0 : k / 150 - 0.04], 0.01);
    }
  }
  return rows;
}

/** A capsule from a bone's parent to the bone, which bends with both. */
function fleshOf(bone, bones, radius, detail) {
  const [from, to] = [bone.parent, bone].map((each) => each.getWorldPosition(new THREE.Vector3()));
  const length = from.distanceTo(to);
  const sides = radius < 0.02 ? 4 : 5 * detail;
  const geometry = new THREE.CapsuleGeometry(radius, length, radius < 0.02 ? 1 : detail, sides);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) => +(position.getY(i) > 0) / 2);
  const indices = shares.flatMap(() => [bones.indexOf(bone.parent), bones.indexOf(bone), 0, 0]);
  const weights = shares.flatMap((share) => [1 - share, share, 0, 0]);
  const along = to.clone().sub(from).normalize();
  return geometry
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(indices, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4))
    .applyQuaternion(new THREE.Quaternion().setFromUnitVectors(THREE.Object3D.DEFAULT_UP, along))
    .translate(from.lerp(to, 0.5));
}

/** Every bone swings, by up to `swing` radians, and the hips bob. Keys are at 24 a second. */
function clipOf(name, bones, duration, swing, seed) {
  const count = Math.round(24 * duration);
  const times = Array.from({ length: count + 1 }, (_, k) => (k * duration) / count);
  const wave = (time, phase) => Math.sin((2 * Math.PI * time) / duration + phase * phase);
  const tracks = bones.map(({ name }, k) => {
    const reach = /hips|spine|chest|neck/.test(name) ? swing / 6 : swing;
    const values = times.flatMap((time) => {
      const angles = [1, 0.3, 0.5].map((share, axis) => {
        const phase = seed + 3 * k + axis;
        return reach * share * (0.6 * wave(time, phase) + 0.4 * Math.cos(phase * phase));
      });
      return new THREE.Quaternion().setFromEuler(new THREE.Euler(...angles)).toArray();
    });
    return new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, times, values);
  });
  const places = times.flatMap((time) => [0, 0.95 + 0.05 * swing * wave(time, seed), 0]);
  tracks.push(new THREE.VectorKeyframeTrack('hips.position', times, places));
  return new THREE.AnimationClip(name, duration, tracks);
}

/**
 * It has 19 bones and six for each finger, two skins on one skeleton, a sword with a `tip`, and a shield
 * with a `boss`. Its clips are Idle, Walk, Chop and Fall, and the last does not loop.
 */
export function makeFighter({ fingers = 0, detail = 1, armed = true } = {}) {
  const model = new THREE.Group();
  const node = (name) => model.getObjectByName(name);
  const put = (object, name, parent, place) => {
    Object.assign(object, { name }).position.set(...place);
    (node(parent) ?? model).add(object);
    return object;
  };
  const rows = limbs(fingers);
  const bones = rows.map(([name, parent, place]) => put(new THREE.Bone(), name, parent, place));
  model.updateMatrixWorld(true);
  const flesh = bones.slice(1).map((bone, k) => fleshOf(bone, bones, rows[k + 1][3], detail));
  const material = new THREE.MeshLambertMaterial({ color: 'wheat' });
  const skeleton = new THREE.Skeleton(bones);
  const skins = armed ? { trunk: flesh.slice(0, 4), limbs: flesh.slice(4) } : { body: flesh };
  for (const [name, pieces] of Object.entries(skins))
    put(new THREE.SkinnedMesh(mergeGeometries(pieces), material), name, '', [0, 0, 0]).bind(
      skeleton,
    );
  if (armed) {
    const box = (...sides) => new THREE.Mesh(new THREE.BoxGeometry(...sides), material);
    put(box(0.12, 0.12, 0.9), 'sword', 'handR', [0, 0, 0.45]);
    put(new THREE.Object3D(), 'tip', 'sword', [0, 0, 0.45]);
    put(box(0.06, 0.6, 0.5), 'shield', 'handL', [0.08, 0, 0]);
    put(box(0.3, 0.2, 0.2), 'boss', 'shield', [0.15, 0, 0]);
  }
  const clips = [
    clipOf('Idle', bones, 2, 0.2, 1),
    clipOf('Walk', bones, 1.1, 0.8, 2),
    clipOf('Chop', bones, 0.5, 2, 3),
    { clip: clipOf('Fall', bones, 0.75, 1.5, 4), loop: false },
  ];
  return { levels: [model], clips };
}

/**
 * A clone of a model, played by an AnimationMixer. A fade is `crossFadeTo`. That jumps if it interrupts
 * another, so then the weights that the clips have reached are faded out by hand.
 */
export class MixerTwin {
  #clips;
  #mixer;
  #current;
  #playing = [];
  #byHand;
  #following;

  constructor({ levels: [model], clips }) {
    this.object = clone(model);
    this.object.traverse((node) => (node.frustumCulled = false));
    this.#clips = clips.map((each) => (each.clip ? each : { clip: each, loop: true }));
    this.#mixer = new THREE.AnimationMixer(this.object);
  }

  /** How many clips make up the pose. */
  get mixed() {
    return this.#playing.filter((action) => action.getEffectiveWeight() > 0).length;
  }

  play(name, { fade = 0, speed = 1, startAt = 0, then } = {}) {
    const { clip, loop } = this.#clips.find((each) => each.clip.name === name);
    // A copy, so that a clip can fade into itself.
    const action = this.#mixer.clipAction(
      new THREE.AnimationClip(name, clip.duration, clip.tracks),
    );
    if (then || !loop) action.setLoop(THREE.LoopOnce, 1).clampWhenFinished = true;
    Object.assign(action.play(), { time: startAt, timeScale: speed });
    const [now, isInterruption] = [
      this.#mixer.time,
      this.mixed > 1 || !this.#current?.getEffectiveWeight(),
    ];
    const before = this.#playing.map((each) => [each, each.getEffectiveWeight()]);
    for (const [each, weight] of before) if (!fade || !weight) each.stop();
    const kept = before.filter(([, weight]) => fade && weight);
    this.#playing = [...kept.map(([each]) => each), action];
    this.#byHand = fade && isInterruption ? { kept, now, fade } : undefined;
    if (fade && !isInterruption) this.#current.setEffectiveWeight(1).crossFadeTo(action, fade);
    this.#current = action;
    const left = ((speed > 0 ? clip.duration : 0) - startAt) / speed;
    this.#following = then && { then, fade, at: now + Math.max(left, 0) };
    this.#step(0);
  }

  advance(seconds) {
    const [following, end] = [this.#following, this.#mixer.time + seconds];
    if (following && following.at <= end) {
      this.#step(following.at - this.#mixer.time);
      this.play(following.then, { fade: following.fade });
    }
    this.#step(end - this.#mixer.time);
  }

  #step(seconds) {
    if (this.#byHand) {
      const { kept, now, fade } = this.#byHand;
      const share = Math.min((this.#mixer.time + seconds - now) / fade, 1);
      for (const [action, weight] of kept) action.setEffectiveWeight(weight * (1 - share));
      this.#current.setEffectiveWeight(share);
    }
    this.#mixer.update(seconds);
    this.object.updateMatrixWorld(true);
  }
}

/** The twins, each where its instance is. */
export function placedTwins(buffer, twins) {
  const group = new THREE.Group();
  twins.forEach(({ object }, index) => {
    const holder = Object.assign(new THREE.Group(), { matrixAutoUpdate: false });
    buffer.getMatrix(index, holder.matrix);
    group.add(holder.add(object));
  });
  group.updateMatrixWorld(true);
  return group;
}

/** A wheel of radius 1 about z, with a node on its `rim`, that turns so many times in its clip of one second. */
export function makeWheel(turns, byAngle = false) {
  const geometry = new THREE.CircleGeometry(1, 64);
  const wheel = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial());
  wheel.add(Object.assign(new THREE.Object3D().translateX(1), { name: 'rim' })).name = 'wheel';
  const times = Array.from({ length: 4 * turns + 1 }, (_, k) => k / 4 / turns);
  const values = times.flatMap((_, k) => [
    0,
    0,
    Math.sin((k * Math.PI) / 4),
    Math.cos((k * Math.PI) / 4),
  ]);
  const track = byAngle
    ? new THREE.NumberKeyframeTrack('wheel.rotation[z]', [0, 1], [0, 2 * Math.PI * turns])
    : new THREE.QuaternionKeyframeTrack('wheel.quaternion', times, values);
  return {
    levels: [new THREE.Group().add(wheel)],
    clips: [new THREE.AnimationClip('Spin', 1, [track])],
  };
}
