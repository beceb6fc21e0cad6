/** Makes a building as a design tool would export it: a mesh for each part, and nearly each with its own geometry. */
import * as THREE from 'three';
import {
  between,
  box,
  cylinder,
  extruded,
  Parts,
  random,
  seat,
  shapeOf,
  slab,
  table,
} from './kit.js';

/** @typedef {number[][]} Plan the x and z of a convex outline's corners, clockwise from above */

/**
 * @typedef {object} Design
 * @property {string} name
 * @property {number} storeys
 * @property {(storey: number) => Plan} planOf counting from 1
 * @property {keyof typeof FACADES} facade
 * @property {keyof typeof ROOFS} roof
 * @property {number} [twist] in radians, from each storey to the next
 */

const [STOREY, SLAB, BAY, ROOM] = [3.8, 0.4, 3.2, 3.6];
const CLEAR = STOREY - SLAB;
/** Every chair is the same, so they all become one kind. */
const CHAIR = seat(0.55);

/** @type {(plan: Plan, by: number) => Plan} */
const widened = (plan, by) => {
  const bounds = new THREE.Box2().setFromPoints(plan.map(([x, z]) => new THREE.Vector2(x, z)));
  const [center, size] = [
    bounds.getCenter(new THREE.Vector2()),
    bounds.getSize(new THREE.Vector2()),
  ];
  return plan.map(([x, z]) => [
    x + (2 * by * (x - center.x)) / size.x,
    z + (2 * by * (z - center.y)) / size.y,
  ]);
};

/** @param {Plan} plan */
const edgesOf = (plan) =>
  plan.map(([x, z], k) => {
    const [nextX, nextZ] = plan[(k + 1) % plan.length];
    const length = Math.hypot(nextX - x, nextZ - z);
    return { x, z, length, alongX: (nextX - x) / length, alongZ: (nextZ - z) / length };
  });

/**
 * Cuts an outline into bays. `at` gives a place so far along a bay from its middle, up, and outwards.
 * @param {Plan} plan
 */
const baysOf = (plan) =>
  edgesOf(plan).flatMap(({ x, z, length, alongX, alongZ }) => {
    const count = Math.max(1, Math.round(length / BAY));
    const width = length / count;
    return Array.from({ length: count }, (_, k) => ({
      width,
      at: (along = 0, up = 0, out = 0) => [
        x + alongX * ((k + 0.5) * width + along) + alongZ * out,
        SLAB + up,
        z + alongZ * ((k + 0.5) * width + along) - alongX * out,
        Math.atan2(-alongZ, alongX),
      ],
    }));
  });

/**
 * The middles of a grid's squares that lie well inside an outline.
 * @param {Plan} plan
 */
function spotsIn(plan) {
  const edges = edgesOf(plan);
  const steps = Array.from({ length: 16 }, (_, k) => (k - 8) * ROOM);
  return steps
    .flatMap((x) => steps.map((z) => [x, z]))
    .filter(([x, z]) =>
      edges.every((edge) => edge.alongX * (z - edge.z) - edge.alongZ * (x - edge.x) > 1.9),
    );
}

/** @type {(width: number, bottom: number, top: number) => THREE.Shape} */
const upright = (width, bottom, top) =>
  shapeOf([
    [-width / 2, bottom],
    [width / 2, bottom],
    [width / 2, top],
    [-width / 2, top],
  ]);

