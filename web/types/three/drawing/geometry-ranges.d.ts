/**
 * The ranges of a geometry that three.js would draw, each with its material and that one's slot.
 * @param {BufferGeometry} geometry
 * @param {Material | Material[]} material
 */
export function rangesOf({ index, attributes, drawRange, groups }: BufferGeometry, material: Material | Material[]): {
    slot: number;
    material: Material<import("three").MaterialEventMap>;
    start: number;
    count: number;
}[];
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
