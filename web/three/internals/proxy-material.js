/**
 * A material to draw in place of the caller's. It inherits from its original, so it follows every
 * later change, while what three.js writes and compiles stays on the proxy. Only the renderer
 * ever sees a proxy.
 *
 * Relies on: a renderer telling materials apart by identity and `id`, and on an EventDispatcher keeping
 * its listeners in `_listeners`.
 */
import { EventDispatcher, Material } from 'three';

/** Spread into an object that inherits from an EventDispatcher, this gives it listeners of its own. */
export const OWN_LISTENERS = { _listeners: undefined };

/**
 * Inherited members would run with the proxy as `this`, which has no subclass's private fields.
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
export function proxyMaterialOf(original, members) {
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
      /** @type {(renderer: unknown, scene: unknown, camera: unknown, geometry: unknown, draw: any, group: any) => void} */
      value: (renderer, scene, camera, _geometry, { batch, drawing }, group) =>
        original.onBeforeRender(
          renderer,
          scene,
          camera,
          batch.part.appearance.geometry,
          drawing.owner,
          group?.original ?? group,
        ),
    },
    ...members,
  });
}

/** Passes take turns with their materials, so a draw keeps the programs of this many. */
export const RECENT_MATERIALS = 16;