/** @satisfies {Record<string, (parts: Parts, bay: ReturnType<typeof baysOf>[0], storey: number) => void>} */
const FACADES = {
  brick(parts, { width, at }, storey) {
    const [opening, sill, head] = [0.55 * width, storey > 1 ? 0.9 : 0.3, 2.9];
    const wall = upright(width, 0, CLEAR);
    wall.holes.push(upright(opening, sill, head));
    parts.put('wall', 'brick', extruded(wall, 0.4), at(0, 0, -0.2));
    parts.put('window', 'glass', box(opening, head - sill, 0.05), at(0, sill, -0.25));
    parts.put('mullion', 'stone', box(0.09, head - sill, 0.12), at(0, sill, -0.2));
    parts.put('sill', 'stone', box(opening + 0.3, 0.14, 0.3), at(0, sill - 0.12, 0.05));
  },
  curtain(parts, { width, at }) {
    parts.put('pane', 'glass', box(width, CLEAR - 0.7, 0.05), at(0, 0.7));
    parts.put('spandrel', 'slate', box(width, 0.7, 0.15), at());
    parts.put('column', 'stone', cylinder(0.2, CLEAR), at(width / 2, 0, 0.1));
  },
  colonnade(parts, { width, at }) {
    parts.put('pane', 'glass', box(width - 0.3, CLEAR, 0.05), at(0, 0, -1));
    parts.put('column', 'stone', cylinder(0.36, CLEAR, 10), at(width / 2, 0, -0.1));
    parts.put('railing', 'timber', box(width, 0.12, 0.12), at(0, 1));
  },
  timber(parts, { width, at }) {
    const clad = between(0.2, 0.55) * width;
    parts.put('wall', 'timber', box(clad, CLEAR, 0.3), at((clad - width) / 2));
    parts.put('pane', 'glass', box(width - clad, CLEAR, 0.05), at(clad / 2));
    parts.put('fin', 'timber', box(0.1, CLEAR, 0.6), at(clad / 2, 0, 0.1));
  },
};

/** @type {(parts: Parts, plan: Plan) => void} */
function fence(parts, plan) {
  for (const { width, at } of baysOf(plan))
    parts.put('parapet', 'stone', box(width, 0.7, 0.2), at());
}

/** @type {(parts: Parts, spots: number[][]) => void} */
function plant(parts, spots) {
  for (const [x, z] of spots) {
    parts.put('bed', 'leaves', box(ROOM - 0.4, between(0.15, 0.4), ROOM - 0.4), [x, SLAB, z]);
    if (random() < 0.4)
      parts.put('shrub', 'leaves', new THREE.IcosahedronGeometry(between(0.7, 1.2)), [
        x,
        1.2,
        z,
        x,
      ]);
  }
}

/** @satisfies {Record<string, (parts: Parts, plan: Plan) => void>} */
const ROOFS = {
  /** For a rectangle that is longest along x. */
  gable(parts, plan) {
    const [length, depth] = plan[2];
    const rise = 0.65 * depth;
    const bays = Math.round((2 * length) / BAY);
    const width = (2 * length + 1) / bays;
    for (const side of [-1, 1]) {
      const gable = extruded(
        shapeOf([
          [-depth, 0],
          [depth, 0],
          [0, rise],
        ]),
        0.4,
      );
      parts.put('gable', 'brick', gable, [side * (length - 0.2), SLAB, 0, Math.PI / 2]);
      parts.put('chimney', 'brick', box(1.2, rise + 1.8, 2), [side * 0.6 * length, SLAB, 0]);
      const section = shapeOf([
        [0, rise],
        [depth + 0.8, -0.5],
        [depth + 0.8, -0.2],
        [0, rise + 0.3],
      ]);
      for (let k = 0; k < bays; k++) {
        const x = (k + 0.5 - bays / 2) * width;
        parts.put('slates', 'slate', extruded(section, width), [x, SLAB, 0, (side * Math.PI) / 2]);
        if (k % 3 !== 1) continue;
        const dormer = extruded(
          shapeOf([
            [-0.9, 0],
            [0.9, 0],
            [0.9, 1.6],
            [0, 2.3],
            [-0.9, 1.6],
          ]),
          3,
        );
        parts.put('dormer', 'stone', dormer, [x, 1.2, side * (depth - 2.6)]);
        parts.put('window', 'glass', box(1.2, 1.2, 0.05), [x, 1.5, side * (depth - 1.05)]);
      }
    }
  },
  /** For a circle. */
  dome(parts, plan) {
    const radius = Math.hypot(...plan[0]) - 2;
    const turn = (2 * Math.PI) / plan.length;
    fence(parts, plan);
    plan.forEach((_, k) => {
      const gore = new THREE.SphereGeometry(radius, 1, 8, k * turn, turn, 0, Math.PI / 2);
      parts.put('copper', 'teal', gore.scale(1, 0.7, 1), [0, SLAB]);
      const rib = new THREE.TorusGeometry(radius, 0.16, 4, 8, Math.PI / 2).scale(1, 0.7, 1);
      parts.put('rib', 'stone', rib, [0, SLAB, 0, k * turn]);
    });
    parts.put('lantern', 'stone', cylinder(1.4, 2.6), [0, 0.7 * radius]);
    parts.put('spire', 'teal', new THREE.ConeGeometry(1.8, 2.4, 8), [0, 0.7 * radius + 3.8]);
  },
  solar(parts, plan) {
    fence(parts, plan);
    for (const [x, z] of spotsIn(plan)) {
      if (x || z) parts.put('solar panel', 'slate', box(3, 0.1, 2.2).rotateX(0.4), [x, 1.1, z]);
      else parts.put('lift housing', 'stone', box(3.2, 3, 3.2), [0, SLAB]);
    }
  },
  garden(parts, plan) {
    fence(parts, plan);
    plant(parts, spotsIn(plan));
  },
};

