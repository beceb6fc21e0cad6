/**
 * Two teams that walk, fight and fall. Soldiers come first in the buffer, and never leave it.
 *
 * A soldier goes to its target, and then rests. Friends let it pass, but in an attack it first fights any enemy in
 * its way. One that is struck at rest strikes back. Only a charge looks for another enemy when one has fallen.
 */
import { Color, MathUtils } from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../../../web/three.js';
import { seededRandom } from '../random.js';
import { partsFor } from './soldier.js';

/** An instance's layers. The first two are for the living of each team. */
export const [BLUE, RED, FALLEN, SCENERY, SELECTED, WOUNDED] = [1, 2, 4, 8, 16, 32];

const TEAMS = [
  { team: BLUE, side: -1, color: 0x2f6fe0, parts: partsFor(['sword', 'shield', 'helmet']) },
  { team: RED, side: 1, color: 0xd8352a, parts: partsFor(['axe', 'horns']) },
];
const [TREE, WINDMILL] = [1, 2];

/** In metres: between soldiers in ranks, between two that stand, to an enemy in a fight, and to a goal that is reached. */
const [SPACING, ELBOW_ROOM, REACH, NEAR_ENOUGH] = [1.8, 1.1, 1.7, 0.5];
/** In radians a second. */
const TURNING = 9;
/** In seconds: a fade, and the time between two looks for the nearest enemy. */
const [FADE, RETHINK] = [0.2, 0.5];

/** @typedef {{x: number, z: number}} Spot */

/**
 * @typedef {object} Soldier
 * @property {number} index
 * @property {number} team
 * @property {number} x
 * @property {number} z
 * @property {number} heading
 * @property {number} health from 0 to 1
 * @property {Spot | Soldier} [target] where it has been sent, or whom it is after
 * @property {Soldier} [foe] whom it last swung at
 * @property {boolean} [charging]
 * @property {boolean} [walking]
 * @property {number} rethinksAt when a charge next looks for a nearer enemy
 * @property {number} strikesAt the earliest time for its next swing
 */

/** @type {(a: Spot, b: Spot) => number} */
const distanceOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/**
 * Places in ranks, about the origin. The ranks lie along z.
 * @param {number} count
 * @param {number} breadth how many times as broad as deep they are
 */
function ranksOf(count, breadth) {
  const files = Math.ceil(Math.sqrt(count * breadth));
  const ranks = Math.ceil(count / files);
  return Array.from({ length: count }, (_, k) => ({
    x: SPACING * (Math.floor(k / files) - (ranks - 1) / 2),
    z: SPACING * ((k % files) - (Math.min(files, count) - 1) / 2),
  }));
}

export class Battle {
  instances = new InstanceBuffer({
    rotation: true,
    attributes: { ...animationAttributes, parts: { size: 1, type: 'uint32' }, health: 1 },
  });
  /** @type {Soldier[]} */
  soldiers = [];
  /** @type {Set<Soldier>} all of one team */
  selected = new Set();
  /** How many of each team are alive. */
  alive = { [BLUE]: 0, [RED]: 0 };
  #random = seededRandom();
  /** @type {Soldier[]} those who got the last order */
  #obeying = [];
  /** @type {Spot | undefined} that of the last order, while anyone is still carrying it out */
  ordered;

