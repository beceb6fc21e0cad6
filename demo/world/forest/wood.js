/** What grows on an endless land: trees, rocks and grass, each kept around the visitor by a Scatter. */
import * as THREE from 'three';
import { InstanceBuffer, Scatter } from '../../../web/index.js';
import { InstanceBufferMesh } from '../../../web/three.js';
import { noise } from '../noise.js';

const { smoothstep } = THREE.MathUtils;

export const [PINE, OAK] = [0, 1];
/** In metres: how far from the visitor there are rocks, and grass. */
const [ROCK_RANGE, GRASS_RANGE] = [300, 40];

/** @type {(x: number, z: number) => number} the lakes lie at 0 */
export const groundAt = (x, z) => 16 + 95 * noise(x, z, 900) + 26 * noise(x, z, 230);

/** @type {(x: number, z: number) => number} */
const canopyAt = (x, z) => smoothstep(noise(x, z, 140), -0.42, -0.12);

/** Pines on the heights and oaks below. */
const TREES = [
  {
    kind: PINE,
    weight: 6,
    altitude: [14, Infinity],
    scale: { min: 1, max: 1.6 },
    color: { min: [2.6, 3.4, 3.2], max: [4, 5, 4.6] },
  },
  {
    kind: OAK,
    weight: 4,
    altitude: [1.5, 30],
    scale: { min: 0.75, max: 1.3 },
    color: { min: [1.7, 1.8, 1.5], max: [2.8, 2.7, 2.1] },
  },
  {
    kind: OAK,
    altitude: [1.5, 30],
    scale: { min: 0.75, max: 1.3 },
    color: { min: [2.4, 1.6, 1.2], max: [4.4, 1.8, 0.9] },
  },
];
const ROCKS = [
  {
    altitude: [-1, Infinity],
    align: 1,
    scale: { min: [0.4, 0.25, 0.4], max: [1.5, 0.9, 1.5] },
    color: { min: [0.17, 0.17, 0.16], max: [0.36, 0.34, 0.3] },
  },
];
const GRASS = [
  {
    altitude: [1.5, Infinity],
    slope: [0, 0.5],
    align: 0.5,
    scale: { min: 0.6, max: 1.3 },
    color: { min: [0.09, 0.17, 0.03], max: [0.26, 0.32, 0.07] },
  },
];

/** Five blades, each with both its sides, and lit as the ground is. */
function createTuft() {
  const corners = [0, 1, 2, 3, 4].flatMap((blade) => {
    const [left, right, tip] = [
      [-0.02, 0, 0.08],
      [0.02, 0, 0.08],
      [0, 0.25 + 0.04 * blade, 0.26],
    ].map((corner) =>
      new THREE.Vector3(...corner).applyAxisAngle(THREE.Object3D.DEFAULT_UP, 2.4 * blade),
    );
    return [left, right, tip, right, left, tip];
  });
  const normals = new THREE.Float32BufferAttribute(
    corners.flatMap(() => [0, 1, 0]),
    3,
  );
  return new THREE.BufferGeometry().setFromPoints(corners).setAttribute('normal', normals);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {Omit<ConstructorParameters<typeof Scatter>[1], 'height'>} options
 */
function coverGround(geometry, options) {
  const instances = new InstanceBuffer({ rotation: true });
  const mesh = new InstanceBufferMesh(instances, geometry, new THREE.MeshLambertMaterial(), {
    maxDistance: options.radius,
    fade: 0.3,
  });
  mesh.receiveShadow = true;
  return { mesh, scatter: new Scatter(instances, { height: groundAt, ...options }) };
}

export class Wood {
  trees = new InstanceBuffer({ rotation: true });
  #rocks = coverGround(new THREE.DodecahedronGeometry(), {
    spacing: 9,
    radius: ROCK_RANGE,
    density: 0.3,
    kinds: ROCKS,
  });
  #grass = coverGround(createTuft(), { spacing: 0.4, radius: GRASS_RANGE, kinds: GRASS });
  meshes = [this.#rocks.mesh, this.#grass.mesh];

  /** @param {number} radius in metres */
  constructor(radius) {
    /** It also remembers which trees have been felled. */
    this.scatter = this.#scatterTrees(radius);
    this.#rocks.mesh.castShadow = true;
  }

  /** @param {number} radius */
  #scatterTrees(radius) {
    // A little into the ground, so that no trunk stands clear of a slope.
    const height = (/** @type {number} */ x, /** @type {number} */ z) => groundAt(x, z) - 0.3;
    return new Scatter(this.trees, {
      seed: 7,
      spacing: 9.5,
      radius,
      height,
      density: canopyAt,
      kinds: TREES,
    });
  }

  /** @param {number} radius */
  setRadius(radius) {
    const felled = this.scatter.serialize();
    this.scatter.dispose();
    this.scatter = this.#scatterTrees(radius);
    this.scatter.restore(felled);
  }

  /**
   * Returns whether all that can be seen from there has grown.
   * @param {THREE.Vector3} eye
   * @param {number} maxMilliseconds for each scatter
   */
  growAround(eye, maxMilliseconds) {
    const altitude = eye.y - groundAt(eye.x, eye.z);
    const inSight = [this.#rocks, this.#grass].filter(({ mesh }) => altitude < mesh.maxDistance);
    return [this, ...inSight]
      .map(({ scatter }) => scatter.update(eye, { maxMilliseconds }))
      .every(Boolean);
  }

  dispose() {
    for (const mesh of this.meshes)
      for (const each of [mesh, mesh.geometry, mesh.material, mesh.instances]) each.dispose();
    this.trees.dispose();
  }
}
