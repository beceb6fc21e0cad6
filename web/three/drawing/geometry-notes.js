/**
 * three.js tells nobody when a geometry changes. So all of it that shows is noted in a flat array, and compared
 * later. Notes of many geometries can lie end to end, which spares the processor most of its cache misses.
 */

/** @import { BufferGeometry } from 'three' */

/** @type {(attribute: any) => number} */
export const versionOf = (attribute) => (attribute ? (attribute.data ?? attribute).version : 0);

/**
 * @param {unknown[]} notes which it appends to
 * @param {BufferGeometry} geometry
 */
export function noteGeometry(notes, geometry) {
  const { index, attributes, morphAttributes, drawRange, groups, boundingBox: box } = geometry;
  notes.push(index, versionOf(index), morphAttributes.position, drawRange.start, drawRange.count);
  notes.push(groups.length, box);
  for (const { start, count, materialIndex } of groups) notes.push(start, count, materialIndex);
  if (box) notes.push(...box.min, ...box.max);
  for (const name in attributes) notes.push(attributes[name], versionOf(attributes[name]), name);
  notes.push(null);
}

/** @type {(notes: unknown[], at: number, point: {x: number, y: number, z: number}) => boolean} a NaN equals itself here */
const isPointAsNoted = (notes, at, { x, y, z }) =>
  Object.is(x, notes[at]) && Object.is(y, notes[at + 1]) && Object.is(z, notes[at + 2]);

/**
 * Where a geometry's notes end if it is as they say, and otherwise -1. It makes no garbage.
 * @param {unknown[]} notes
 * @param {number} at where they start
 * @param {BufferGeometry} geometry
 */
export function afterGeometry(notes, at, geometry) {
  const { attributes, drawRange, groups, boundingBox: box } = geometry;
  if (
    geometry.index !== notes[at] ||
    versionOf(notes[at]) !== notes[at + 1] ||
    geometry.morphAttributes.position !== notes[at + 2] ||
    drawRange.start !== notes[at + 3] ||
    drawRange.count !== notes[at + 4] ||
    groups.length !== notes[at + 5] ||
    box !== notes[at + 6]
  )
    return -1;
  at += 7;
  for (let k = 0; k < groups.length; k++, at += 3) {
    const { start, count, materialIndex } = groups[k];
    if (start !== notes[at] || count !== notes[at + 1] || materialIndex !== notes[at + 2])
      return -1;
  }
  if (box) {
    if (!isPointAsNoted(notes, at, box.min) || !isPointAsNoted(notes, at + 3, box.max)) return -1;
    at += 6;
  }
  for (const name in attributes) {
    if (
      attributes[name] !== notes[at] ||
      versionOf(notes[at]) !== notes[at + 1] ||
      name !== notes[at + 2]
    )
      return -1;
    at += 3;
  }
  return notes[at] === null ? at + 1 : -1;
}
