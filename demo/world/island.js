import { MathUtils, PlaneGeometry, Vector3 } from 'three';
import { noise } from './noise.js';
import { seededRandom } from './random.js';

/** @import { OrbitCamera, Ray } from '../shell/orbit-camera.js' */

/** In square metres, clearings and lakes included. With more room for each tree, all of the island is larger. */
const USUAL_AREA_PER_TREE = 34;
const [SHORE, ABOVE_TREES] = [2, 16];
/** A place in the noise with a good view over a lake, where every flight starts. */
const [LAKE_X, LAKE_Z] = [1680, 1120];
/** A lake or a clearing would cover a small island. Between these radii it becomes a wooded knoll. */
const [KNOLL_HEIGHT, KNOLL_RADIUS, LAKE_RADIUS] = [16, 55, 100];
/** About half of all spots suit a tree. The limit ends the planting, whatever the ground is like. */
const MOST_TRIES_PER_TREE = 20;

/** Wooded hills in a sea at height 0. The island grows to hold its trees. */
export class Island {
  #scale;
  /** From 0, for a knoll, to 1, for an island with lakes and clearings. */
  #openness;
  #flightRadius;
  #groundSize;
  #segments;
  /** Of the ground's corners, row by row. */
  #heights;

  /** @param {number} treeCount */
  constructor(treeCount, areaPerTree = USUAL_AREA_PER_TREE) {
    this.treeCount = treeCount;
    this.radius = Math.sqrt((treeCount * areaPerTree) / Math.PI);
    const scale = (this.#scale = Math.sqrt(areaPerTree / USUAL_AREA_PER_TREE));
    this.#openness = MathUtils.smoothstep(this.radius / scale, KNOLL_RADIUS, LAKE_RADIUS);
    this.#flightRadius = this.radius * 0.25;
    this.#groundSize = 2 * this.radius + 80 * scale;
    const segments = (this.#segments = Math.min(Math.ceil(this.#groundSize / scale / 9), 400));
    const along = (/** @type {number} */ corner) => (corner / segments - 0.5) * this.#groundSize;
    this.#heights = Float32Array.from({ length: (segments + 1) ** 2 }, (_, i) =>
      this.#hillsAt(along(i % (segments + 1)), along(Math.floor(i / (segments + 1)))),
    );
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  #hillsAt(x, z) {
    const scale = this.#scale;
    const [u, v] = [(x - this.#flightRadius) / scale + LAKE_X, z / scale + LAKE_Z];
    const hills = 10 + 62 * noise(u, v, 190) + 17 * noise(u, v, 67);
    const offshore = MathUtils.smoothstep((Math.hypot(x, z) - this.radius) / scale, -50, 40);
    return (
      scale * MathUtils.lerp(MathUtils.lerp(KNOLL_HEIGHT, hills, this.#openness), -8, offshore)
    );
  }

  /**
   * The height of what is drawn there: the ground's flat triangles, or the sea.
   * @param {number} x
   * @param {number} z
   */
  surfaceAt(x, z) {
    const [segments, heights] = [this.#segments, this.#heights];
    const u = (x / this.#groundSize + 0.5) * segments;
    const v = (z / this.#groundSize + 0.5) * segments;
    if (!(u >= 0 && v >= 0 && u < segments && v < segments)) return 0;
    const [across, along] = [u % 1, v % 1];
    const near = Math.floor(v) * (segments + 1) + Math.floor(u);
    const far = near + segments + 1;
    const height =
      across + along < 1
        ? (1 - across - along) * heights[near] + across * heights[near + 1] + along * heights[far]
        : (across + along - 1) * heights[far + 1] +
          (1 - along) * heights[near + 1] +
          (1 - across) * heights[far];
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

  /** @param {Vector3} point */
  farthestShoreFrom({ x, z }) {
    return Math.hypot(x, z) + this.radius;
  }

  createGround() {
    const [size, segments] = [this.#groundSize, this.#segments];
    const ground = new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2);
    this.#heights.forEach((height, i) => ground.attributes.position.setY(i, height));
    ground.computeVertexNormals();
    return ground;
  }

  /**
   * Finds a spot for each tree, the same ones every time.
   * @param {(x: number, y: number, z: number, random: () => number) => void} plant
   */
  forEachTree(plant) {
    const random = seededRandom();
    let triesLeft = MOST_TRIES_PER_TREE * this.treeCount;
    for (let planted = 0; planted < this.treeCount && triesLeft--;) {
      const [angle, distance] = [random() * 2 * Math.PI, Math.sqrt(random()) * this.radius];
      const [x, z] = [Math.cos(angle) * distance, Math.sin(angle) * distance];
      const y = this.surfaceAt(x, z);
      const clearing = this.#openness * noise(x / this.#scale, z / this.#scale, 53);
      if (y < SHORE || clearing > 0.16 + 0.3 * random()) continue;
      plant(x, y, z, random);
      planted++;
    }
  }

  /**
   * Puts the camera at the start of its flight; or after another island, where it was over that.
   * @param {OrbitCamera} camera
   * @param {{eye: number[], target: number[], far: number}} start from the middle of the flight's lake
   * @param {Island} [before]
   */
  takeOff(camera, { eye, target, far }, before) {
    const points = [camera.lens.position, camera.controls.target];
    const shift = new Vector3(before ? this.#flightRadius - before.#flightRadius : 0, 0, 0);
    const moved = points.map((point) => point.clone().add(shift));
    const atLake = (/** @type {number[]} */ [x, y, z]) => [x + this.#flightRadius, y, z];
    camera.place({
      eye: atLake(eye),
      target: atLake(target),
      far,
      maxDistance: 260 * this.#scale ** 2,
      panRadius: this.radius + Math.hypot(...target),
      confine: (point) =>
        point.setY(Math.max(point.y, this.surfaceAt(point.x, point.z) + ABOVE_TREES)),
    });
    if (!before) return;
    points.forEach((point, k) => point.copy(moved[k]));
    camera.controls.update();
  }

  /**
   * Carries the camera round the island, keeping whatever orbit the visitor has chosen.
   * @param {OrbitCamera} camera
   * @param {number} seconds
   */
  fly({ lens, controls }, seconds) {
    const turn = (seconds * 11) / (this.#flightRadius + 60 * this.#scale);
    for (const point of [lens.position, controls.target]) point.applyAxisAngle(lens.up, turn);
  }
}
