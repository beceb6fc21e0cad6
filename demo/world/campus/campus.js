/** Lays out the buildings around a green. It is all plain three.js. */
import * as THREE from 'three';
import { createBuilding } from './building.js';
import { between, box, cylinder, Parts, seat } from './kit.js';

/** @import { Design, Plan } from './building.js' */

/** @type {(left: number, right: number, depth: number) => Plan} */
const rectangle = (left, right, depth) => [
  [left, -depth / 2],
  [right, -depth / 2],
  [right, depth / 2],
  [left, depth / 2],
];

/** @type {(radius: number, angles: number[]) => Plan} */
const onCircle = (radius, angles) =>
  angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);

/** @param {number} count */
const evenAngles = (count) => Array.from({ length: count }, (_, k) => (2 * Math.PI * k) / count);

/** @type {(name: string, storeys: number, length: number) => Design} */
const hall = (name, storeys, length) => ({
  name,
  storeys,
  planOf: () => rectangle(-length / 2, length / 2, 13),
  facade: 'brick',
  roof: 'gable',
});

/** @type {[design: Design, x: number, z: number, turn: number][]} */
const SITES = [
  [
    {
      name: 'Library',
      storeys: 3,
      planOf: () => onCircle(13, evenAngles(24)),
      facade: 'colonnade',
      roof: 'dome',
    },
    0,
    -36,
    0,
  ],
  [
    {
      name: 'Science tower',
      storeys: 8,
      planOf: () =>
        onCircle(
          13,
          evenAngles(4).flatMap((side) => [side + 0.6, side + 0.97]),
        ),
      facade: 'curtain',
      roof: 'solar',
      twist: 0.05,
    },
    40,
    -38,
    0,
  ],
  [
    {
      name: 'Arts centre',
      storeys: 4,
      planOf: (storey) => rectangle(-20.5, 27.7 - 7.2 * storey, 19),
      facade: 'timber',
      roof: 'garden',
    },
    46,
    8,
    -Math.PI / 2,
  ],
  [hall('North hall', 4, 36), -40, -38, 0],
  [hall('West hall', 3, 42), -48, 4, Math.PI / 2],
  [hall('Refectory', 2, 30), -2, 40, 0],
];

export const MOST_STOREYS = Math.max(...SITES.map(([{ storeys }]) => storeys));

/** @param {THREE.Box3[]} taken the ground that trees keep off */
function createGrounds(taken) {
  const parts = Object.assign(new Parts(), { name: 'Grounds' });
  for (const [, x, z] of SITES) {
    const turn = Math.atan2(x, z);
    parts.put('path', 'stone', box(3, 0.08, Math.hypot(x, z)), [x / 2, 0, z / 2, turn]);
  }
  parts.put('square', 'stone', cylinder(11, 0.14, 40));
  parts.put(
    'basin',
    'stone',
    new THREE.TorusGeometry(6, 0.45, 6, 40).rotateX(Math.PI / 2),
    [0, 0.3],
  );
  parts.put('pond', 'teal', cylinder(6, 0.4, 40));
  for (const angle of evenAngles(10))
    parts.put('bench', 'timber', seat(2.4), [
      9 * Math.sin(angle),
      0.14,
      9 * Math.cos(angle),
      angle,
    ]);

  const isOnPath = (/** @type {THREE.Vector3} */ spot) =>
    SITES.some(([, x, z]) => {
      const path = new THREE.Line3(new THREE.Vector3(), new THREE.Vector3(x, 0, z));
      return path.closestPointToPoint(spot, true, new THREE.Vector3()).distanceTo(spot) < 4;
    });
  for (let k = 0; k < 330; k++) {
    const spot = new THREE.Vector3().setFromCylindricalCoords(
      16 + 94 * Math.sqrt(between(0, 1)),
      between(0, 7),
      0,
    );
    if (isOnPath(spot) || taken.some((each) => each.distanceToPoint(spot) < 4)) continue;
    const size = between(1.5, 2.4) + spot.length() / 100;
    const crown = new THREE.IcosahedronGeometry(size, 1).scale(1, between(0.9, 1.4), 1);
    parts.put('trunk', 'timber', cylinder(0.1 * size, 1.5 * size, 5), [spot.x, 0, spot.z]);
    parts.put('tree', 'leaves', crown, [spot.x, 2 * size, spot.z, k]);
  }
  return parts;
}

export function createCampus() {
  THREE.MathUtils.seededRandom(7);
  const buildings = SITES.map(([design, x, z, turn]) =>
    createBuilding(design).translateX(x).translateZ(z).rotateY(turn),
  );
  const taken = buildings.map((building) => new THREE.Box3().setFromObject(building));
  return new THREE.Group().add(...buildings, createGrounds(taken));
}