  /**
   * @param {number} count of soldiers
   * @param {import('../../../web/three.js').Model[]} models a soldier, a tree and a windmill
   */
  constructor(count, models) {
    const layerMask = BLUE | RED | FALLEN | SCENERY;
    this.model = new InstanceBufferModel(this.instances, models, { layerMask, maxDistance: 200 });
    for (const { team, side, color, parts } of TEAMS) {
      const spots = ranksOf(
        (this.alive[team] = Math.floor((count + Number(team === BLUE)) / 2)),
        2.5,
      );
      const { r, g, b } = new Color(color);
      for (const spot of spots) {
        const [x, z] = [side * (spot.x - spots[0].x + 4), spot.z];
        const index = this.instances.addInstances([
          { x, z, r, g, b, parts, health: 1, layers: team },
        ]);
        const heading = (-side * Math.PI) / 2;
        this.soldiers.push({ index, team, x, z, heading, health: 1, rethinksAt: 0, strikesAt: 0 });
        this.#place(this.soldiers[index]);
        this.model.play(index, 'Idle', { startAt: 2.4 * this.#random() });
      }
    }
    this.#plant(16 + 1.3 * Math.sqrt(count));
  }

  /** @param {number} radius of the open field */
  #plant(radius) {
    for (let k = 0; k < 160; k++) {
      const [angle, distance] = [2.4 * k, radius + 45 * this.#random()];
      const [x, z] = [distance * Math.cos(angle), distance * Math.sin(angle)];
      const kind = k % 20 ? TREE : WINDMILL;
      const index = this.instances.addInstances([{ x, z, kind, layers: SCENERY }]);
      if (kind === WINDMILL) this.model.play(index, 'turn', { startAt: k });
    }
  }

  /** @param {Soldier} soldier */
  #place({ index, x, z, heading }) {
    this.instances.setTransform(index, x, 0, z);
    this.instances.setRotation(index, 0, Math.sin(heading / 2), 0, Math.cos(heading / 2));
  }

  /** @param {Soldier} soldier */
  #updateLayers(soldier) {
    const marks = (this.selected.has(soldier) ? SELECTED : 0) | (soldier.health < 1 ? WOUNDED : 0);
    this.instances.setLayers(soldier.index, soldier.health ? soldier.team | marks : FALLEN);
  }

  /**
   * The living soldier that an instance is, if it is one.
   * @param {number} index
   */
  soldierAt(index) {
    return this.soldiers[index]?.health ? this.soldiers[index] : undefined;
  }

  /**
   * Selects the soldiers among some instances, of whichever team has more there.
   * @param {Iterable<number>} indices
   */
  select(indices) {
    const found = [...indices].flatMap((index) => this.soldierAt(index) ?? []);
    const [blue, red] = [BLUE, RED].map((each) => found.filter(({ team }) => team === each));
    const before = this.selected;
    this.selected = new Set(blue.length < red.length ? red : blue);
    for (const soldier of [...before, ...this.selected]) this.#updateLayers(soldier);
  }

  /**
   * Sends the selected soldiers to form up around a spot.
   * @param {Spot} middle
   */
  walkTo(middle) {
    const spots = ranksOf(this.selected.size, 1);
    const soldiers = [...this.selected].sort((a, b) => a.x - b.x || a.z - b.z);
    soldiers.forEach((soldier, k) =>
      Object.assign(soldier, {
        target: { x: middle.x + spots[k].x, z: middle.z + spots[k].z },
        charging: false,
      }),
    );
    this.#order(middle);
  }

  /**
   * Sets the selected soldiers on one enemy.
   * @param {Soldier} enemy
   */
  attack(enemy) {
    for (const soldier of this.selected) Object.assign(soldier, { target: enemy, charging: false });
    this.#order(enemy);
  }

