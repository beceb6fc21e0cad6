/** Tells whether saved levels were built from a model. This is part of their format, so it must never change. */
import { rangesOf } from '../drawing/geometry-ranges.js';
import { mainMaterialOf } from './impostor.js';
import { familyOf } from './materials.js';
import { inSlices } from './pauses.js';

/** @import { BakedImpostor } from './impostor.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Subject } from './subject.js' */

/** What each word of a fingerprint is of, as an error names it. */
export const FINGERPRINTED = ['meshes', 'materials', 'clips, tint or optional parts'];

/** Numbers are rounded to this share of their range, since engines differ in the last bits of a sine. */
const STEPS = 4096;
const ATTRIBUTES = 'normal color uv uv1 uv2 uv3 skinIndex skinWeight'.split(' ');
/** What every level depends on, of a material: which maps it has, and these values. */
const MAPS = `map alphaMap normalMap bumpMap roughnessMap metalnessMap emissiveMap aoMap lightMap
  displacementMap`.split(/\s+/);
const VALUES = ['visible', 'side', 'transparent', 'alphaTest', 'vertexColors'];
/** What only an impostor depends on, with the colours. */
const BAKED_VALUES =
  `opacity roughness metalness transmission flatShading wireframe blending alphaHash
  alphaToCoverage`.split(/\s+/);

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

  /** @param {number[]} values of any size, which are rounded to a share of the largest */
  addScaled(values) {
    const range = Math.max(Number.MIN_VALUE, ...values.map(Math.abs));
    this.addAll([Math.log2(range), ...values.map((value) => value / range)]);
  }

  /** @param {string} text */
  addText(text) {
    this.addAll([text.length, ...new TextEncoder().encode(text)]);
  }
}

/** @type {(hash: Hash, attribute: any, isPosition: boolean, pause: Pause) => Promise<number>} its range */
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
  return range;
}

/**
 * @param {import('three').BufferGeometry} geometry
 * @param {Pause} pause
 */
async function hashOfGeometry({ index, attributes, morphAttributes }, pause) {
  const hash = new Hash();
  const range = await addAttribute(hash, attributes.position, true, pause);
  for (const each of [index, ...ATTRIBUTES.map((name) => attributes[name])])
    await addAttribute(hash, each, false, pause);
  for (const target of morphAttributes.position ?? [])
    await addAttribute(hash, target, true, pause);
  return { word: hash.word, range };
}

/**
 * @param {Hash} hash
 * @param {any} material
 * @param {{main: unknown} | undefined} impostor which follows its main material's colour
 */
function addMaterial(hash, material, impostor) {
  hash.addAll(MAPS.map((name) => material[name] && 1 + material[name].channel));
  hash.addAll(VALUES.map((name) => material[name]));
  if (!impostor) return;
  hash.addText(familyOf(material) ?? '');
  hash.addAll(BAKED_VALUES.map((name) => material[name]));
  hash.addAll(material.emissive?.clone().multiplyScalar(material.emissiveIntensity) ?? [0, 0, 0]);
  if (material !== impostor.main) hash.addAll(material.color ?? []);
}

/**
 * @param {Subject} subject
 * @param {BakedImpostor | undefined} baked if the levels end in an impostor
 * @param {Pause} pause
 */
export async function fingerprintOf(subject, baked, pause) {
  const { meshes, drawn, clips, tint, optional } = subject;
  const impostor = baked && { main: mainMaterialOf(baked, subject) };
  const [shape, paint, keys] = FINGERPRINTED.map(() => new Hash());
  /** @type {Map<object, {word: number, range: number}>} */
  const hashed = new Map();
  shape.add(drawn.length);
  for (const { node, matrix } of meshes) {
    const { geometry } = node;
    const { word, range } = hashed.get(geometry) ?? (await hashOfGeometry(geometry, pause));
    hashed.set(geometry, { word, range });
    // The axes are taken at the geometry's size, so that a quantised mesh's tiny scale still counts.
    const placement = matrix.elements.slice(0, 15).map((each, k) => (k < 12 ? each * range : each));
    shape.addScaled(placement);
    shape.addAll([
      word,
      node.layers.isEnabled(0),
      ...((impostor && node.morphTargetInfluences) ?? []),
    ]);
    for (const { start, count, slot, material } of rangesOf(geometry, node.material)) {
      shape.addAll([start, count, slot]);
      addMaterial(paint, material, impostor);
    }
  }
  for (const names of [tint ?? ['*'], optional]) keys.addText(names.join('\n'));
  for (const { clip } of clips) {
    keys.addText(clip.name);
    keys.addAll([clip.duration, clip.tracks.length]);
    for (const { name, values } of clip.tracks) if (name.includes('.scale')) keys.addAll(values);
  }
  return [shape.word, paint.word, keys.word];
}
