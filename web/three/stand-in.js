/**
 * A material to draw in place of the caller's. It inherits from its original, so it follows every
 * later change, while what three.js writes and compiles stays on the stand-in. Only the renderer
 * ever sees one.
 */
import { EventDispatcher, Material } from 'three';
import { remember } from '../instances/for-adapters.js';

/** @import { Draw } from './draw.js' */
/** @import { Shared } from './shared.js' */

/**
 * Inherited members would run with the stand-in as `this`, which has no subclass's private fields.
 * @param {any} original
 */
function forwardingMembers(original) {
  /** @type {PropertyDescriptorMap} */
  const members = {};
  for (
    let holder = original;
    holder && holder !== EventDispatcher.prototype;
    holder = Object.getPrototypeOf(holder)
  ) {
    for (const [name, { get, set, value }] of Object.entries(
      Object.getOwnPropertyDescriptors(holder),
    )) {
      if (Object.hasOwn(members, name) || name === 'constructor') continue;
      if (get || set) {
        members[name] = {
          get: () => original[name],
          set: (next) => void Reflect.set(original, name, next),
        };
      } else if (typeof value === 'function') {
        members[name] = {
          value: (/** @type {unknown[]} */ ...values) => original[name](...values),
        };
      }
    }
  }
  return members;
}

/**
 * @param {any} original
 * @param {PropertyDescriptorMap} members of its own
 * @returns {any}
 */
export function standInOf(original, members) {
  const { id, uuid } = /** @type {any} */ (new Material());
  /** @type {number | undefined} */
  let ownSide;
  return Object.create(original, {
    ...forwardingMembers(original),
    id: { value: id },
    uuid: { value: uuid },
    _listeners: { value: undefined, writable: true },
    // three.js turns the side for a pass, and then back.
    side: {
      enumerable: true,
      get: () => ownSide ?? original.side,
      set(side) {
        ownSide = side === original.side ? undefined : side;
      },
    },
    onBeforeRender: {
      /** @type {(renderer: unknown, scene: unknown, camera: unknown, geometry: unknown, draw: Draw, group: unknown) => void} */
      value: (renderer, scene, camera, _geometry, { part, drawing }, group) =>
        original.onBeforeRender(renderer, scene, camera, part.shape.original, drawing.owner, group),
    },
    ...members,
  });
}

/** Passes take turns with their materials, so a draw keeps the programs of a few. */
const MOST_RECENT = 16;

/**
 * Holds what is shared for each of the last few materials that a draw has met.
 * @template {{dispose(): void}} V
 */
export class RecentMaterials {
  /** @type {Map<Material, V>} */
  #recent = new Map();
  #shared;

  /** @param {Shared<Material, V>} shared */
  constructor(shared) {
    this.#shared = shared;
  }

  /** @param {Material} material */
  get(material) {
    const value = remember(this.#recent, material, () => this.#shared.acquire(material));
    for (const [oldest] of this.#recent) {
      if (this.#recent.size <= MOST_RECENT || oldest === material) break;
      this.#recent.delete(oldest);
      this.#shared.release(oldest);
    }
    return value;
  }

  dispose() {
    for (const material of this.#recent.keys()) this.#shared.release(material);
    this.#recent.clear();
  }
}
