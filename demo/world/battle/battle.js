/** Two teams that walk, fight and fall. Soldiers come first in the buffer, and never leave it. */
import { Color } from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { animationAttributes, InstanceBufferModel } from '../../../web/three.js';
import { seededRandom } from '../random.js';
import { BLOW_LANDS_AT, STRIDE } from './clips.js';
import { partsFor } from './soldier.js';

/** An instance's layers. The first two are for the living of each team. */
export const [BLUE, RED, FALLEN, SCENERY, SELECTED, WOUNDED] = [1, 2, 4, 8, 16, 32];

const TEAMS = [
  { team: BLUE, side: -1, color: 0x2f6fe0, parts: partsFor(['sword', 'shield', 'helmet']) },
  { team: RED, side: 1, color: 0xd8352a, parts: partsFor(['axe', 'horns']) },
];
const [TREE, WINDMILL] = [1, 2];

/** In metres: between soldiers in ranks, the least between any two, and from a soldier to its enemy. */
const [SPACING, ELBOW_ROOM, REACH] = [1.8, 1.3, 1.7];
/** In metres a second, and radians a second. */
const [PACE, TURNING] = [2.4, 9];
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
 * @property {Spot} [goal] where it has been sent
 * @property {Soldier} [enemy] whom it is after
 * @property {number} rethinksAt when it next looks for a nearer enemy
 * @property {number} strikesAt the earliest time for its next blow
 * @property {boolean} swinging whether a blow is on its way
 */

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
  #playback = {};

  /**
   * @param {number} count of soldiers
   * @param {import('../../../web/three.js').Model[]} models a soldier, a tree and a windmill
   */
  constructor(count, models) {
    const layerMask = BLUE | RED | FALLEN | SCENERY;
    this.model = new InstanceBufferModel(this.instances, models, { layerMask, maxDistance: 200 });
    for (const { team, side, color, parts } of TEAMS) {
      const spots = ranksOf((this.alive[team] = Math.ceil(count / 2)), 2.5);
      const { r, g, b } = new Color(color);
      for (const spot of spots) {
        const [x, z] = [side * (spot.x - spots[0].x + 4), spot.z];
        const index = this.instances.addInstances([
          { x, z, r, g, b, parts, health: 1, layers: team },
        ]);
        const heading = (-side * Math.PI) / 2;
        this.soldiers.push({
          index,
          team,
          x,
          z,
          heading,
          health: 1,
          rethinksAt: 0,
          strikesAt: 0,
          swinging: false,
        });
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
    soldiers.forEach((soldier, k) => {
      soldier.goal = { x: middle.x + spots[k].x, z: middle.z + spots[k].z };
      soldier.enemy = undefined;
    });
  }

  /**
   * Sets the selected soldiers on one enemy. Once it has fallen they go for the nearest.
   * @param {Soldier} enemy
   */
  attack(enemy) {
    for (const soldier of this.selected)
      Object.assign(soldier, { enemy, goal: undefined, rethinksAt: Infinity });
  }

  /** Everyone goes for the nearest enemy. */
  charge() {
    for (const soldier of this.soldiers)
      this.#findEnemy(Object.assign(soldier, { goal: undefined }));
  }

  /** @param {Soldier} soldier */
  #findEnemy(soldier) {
    const layerMask = (BLUE | RED) ^ soldier.team;
    const [nearest] = this.instances.nearest([soldier.x, 0, soldier.z], { layerMask });
    soldier.enemy = this.soldiers[nearest];
    soldier.rethinksAt = this.model.time + RETHINK * (1 + this.#random());
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.model.time += seconds;
    // All the queries come before the moves, so that the index catches up once.
    const moved = this.soldiers.filter((soldier) => soldier.health && this.#act(soldier, seconds));
    for (const soldier of moved) this.#place(soldier);
  }

  /**
   * Returns whether it has moved or turned.
   * @param {Soldier} soldier
   * @param {number} seconds
   */
  #act(soldier, seconds) {
    const { model } = this;
    const { index } = soldier;
    const playing = model.playbackAt(index, this.#playback);
    const isAttacking = playing.name === 'Attack';
    if (soldier.swinging && isAttacking && playing.time >= BLOW_LANDS_AT) this.#strike(soldier);
    if (soldier.enemy && (!soldier.enemy.health || model.time > soldier.rethinksAt))
      this.#findEnemy(soldier);

    const target = soldier.goal ?? soldier.enemy;
    const distance = target ? Math.hypot(target.x - soldier.x, target.z - soldier.z) : 0;
    // One that is standing lets its enemy drift a little, or it would start and stop in every frame.
    const reach = playing.name === 'Walk' ? REACH : 1.2 * REACH;
    const walks = soldier.goal ? distance > 0.1 : distance > reach && !isAttacking;
    if (walks) {
      if (playing.name !== 'Walk') model.play(index, 'Walk', { fade: FADE, speed: PACE / STRIDE });
    } else if (soldier.enemy && !isAttacking && model.time > soldier.strikesAt) {
      model.play(index, 'Attack', { fade: FADE, then: 'Idle' });
      soldier.swinging = true;
      soldier.strikesAt = model.time + 1.1 + this.#random();
    } else {
      const rest = this.alive[(BLUE | RED) ^ soldier.team] ? 'Idle' : 'Cheer';
      if (playing.name !== rest && !isAttacking)
        model.play(index, rest, { fade: 2 * FADE, startAt: this.#random() });
      soldier.goal = undefined;
    }
    if (target)
      this.#approach(soldier, target, walks ? Math.min(PACE * seconds, distance) : 0, seconds);
    return Boolean(target);
  }

  /** @type {(soldier: Soldier, target: Spot, metres: number, seconds: number) => void} */
  #approach(soldier, target, metres, seconds) {
    const bearing = Math.atan2(target.x - soldier.x, target.z - soldier.z);
    const turn = Math.atan2(
      Math.sin(bearing - soldier.heading),
      Math.cos(bearing - soldier.heading),
    );
    soldier.heading += turn * Math.min(TURNING * seconds, 1);
    soldier.x += metres * Math.sin(bearing);
    soldier.z += metres * Math.cos(bearing);
    // Those on the march pass through each other, so that none is kept from its place.
    if (soldier.goal) return;
    const options = { layerMask: BLUE | RED, count: 4, maxDistance: ELBOW_ROOM };
    for (const index of this.instances.nearest([soldier.x, 0, soldier.z], options)) {
      const [x, z] = [soldier.x - this.soldiers[index].x, soldier.z - this.soldiers[index].z];
      const apart = Math.hypot(x, z);
      const push = apart && Math.max(ELBOW_ROOM / apart - 1, 0) * Math.min(12 * seconds, 0.5);
      soldier.x += push * x;
      soldier.z += push * z;
    }
  }

  /** @param {Soldier} soldier */
  #strike(soldier) {
    const { enemy } = soldier;
    soldier.swinging = false;
    if (!enemy?.health || Math.hypot(enemy.x - soldier.x, enemy.z - soldier.z) > 1.5 * REACH)
      return;
    enemy.health = Math.max(enemy.health - 0.1 - 0.2 * this.#random(), 0);
    this.instances.setAttribute(enemy.index, 'health', enemy.health);
    if (!enemy.health) {
      this.model.play(enemy.index, 'Fall', { fade: FADE });
      this.selected.delete(enemy);
      this.alive[enemy.team]--;
    } else if (!enemy.goal && !enemy.enemy) Object.assign(enemy, { enemy: soldier, rethinksAt: 0 });
    this.#updateLayers(enemy);
  }

  dispose() {
    this.model.dispose();
    this.instances.dispose();
  }
}