  /** @param {Spot} spot */
  #order(spot) {
    this.#obeying = [...this.selected];
    this.ordered = this.selected.size ? spot : undefined;
  }

  /** Everyone goes for the nearest enemy, until one team has fallen. */
  charge() {
    for (const soldier of this.soldiers) Object.assign(soldier, { charging: true, rethinksAt: 0 });
    this.ordered = undefined;
  }

  /** @type {(soldier: Soldier, maxDistance: number) => Soldier | undefined} */
  #nearestEnemy({ x, z, team }, maxDistance) {
    return this.soldiers[
      this.instances.nearest([x, 0, z], { layerMask: (BLUE | RED) ^ team, maxDistance })[0]
    ];
  }

  /** @param {number} seconds */
  advance(seconds) {
    // The clips carry the soldiers, and say when each blow lands.
    const events = this.model.advance(seconds);
    const positions = this.instances.getColumn('position');
    for (const soldier of this.soldiers)
      [soldier.x, , soldier.z] = positions.subarray(3 * soldier.index, 3 * soldier.index + 3);
    for (const { index, name } of events) if (name === 'blow') this.#strike(this.soldiers[index]);

    // All the queries come before the moves, so that the index catches up once.
    const busy = this.soldiers.filter((soldier) => soldier.health && this.#act(soldier, seconds));
    for (const soldier of busy) this.#place(soldier);
    if (!this.#obeying.some(({ health, target }) => health && target)) this.ordered = undefined;
  }

  /**
   * Drops a target that has been reached or has fallen, and in a charge finds the next.
   * @param {Soldier} soldier
   */
  #rethink(soldier) {
    const { target } = soldier;
    const isDone =
      target && ('health' in target ? !target.health : distanceOf(soldier, target) < NEAR_ENOUGH);
    if (isDone) soldier.target = undefined;
    if (!soldier.charging || (soldier.target && this.model.time < soldier.rethinksAt)) return;
    soldier.target = this.#nearestEnemy(soldier, Infinity);
    soldier.rethinksAt = this.model.time + RETHINK * (1 + this.#random());
    if (soldier.target) return;
    soldier.charging = soldier.walking = false;
    this.model.play(soldier.index, 'Cheer', { fade: FADE, startAt: this.#random(), then: 'Idle' });
  }

  /**
   * Returns whether it may have moved or turned.
   * @param {Soldier} soldier
   * @param {number} seconds
   */
  #act(soldier, seconds) {
    const { model } = this;
    const { index } = soldier;
    this.#rethink(soldier);
    // Those who are sent to a spot walk past enemies, so that they can be called out of a fight.
    const foe =
      soldier.target && 'health' in soldier.target
        ? (this.#nearestEnemy(soldier, 1.5 * REACH) ?? soldier.target)
        : undefined;
    const aim =
      foe && distanceOf(soldier, /** @type {Spot} */ (soldier.target)) > REACH
        ? foe
        : soldier.target;
    const distance = aim ? distanceOf(soldier, aim) : 0;

    // One that is standing lets its enemy drift a little, or it would start and stop in every frame.
    const walks = foe ? distance > (soldier.walking ? REACH : 1.2 * REACH) : Boolean(aim);
    if (walks) {
      const run = MathUtils.smoothstep(distance, 3, 9);
      model.blend(index, { Walk: 1 - run, Run: run }, { fade: FADE });
    } else if (soldier.walking) model.play(index, 'Idle', { fade: FADE, startAt: this.#random() });
    soldier.walking = walks;

    if (foe && distance < 1.5 * REACH && model.time > soldier.strikesAt) {
      model.play(index, 'Attack', { mask: 'chest', fade: FADE });
      Object.assign(soldier, { foe: aim, strikesAt: model.time + 1.1 + this.#random() });
    }
    if (!aim) return false;
    const turn = Math.atan2(aim.x - soldier.x, aim.z - soldier.z) - soldier.heading;
    soldier.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(TURNING * seconds, 1);
    if (!walks) this.#makeRoom(soldier, seconds);
    return true;
  }

  /** @type {(soldier: Soldier, seconds: number) => void} steps away from others who stand too near */
  #makeRoom(soldier, seconds) {
    const options = { layerMask: BLUE | RED, count: 4, maxDistance: ELBOW_ROOM };
    for (const index of this.instances.nearest([soldier.x, 0, soldier.z], options)) {
      const other = this.soldiers[index];
      const apart = other.walking ? 0 : distanceOf(soldier, other);
      const push = apart && Math.max(ELBOW_ROOM / apart - 1, 0) * Math.min(6 * seconds, 0.5);
      soldier.x += push * (soldier.x - other.x);
      soldier.z += push * (soldier.z - other.z);
    }
  }

  /** @param {Soldier} soldier */
  #strike(soldier) {
    const { foe } = soldier;
    if (!soldier.health || !foe?.health || distanceOf(soldier, foe) > 1.5 * REACH) return;
    foe.health = Math.max(foe.health - 0.1 - 0.2 * this.#random(), 0);
    this.instances.setAttribute(foe.index, 'health', foe.health);
    foe.target ??= soldier;
    if (!foe.health) {
      this.model
        .play(foe.index, 'Fall', { fade: FADE })
        .play(foe.index, null, { mask: 'chest', fade: FADE });
      this.selected.delete(foe);
      this.alive[foe.team]--;
    }
    this.#updateLayers(foe);
  }

  dispose() {
    this.model.dispose();
    this.instances.dispose();
  }
}
