import { Box3, Vector3 } from 'three';
import { isSolid, isWater, WORLD } from './landscape.js';

/** @import { CellGrid } from '../../../web/index.js' */

/** From the feet. It is narrower than a cell, so that it fits down a shaft. */
const BODY = new Box3(new Vector3(-0.3, 0, -0.3), new Vector3(0.3, 1.8, 0.3));
const EYE_HEIGHT = 1.6;
/** In cells and seconds. A jump clears one cell, and not two. */
const [PACE, JUMP, GRAVITY, FASTEST_FALL] = [4.5, 8.5, 28, 40];
/** Swimming up is quick enough to come out on a bank. */
const [SWIM, SINK] = [6, 3];
/** In seconds. In longer steps, one would stride over a shaft. */
const LONGEST_STEP = 1 / 60;
const UP = new Vector3(0, 1, 0);
/** In cells, from the middle. */
const WIDEST_PIT = 64;
const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Someone who walks, jumps and swims in a grid. `sweepBox` finds the floors and the walls. */
export class Player {
  feet = new Vector3();
  /** In radians: left from looking along -z, and up from level. */
  yaw = 0;
  pitch = 0;
  #grid;
  #upwardSpeed = 0;
  #onGround = false;

  /** @param {CellGrid} grid */
  constructor(grid) {
    this.#grid = grid;
  }

  get eye() {
    return this.feet.clone().addScaledVector(UP, EYE_HEIGHT);
  }

  get gaze() {
    return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - this.pitch, this.yaw + Math.PI);
  }

  get #box() {
    return BODY.clone().translate(this.feet);
  }

  /**
   * @param {number} left in radians
   * @param {number} up
   */
  turn(left, up) {
    this.yaw += left;
    this.pitch = Math.max(-1.56, Math.min(this.pitch + up, 1.56));
  }

  /**
   * Returns whether the player is still in the air.
   * @param {number} seconds
   * @param {{forward: number, right: number, jump: boolean}} intent
   */
  walk(seconds, { forward, right, jump }) {
    const way = new Vector3(right, 0, -forward).normalize().applyAxisAngle(UP, this.yaw);
    const steps = Math.ceil(seconds / LONGEST_STEP);
    const step = seconds / steps;
    for (let k = 0; k < steps; k++) {
      const swims = isWater(this.#cellAt(this.feet));
      if (jump && (this.#onGround || swims)) this.#upwardSpeed = this.#onGround ? JUMP : SWIM;
      this.#upwardSpeed = Math.max(
        this.#upwardSpeed - GRAVITY * step,
        swims ? -SINK : -FASTEST_FALL,
      );
      // One axis at a time, so as to slide along whatever is in the way.
      this.#move(0, way.x * PACE * step);
      this.#move(2, way.z * PACE * step);
      const stopped = this.#move(1, this.#upwardSpeed * step);
      this.#onGround = stopped && this.#upwardSpeed < 0;
      if (stopped) this.#upwardSpeed = 0;
      this.feet.clamp(WORLD.min.clone().sub(BODY.min), WORLD.max.clone().sub(BODY.max));
    }
    return !this.#onGround;
  }

  /**
   * Returns whether something solid cut the move short.
   * @param {number} axis
   * @param {number} distance
   */
  #move(axis, distance) {
    const delta = new Vector3().setComponent(axis, distance);
    const hit = this.#grid.sweepBox(this.#box, delta, { isSolid });
    this.feet.addScaledVector(delta, hit?.fraction ?? 1);
    return hit !== null;
  }

  /** Stands on the highest thing that is above or below. */
  landFromSky() {
    this.feet.y = WORLD.max.y;
    this.#move(1, -WORLD.max.y);
    this.#upwardSpeed = 0;
  }

  /**
   * Lands on the nearest column that has not been dug down, so that a start is never in a pit.
   * @param {{x: number, y: number, z: number}} start where the feet were before any edit
   */
  landNear({ x, y, z }) {
    for (let reach = 0; reach <= WIDEST_PIT; reach++) {
      for (const [alongX, alongZ] of AROUND) {
        this.feet.set(x + reach * alongX, 0, z + reach * alongZ);
        this.landFromSky();
        if (this.feet.y > y - 1.5) return;
      }
    }
  }

  /** Comes up to the surface if cells have appeared in any part of the player's body. */
  escape() {
    const { min, max } = this.#box.expandByScalar(-0.01);
    const size = max.floor().sub(min.floor()).addScalar(1);
    if (this.#grid.getRegion(min, size).some(isSolid)) this.landFromSky();
  }

  /** @param {number[]} place of a cell */
  touches(place) {
    const min = new Vector3().fromArray(place);
    return new Box3(min, min.clone().addScalar(1)).expandByScalar(-0.01).intersectsBox(this.#box);
  }

  get isUnderWater() {
    return isWater(this.#cellAt(this.eye));
  }

  /** @param {Vector3} point */
  #cellAt({ x, y, z }) {
    return this.#grid.get(Math.floor(x), Math.floor(y), Math.floor(z));
  }
}
