/** A soldier made of boxes: two skins on one skeleton, and both teams' equipment hung on its bones. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { createClips, HIP_HEIGHT } from './clips.js';

/** What is `TEAM` takes the instance's colour. */
const [TEAM, SKIN, TROUSERS, LEATHER] = [0xffffff, 0xf2c9a0, 0x4a4440, 0x6b4527];
const [STEEL, GOLD, IVORY] = [0xd5dbe2, 0xe0b341, 0xf5efe0];

/**
 * Each bone's name, parent and place; then the size, the middle's height and the colour of its box.
 * @type {[string, string, number[], number[], number, number][]}
 */
const BONES = [
  ['hips', '', [0, HIP_HEIGHT, 0], [0.42, 0.3, 0.26], 0, TEAM],
  ['chest', 'hips', [0, 0.14, 0], [0.44, 0.44, 0.28], 0.22, TEAM],
  ['head', 'chest', [0, 0.46, 0], [0.27, 0.28, 0.27], 0.15, SKIN],
];
for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
  BONES.push(
    [`arm${side}`, 'chest', [0.29 * x, 0.4, 0], [0.14, 0.34, 0.15], -0.13, TEAM],
    [`forearm${side}`, `arm${side}`, [0, -0.3, 0], [0.1, 0.26, 0.11], -0.12, SKIN],
    [`hand${side}`, `forearm${side}`, [0, -0.29, 0], [0.12, 0.12, 0.13], 0, LEATHER],
    [`thigh${side}`, 'hips', [0.1 * x, -0.04, 0], [0.16, 0.44, 0.18], -0.21, TROUSERS],
    [`shin${side}`, `thigh${side}`, [0, -0.43, 0], [0.14, 0.42, 0.15], -0.2, LEATHER],
    [`foot${side}`, `shin${side}`, [0, -0.41, 0.04], [0.14, 0.08, 0.26], 0, LEATHER],
  );
}

/** @type {(geometry: THREE.BufferGeometry, name: string, values: number[]) => THREE.BufferGeometry} */
function fill(geometry, name, values) {
  const all = Array(geometry.attributes.position.count).fill(values).flat();
  const Type = name === 'skinIndex' ? THREE.Uint16BufferAttribute : THREE.Float32BufferAttribute;
  return geometry.setAttribute(name, new Type(all, values.length));
}

/** @type {(geometry: THREE.BufferGeometry, color: number, place: number[]) => THREE.BufferGeometry} */
const painted = (geometry, color, [x, y, z]) =>
  fill(geometry.translate(x, y, z), 'color', new THREE.Color(color).toArray());

/** @type {(size: number[], color: number, place: number[]) => THREE.BufferGeometry} */
const box = (size, color, place) => painted(new THREE.BoxGeometry(...size), color, place);

/** @param {number} x */
const horn = (x) =>
  painted(new THREE.ConeGeometry(0.05, 0.28, 4).rotateZ(-0.7 * x), IVORY, [0.22 * x, 0.39, 0]);

/**
 * Each piece's name, what it hangs on, and its shapes.
 * @returns {[string, string, THREE.BufferGeometry[]][]}
 */
const equipment = () => [
  [
    'sword',
    'handRight',
    [box([0.03, 0.09, 0.85], STEEL, [0, 0, 0.54]), box([0.06, 0.26, 0.05], GOLD, [0, 0, 0.1])],
  ],
  ['shield', 'forearmLeft', [box([0.05, 0.62, 0.5], STEEL, [0.09, -0.16, 0])]],
  ['emblem', 'shield', [box([0.03, 0.5, 0.38], TEAM, [0.12, -0.16, 0])]],
  ['helmet', 'head', [painted(new THREE.ConeGeometry(0.23, 0.3, 6), STEEL, [0, 0.37, 0])]],
  [
    'axe',
    'handRight',
    [
      box([0.05, 0.05, 1.1], LEATHER, [0, 0, 0.35]),
      box([0.04, 0.42, 0.24], STEEL, [0, -0.08, 0.76]),
    ],
  ],
  ['horns', 'head', [box([0.3, 0.12, 0.3], TROUSERS, [0, 0.27, 0]), horn(1), horn(-1)]],
];

const OPTIONAL = ['sword', 'shield', 'helmet', 'axe', 'horns'];

/**
 * The value of `parts` that shows some equipment.
 * @param {string[]} names
 */
export const partsFor = (names) =>
  names.reduce((bits, name) => bits | (1 << OPTIONAL.indexOf(name)), 0);

/** @returns {import('../../../web/three.js').DetailedModel} */
export function createSoldier() {
  const model = new THREE.Group();
  const material = new THREE.MeshLambertMaterial({ vertexColors: true });
  /** @type {<T extends THREE.Object3D>(node: T, name: string, parent: string) => T} */
  const hang = (node, name, parent) => {
    (model.getObjectByName(parent) ?? model).add(Object.assign(node, { name }));
    return node;
  };
  /** @type {Record<string, THREE.BufferGeometry[]>} */
  const skins = { tunic: [], body: [] };
  const bones = BONES.map(([name, parent, place, size, middle, color], index) => {
    const bone = hang(new THREE.Bone(), name, parent);
    bone.position.fromArray(place);
    bone.updateWorldMatrix(true, false);
    const shape = box(size, color, [0, middle, 0]).applyMatrix4(bone.matrixWorld);
    fill(fill(shape, 'skinIndex', [index, 0, 0, 0]), 'skinWeight', [1, 0, 0, 0]);
    skins[color === TEAM ? 'tunic' : 'body'].push(shape);
    return bone;
  });
  const skeleton = new THREE.Skeleton(bones);
  for (const [name, shapes] of Object.entries(skins))
    hang(new THREE.SkinnedMesh(mergeGeometries(shapes), material), name, '').bind(skeleton);
  for (const [name, parent, shapes] of equipment())
    hang(new THREE.Mesh(mergeGeometries(shapes), material), name, parent);
  return { levels: [model], clips: createClips(), optional: OPTIONAL, tint: ['tunic', 'emblem'] };
}
