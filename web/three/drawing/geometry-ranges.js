/** @import { BufferGeometry, Material } from 'three' */

const WHOLE = [{ start: 0, count: Infinity, materialIndex: 0 }];

/**
 * The ranges of a geometry that three.js would draw, each with its material and that one's slot.
 * @param {BufferGeometry} geometry
 * @param {Material | Material[]} material
 */
export function rangesOf({ index, attributes, drawRange, groups }, material) {
  const end = Math.min(
    (index ?? attributes.position)?.count ?? 0,
    drawRange.start + drawRange.count,
  );
  const several = Array.isArray(material);
  const ranges = [];
  for (const group of several ? groups : WHOLE) {
    const slot = group.materialIndex ?? 0;
    const own = several ? material[slot] : material;
    const start = Math.max(group.start, drawRange.start, 0);
    const count = Math.max(0, Math.min(end, group.start + group.count) - start);
    if (own) ranges.push({ slot, material: own, start, count });
  }
  return ranges;
}
