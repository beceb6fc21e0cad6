/** A person made of boxes: one skinned mesh, with clips to walk and to cheer. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const [SKIN, SHIRT, TROUSERS] = [0xf2c9a0, 0xffffff, 0x39465e];

/**
 * Each bone's name, parent and place; then the size, the middle's height and the colour of its box.
 * @type {[string, string, number[], number[], number, number][]}
 */
const BONES = [
  ['hips', '', [0, 0.92, 0], [0.34, 0.2, 0.2], 0.04, TROUSERS],
  ['chest', 'hips', [0, 0.14, 0], [0.38, 0.44, 0.22], 0.22, SHIRT],
  ['head', 'chest', [0, 0.46, 0], [0.24, 0.26, 0.24], 0.15, SKIN],
];
for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
  BONES.push(
    [`arm${side}`, 'chest', [0.25 * x, 0.4, 0], [0.11, 0.32, 0.12], -0.14, SHIRT],
    [`forearm${side}`, `arm${side}`, [0, -0.3, 0], [0.09, 0.32, 0.1], -0.15, SKIN],
    [`thigh${side}`, 'hips', [0.09 * x, -0.04, 0], [0.15, 0.44, 0.17], -0.21, TROUSERS],
    [`shin${side}`, `thigh${side}`, [0, -0.43, 0], [0.13, 0.42, 0.14], -0.2, TROUSERS],
    [`foot${side}`, `shin${side}`, [0, -0.41, 0.04], [0.13, 0.08, 0.25], 0, 0x2a2622],
  );
}

/**
 * A clip of one second, from each bone's pitch through a cycle.
 * @param {string} name
 * @param {(phase: number) => number} lift of the hips
 * @param {Record<string, (phase: number) => number>} pitches the right side is `lag` behind the left
 * @param {number} lag
 */
function createClip(name, lift, pitches, lag) {
  const times = Array.from({ length: 17 }, (_, k) => k / 16);
  const phases = times.map((time) => 2 * Math.PI * time);
  const turns = Object.entries(pitches).flatMap(([limb, pitch]) =>
    Object.entries({ Left: 0, Right: lag }).map(([side, shift]) => {
      const values = phases.flatMap((phase) => [
        Math.sin(pitch(phase + shift) / 2),
        0,
        0,
        Math.cos(pitch(phase + shift) / 2),
      ]);
      return new THREE.QuaternionKeyframeTrack(`${limb}${side}.quaternion`, times, values);
    }),
  );
  const bob = new THREE.VectorKeyframeTrack(
    'hips.position',
    times,
    phases.flatMap((phase) => [0, 0.92 + lift(phase), 0]),
  );
  return new THREE.AnimationClip(name, 1, [bob, ...turns]);
}

export function createWalker() {
  const { sin, cos, max, abs, PI } = Math;
  const model = new THREE.Group();
  /** @type {THREE.Bone[]} */
  const bones = [];
  const boxes = BONES.map(([name, parent, place, size, middle, color], index) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    (model.getObjectByName(parent) ?? model).add(bone);
    bones.push(bone);
    bone.position.fromArray(place);
    bone.updateWorldMatrix(true, false);
    const box = new THREE.BoxGeometry(...size)
      .translate(0, middle, 0)
      .applyMatrix4(bone.matrixWorld);
    const each = (/** @type {number[]} */ values) => Array(24).fill(values).flat();
    return box
      .setAttribute(
        'color',
        new THREE.Float32BufferAttribute(each(new THREE.Color(color).toArray()), 3),
      )
      .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([index, 0, 0, 0]), 4))
      .setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([1, 0, 0, 0]), 4));
  });
  const body = new THREE.SkinnedMesh(
    mergeGeometries(boxes),
    new THREE.MeshLambertMaterial({ vertexColors: true }),
  );
  model.add(body);
  body.bind(new THREE.Skeleton(bones));

  const clips = [
    createClip(
      'walk',
      (phase) => -0.05 * sin(phase) ** 2,
      {
        thigh: (phase) => -0.5 * sin(phase),
        shin: (phase) => 0.8 * max(0, cos(phase)),
        arm: (phase) => 0.45 * sin(phase),
        forearm: (phase) => -0.4 + 0.2 * sin(phase),
      },
      PI,
    ),
    createClip(
      'cheer',
      (phase) => 0.25 * abs(sin(phase)),
      {
        arm: (phase) => -2.7 + 0.25 * cos(2 * phase),
        shin: (phase) => 0.5 * abs(sin(phase)),
      },
      0,
    ),
  ];
  return { model, body, clips };
}
