import { MathUtils, PlaneGeometry, Vector3 } from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { noise } from './noise.js';

/** @import { OrbitCamera, Ray } from '../shell/orbit-camera.js' */

/** In square metres, clearings and lakes included. The island grows to hold its trees. */
const AREA_PER_TREE = 34;
const [SHORE, ABOVE_TREES] = [2, 16];
/** A place in the noise with a good view over a lake, where every flight starts. */
const [LAKE_X, LAKE_Z] = [1680, 1120];
/** A lake or a clearing would cover a small island. Between these radii it becomes a wooded knoll. */
const [KNOLL_HEIGHT, KNOLL_RADIUS, LAKE_RADIUS] = [16, 55, 100];
/** About half of all spots suit a tree. The limit ends the planting, whatever the ground is like. */
const MOST_TRIES_PER_TREE = 20;
const NEEDLES = [
  [0.13, 0.36, 0.24],
  [0.36, 0.56, 0.2],
];
const AUTUMN = [
  [0.86, 0.36, 0.13],
  [0.95, 0.72, 0.2],
];

/** Wooded hills in a sea at height 0. */
export class Island {
  /** @param {number} treeCount */
  constructor(treeCount) {
    this.treeCount = treeCount;
    this.radius = Math.sqrt((treeCount * AREA_PER_TREE) / Math.PI);
    /** From 0, for a knoll, to 1, for an island with lakes and clearings. */
    this.openness = MathUtils.smoothstep(this.radius, KNOLL_RADIUS, LAKE_RADIUS);
    this.flightRadius = this.radius * 0.25;
    this.groundSize = 2 * this.radius + 80;
    this.groundSegments = Math.min(Math.ceil(this.groundSize / 12), 400);
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    const [u, v] = [x - this.flightRadius + LAKE_X, z + LAKE_Z];
    const hills = 10 + 62 * noise(u, v, 190) + 17 * noise(u, v, 67);
    const offshore = MathUtils.smoothstep(Math.sqrt(x * x + z * z) - this.radius, -50, 40);
    return MathUtils.lerp(MathUtils.lerp(KNOLL_HEIGHT, hills, this.openness), -8, offshore);
  }

  /**
   * The height of what is drawn there: the ground's flat triangles, or the sea.
   * @param {number} x
   * @param {number} z
   */
  surfaceAt(x, z) {
    const step = this.groundSize / this.groundSegments;
    const [across, along] = [x, z].map(
      (at) => MathUtils.euclideanModulo(at + this.groundSize / 2, step) / step,
    );
    /** @type {(right: number, ahead: number) => number} */
    const corner = (right, ahead) =>
      this.heightAt(x + (right - across) * step, z + (ahead - along) * step);
    const height =
      across + along < 1
        ? (1 - across - along) * corner(0, 0) + across * corner(1, 0) + along * corner(0, 1)
        : (across + along - 1) * corner(1, 1) +
          (1 - along) * corner(1, 0) +
          (1 - across) * corner(0, 1);
    return Math.max(height, 0);
  }

  /**
   * Whether the surface is in the way of a point on a ray.
   * @param {Ray} ray
   * @param {number} distance
   */
  hides({ origin, direction }, distance) {
    for (let along = distance; along > 0; along--) {
      const [x, y, z] = [0, 1, 2].map((k) => origin[k] + along * direction[k]);
      if (y < this.surfaceAt(x, z)) return true;
    }
    return false;
  }

  createGround() {
    const { groundSize: size, groundSegments: segments } = this;
    const ground = new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2);
    const { position } = ground.attributes;
    for (let i = 0; i < position.count; i++) {
      position.setY(i, this.heightAt(position.getX(i), position.getZ(i)));
    }
    ground.computeVertexNormals();
    return ground;
  }

  plantTrees() {
    const trees = new InstanceBuffer({ capacity: this.treeCount, rotation: true });
    let seed = 0;
    // Stepped here, in 32 bits: three.js's own seed loses precision after a few million draws.
    const random = () => MathUtils.seededRandom((seed = (seed + 0x9e3779b9) | 0));
    let triesLeft = MOST_TRIES_PER_TREE * this.treeCount;
    while (trees.count < this.treeCount && triesLeft--) {
      const [angle, distance] = [random() * 2 * Math.PI, Math.sqrt(random()) * this.radius];
      const [x, z] = [Math.cos(angle) * distance, Math.sin(angle) * distance];
      const y = this.heightAt(x, z);
      const inClearing = this.openness * noise(x, z, 53) > 0.16 + 0.3 * random();
      if (y < SHORE || inClearing) continue;

      const height = 6 + 7 * random() ** 2;
      const width = height * (0.85 + 0.3 * random());
      const [dark, light] = noise(x, z, 83) + 0.5 * random() > 0.5 ? AUTUMN : NEEDLES;
      const shade = random();
      const [r, g, b] = dark.map((value, k) => MathUtils.lerp(value, light[k], shade));
      const index = trees.addInstance(x, y, z, width, height, width, r, g, b);
      const halfTurn = random() * Math.PI;
      trees.setRotation(index, 0, Math.sin(halfTurn), 0, Math.cos(halfTurn));
    }
    return trees;
  }

  /**
   * Puts the camera at the start of its flight; or after another island, where it was over that.
   * @param {OrbitCamera} camera
   * @param {number} far
   * @param {Island} [before]
   */
  takeOff(camera, far, before) {
    const x = this.flightRadius;
    const shift = new Vector3(x - (before?.flightRadius ?? 0), 0, 0);
    const [eye, target] = (
      before
        ? [camera.lens.position, camera.controls.target]
        : [new Vector3(16, 66, 150), new Vector3(0, 24, 20)]
    ).map((point) => point.clone().add(shift).toArray());
    camera.place({
      eye,
      target,
      far,
      maxDistance: 260,
      panRadius: this.radius,
      confine: (point) =>
        point.setY(Math.max(point.y, this.surfaceAt(point.x, point.z) + ABOVE_TREES)),
    });
  }

  /**
   * Carries the camera round the island, keeping whatever orbit the visitor has chosen.
   * @param {OrbitCamera} camera
   * @param {number} seconds
   */
  fly({ lens, controls }, seconds) {
    const turn = (seconds * 11) / (this.flightRadius + 60);
    for (const point of [lens.position, controls.target]) point.applyAxisAngle(lens.up, turn);
  }
}