/** @type {(parts: Parts, plan: Plan) => void} */
function furnish(parts, plan) {
  for (const [x, z] of spotsIn(plan)) {
    const choice = random();
    if (!x && !z) {
      parts.put('lift shaft', 'stone', box(3, CLEAR, 3), [0, SLAB]);
    } else if (choice < 0.6) {
      parts.put('desk', 'timber', table(between(1.6, 2.4), between(0.8, 1.1)), [x, SLAB, z]);
      for (const side of [-1, 1])
        parts.put('chair', 'teal', CHAIR, [x, SLAB, z + side * 0.9, side < 0 ? Math.PI : 0]);
    } else if (choice < 0.75) {
      parts.put('bookcase', 'timber', box(between(2, 3), between(1.4, 2.2), 0.5), [x, SLAB, z]);
    } else if (choice < 0.87) {
      parts.put('sofa', 'brick', seat(between(1.6, 2.6)), [x, SLAB, z]);
    } else {
      parts.put('partition', 'stone', box(0.15, CLEAR, ROOM), [x, SLAB, z]);
    }
  }
}

/**
 * A group for each storey, which has its number in `userData.storey`. The roof counts as one more.
 * @param {Design} design
 */
export function createBuilding({ name, storeys, planOf, facade, roof, twist = 0 }) {
  const building = Object.assign(new THREE.Group(), { name });
  for (let storey = 1; storey <= storeys + 1; storey++) {
    const parts = new Parts();
    parts.name = storey > storeys ? 'roof' : `storey ${storey}`;
    parts.userData.storey = storey;
    parts.position.y = (storey - 1) * STOREY;
    parts.rotation.y = (storey - 1) * twist;
    building.add(parts);

    // A floor is also the ceiling of the storey below, which may be larger.
    const below = planOf(Math.max(1, storey - 1));
    parts.put('slab', 'stone', slab(widened(below, facade === 'brick' ? 0.15 : 0.8), SLAB));
    if (storey > storeys) {
      ROOFS[roof](parts, below);
      continue;
    }
    const plan = planOf(storey);
    for (const bay of baysOf(plan)) FACADES[facade](parts, bay, storey);
    furnish(parts, plan);
    const covered = new Set(spotsIn(widened(plan, 3)).map(String));
    plant(
      parts,
      spotsIn(below).filter((spot) => !covered.has(String(spot))),
    );
  }
  return building;
}
