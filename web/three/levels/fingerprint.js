/** Tells whether saved levels were built from a model. This is part of their format, so it must never change. */
import { rangesOf } from '../drawing/geometry-ranges.js';
import { inSlices } from './pauses.js';

/** @import { Pause } from './pauses.js' */
/** @import { Subject } from './subject.js' */

/** What each word of a fingerprint is of, as an error names it. */
export const FINGERPRINTED = ['meshes', 'materials', 'clips, tint or optional parts'];

/** Numbers are rounded to this share of their range, since engines differ in the last bits of a sine. */
const STEPS = 4096;
const ATTRIBUTES = [
  'position',
  'normal',
  'color',
  'uv',
  'uv1',
  'uv2',
  'uv3',
  'skinIndex',
  'skinWeight',
];
const MAPS = [
  'map',
  'alphaMap',
  'normalMap',
  'emissiveMap',
  'aoMap',
  'lightMap',
  'displacementMap',
];

/** FNV-1a, a number at a time. */
class Hash {
  word = 0x811c9dc5;

  /** @param {number} value */
  add(value) {
    // The offset keeps round numbers away from the edge of a step.
    const step = Math.floor(value * STEPS + 0.37);
    this.word =
      Math.imul(((this.word << 5) | (this.word >>> 27)) ^ step ^ (step / 2 ** 32), 0x01000193) >>>
      0;
  }

  /** @param {Iterable<unknown>} values what is undefined counts as 0 */
  addAll(values) {
    for (const value of values) this.add(Number(value ?? 0));
  }

  /** @param {string} text */
  addText(text) {
    this.addAll([text.length, ...new TextEncoder().encode(text)]);
  }
}

/** @type {(hash: Hash, attribute: any, isPosition: boolean, pause: Pause) => Promise<void>} */
async function addAttribute(hash, attribute, isPosition, pause) {
  const { count = 0, itemSize = 0 } = attribute?.array ? attribute : {};
  hash.addAll([count, itemSize]);
  const forEachValue = (/** @type {(value: number) => unknown} */ visit) =>
    inSlices(count, pause, (start, end) => {
      for (let vertex = start; vertex < end; vertex++)
        for (let k = 0; k < itemSize; k++) visit(attribute.getComponent(vertex, k));
    });
  let range = isPosition ? Number.MIN_VALUE : 1;
  if (isPosition) await forEachValue((value) => (range = Math.max(range, Math.abs(value))));
  hash.add(Math.log2(range));
  await forEachValue((value) => hash.add(value / range));
}

/**
 * @param {Subject} subject
 * @param {import('three').Material | undefined} followed the material whose colour an impostor follows
 * @param {Pause} pause
 */
export async function fingerprintOf({ meshes, clips, tint, optional }, followed, pause) {
  const [shape, paint, keys] = FINGERPRINTED.map(() => new Hash());
  /** @type {Map<object, number>} */
  const words = new Map();
  for (const { node, matrix } of meshes) {
    const { geometry } = node;
    if (!words.has(geometry)) {
      const hash = new Hash();
      await addAttribute(hash, geometry.index, false, pause);
      for (const name of ATTRIBUTES)
        await addAttribute(hash, geometry.attributes[name], name === 'position', pause);
      for (const target of geometry.morphAttributes.position ?? [])
        await addAttribute(hash, target, true, pause);
      words.set(geometry, hash.word);
    }
    shape.addAll([words.get(geometry), ...matrix.elements]);
    for (const { start, count, slot, material } of rangesOf(geometry, node.material)) {
      const own = /** @type {any} */ (material);
      shape.addAll([start, count, slot]);
      paint.addAll([own.visible, own.side, own.transparent, own.opacity, own.alphaTest]);
      paint.addAll([
        own.roughness,
        own.metalness,
        own.transmission,
        ...MAPS.map((name) => Boolean(own[name])),
      ]);
      paint.addAll(own.emissive?.clone().multiplyScalar(own.emissiveIntensity) ?? [0, 0, 0]);
      if (followed && own !== followed) paint.addAll(own.color ?? []);
    }
  }
  for (const names of [clips.map(({ clip }) => clip.name), tint ?? ['*'], optional])
    keys.addText(names.join('\n'));
  return [shape.word, paint.word, keys.word];
}
