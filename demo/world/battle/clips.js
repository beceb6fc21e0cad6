/** The soldier's clips, each written as a pose for every moment. */
import * as THREE from 'three';

/** In metres. */
export const HIP_HEIGHT = 0.92;

const { sin, cos, max, abs, PI } = Math;

/**
 * How far the hips have risen, and each bone's pitch, or its pitch and yaw. A negative pitch swings a limb forwards.
 * @typedef {{lift: number} & Record<string, number | number[]>} Pose
 */

/** The weapon is held ready, and the shield is turned to the front. */
const GUARD = {
  lift: 0,
  armRight: -0.2,
  forearmRight: -0.8,
  armLeft: [-0.4, -0.7],
  forearmLeft: -1.1,
};

/**
 * @param {string} name
 * @param {number} duration
 * @param {(share: number) => Pose} poseAt
 * @param {number} [stride] how far forward the hips go, in metres
 */
function clipOf(name, duration, poseAt, stride = 0) {
  const times = Array.from({ length: 25 }, (_, k) => (k * duration) / 24);
  const poses = times.map((time) => poseAt(time / duration));
  const tracks = Object.keys(poses[0]).map((bone) => {
    if (bone === 'lift') {
      const places = poses.flatMap(({ lift }, k) => [0, HIP_HEIGHT + lift, (k * stride) / 24]);
      return new THREE.VectorKeyframeTrack('hips.position', times, places);
    }
    const turns = poses.flatMap((pose) => {
      const [pitch, yaw = 0] = [pose[bone]].flat();
      return new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw)).toArray();
    });
    return new THREE.QuaternionKeyframeTrack(`${bone}.quaternion`, times, turns);
  });
  return new THREE.AnimationClip(name, duration, tracks);
}

/**
 * Eases from each value to the next.
 * @type {(share: number, shares: number[], values: number[]) => number}
 */
const ease = (share, shares, values) =>
  values.reduce(
    (sum, value, k) =>
      sum + (value - values[k - 1]) * THREE.MathUtils.smoothstep(share, shares[k - 1], shares[k]),
  );

/**
 * @param {number} share
 * @param {number} effort 1 for a walk
 */
function gait(share, effort) {
  const [swing, bend] = [effort * sin(2 * PI * share), effort * cos(2 * PI * share)];
  return {
    ...GUARD,
    lift: -0.05 * swing ** 2,
    chest: [0.1 * effort ** 2, 0.12 * swing],
    armRight: -0.2 - 0.35 * swing,
    thighLeft: -0.5 * swing,
    thighRight: 0.5 * swing,
    shinLeft: 0.8 * max(0, bend),
    shinRight: 0.8 * max(0, -bend),
  };
}

/**
 * It is played on the chest alone, over whatever the legs do.
 * @param {number} share
 */
function attack(share) {
  /** @type {(ready: number, raised: number, struck: number) => number} */
  const swing = (ready, raised, struck) =>
    ease(share, [0, 0.4, 0.58, 1], [ready, raised, struck, ready]);
  return {
    ...GUARD,
    chest: [swing(0, -0.2, 0.35), swing(0, -0.5, 0.45)],
    armRight: swing(-0.2, -2.7, -1.2),
    forearmRight: swing(-0.8, -0.9, -0.1),
    handRight: swing(0, 0.2, 1.1),
  };
}

/** @param {number} share */
function fall(share) {
  /** @type {(buckled: number, down: number) => number} */
  const topple = (buckled, down) => ease(share, [0, 0.4, 1], [0, buckled, down]);
  return {
    lift: topple(-0.15, -0.77),
    hips: topple(-0.35, -PI / 2),
    armRight: topple(-1.4, -2.9),
    handRight: [topple(0, 0), topple(0, -1.4)],
    armLeft: [topple(-1, 0), topple(0, -1.5)],
    thighLeft: topple(-0.4, -0.4),
    shinLeft: topple(1, 0.8),
    shinRight: topple(0.6, 0),
  };
}

export const createClips = () => [
  clipOf('Idle', 2.4, (share) => ({
    ...GUARD,
    chest: 0.04 * sin(2 * PI * share),
    head: [0, 0.3 * sin(2 * PI * share) ** 3],
  })),
  { clip: clipOf('Walk', 1, (share) => gait(share, 1), 1.6), rootMotion: 'hips' },
  { clip: clipOf('Run', 0.65, (share) => gait(share, 1.7), 2.8), rootMotion: 'hips' },
  { clip: clipOf('Attack', 0.9, attack), loop: false, events: { blow: 0.5 } },
  clipOf('Cheer', 2, (share) => ({
    ...GUARD,
    lift: 0.22 * abs(sin(4 * PI * share)),
    armRight: -2.7 + 0.25 * cos(8 * PI * share),
    forearmRight: -0.2,
    handRight: 1.2,
    shinLeft: 0.5 * abs(sin(4 * PI * share)),
    shinRight: 0.5 * abs(sin(4 * PI * share)),
  })),
  { clip: clipOf('Fall', 0.9, fall), loop: false },
];
