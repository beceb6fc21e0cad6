/** The soldier's clips, each written as a pose for every moment. */
import * as THREE from 'three';

/** In metres. */
export const HIP_HEIGHT = 0.92;
/** In metres: how far Walk carries a soldier in a second. */
export const STRIDE = 1.6;
/** In seconds into Attack. */
export const BLOW_LANDS_AT = 0.5;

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
 */
function clipOf(name, duration, poseAt) {
  const times = Array.from({ length: 25 }, (_, k) => (k * duration) / 24);
  const poses = times.map((time) => poseAt(time / duration));
  const tracks = Object.keys(poses[0]).map((bone) => {
    if (bone === 'lift') {
      const places = poses.flatMap(({ lift }) => [0, HIP_HEIGHT + lift, 0]);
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

/** @param {number} share */
function walk(share) {
  const [swing, bend] = [sin(2 * PI * share), cos(2 * PI * share)];
  return {
    ...GUARD,
    lift: -0.05 * swing ** 2,
    chest: [0.08, 0.12 * swing],
    armRight: -0.2 - 0.35 * swing,
    thighLeft: -0.5 * swing,
    thighRight: 0.5 * swing,
    shinLeft: 0.8 * max(0, bend),
    shinRight: 0.8 * max(0, -bend),
  };
}

/** @param {number} share */
function attack(share) {
  /** @type {(ready: number, raised: number, struck: number) => number} */
  const swing = (ready, raised, struck) =>
    ease(share, [0, 0.4, 0.58, 1], [ready, raised, struck, ready]);
  return {
    ...GUARD,
    lift: swing(0, 0, -0.1),
    chest: [swing(0, -0.2, 0.35), swing(0, -0.5, 0.45)],
    armRight: swing(-0.2, -2.7, -1.2),
    forearmRight: swing(-0.8, -0.9, -0.1),
    handRight: swing(0, 0.2, 1.1),
    thighLeft: swing(0, -0.1, -0.65),
    shinLeft: swing(0, 0.1, 0.6),
    thighRight: swing(0, 0.1, 0.35),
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
  clipOf('Walk', 1, walk),
  clipOf('Attack', 0.9, attack),
  clipOf('Cheer', 1, (share) => ({
    ...GUARD,
    lift: 0.22 * abs(sin(2 * PI * share)),
    armRight: -2.7 + 0.25 * cos(4 * PI * share),
    forearmRight: -0.2,
    handRight: 1.2,
    shinLeft: 0.5 * abs(sin(2 * PI * share)),
    shinRight: 0.5 * abs(sin(2 * PI * share)),
  })),
  { clip: clipOf('Fall', 0.9, fall), loop: false },
];
