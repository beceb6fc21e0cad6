/** Checks a scatter's `kinds`, and lays them out as the core's `ib_species`. */
import {
  checkArray,
  checkDistance,
  checkFloat,
  checkNumber,
  checkRecord,
  checkVector,
  wrongValue,
} from '../base/check.js';
import { heap } from '../core/core.js';
import { IB_SPECIES, IB_VALUE, LAST_KIND } from '../generated/boundary.js';
import { checkValues, writeValues } from '../instances/values.js';

/** @import { NumberCheck } from '../base/check.js' */
/** @import { Layout } from '../core/layout.js' */
/** @import { Value } from '../instances/values.js' */

/**
 * @typedef {object} ScatterRules
 * @property {number} [weight] its chance, among those that suit a place
 * @property {ArrayLike<number>} [slope] the least and the most that suit it, in radians
 * @property {ArrayLike<number>} [altitude] likewise; they may be infinite
 * @property {number} [align] from 0, upright, to 1, along the ground's normal
 */
/**
 * @template {string} [TAttribute=string]
 * @typedef {ScatterRules & {[name in TAttribute | 'kind' | 'scale' | 'color' | 'layers']?: Value}} ScatterKind
 */

const KEYS = ['kind', 'weight', 'slope', 'altitude', 'align', 'scale', 'color', 'layers'];

/** @type {(method: string, name: string, ends: unknown, check: NumberCheck) => number[]} */
function checkInterval(method, name, ends, check) {
  const [least, most] = checkVector(method, name, ends, 2, check);
  if (least > most) throw wrongValue(method, name, 'the least and then the most', ends);
  return [least, most];
}

/** @type {(method: string, name: string, layout: Layout, given: any) => {rules: number[], values: ReturnType<typeof checkValues>}} */
function checkKind(method, name, layout, given) {
  checkRecord(method, name, given, [...KEYS, ...layout.customNames]);
  const {
    weight = 1,
    slope = [0, Infinity],
    altitude = [-Infinity, Infinity],
    align = 0,
    ...values
  } = given;
  checkFloat(method, `${name}.weight`, checkDistance(method, `${name}.weight`, weight));
  if (checkDistance(method, `${name}.align`, align) > 1)
    throw wrongValue(method, `${name}.align`, 'at most 1', align);
  if (align && !layout.rotated)
    throw new TypeError(
      `${method}: ${name}.align needs a buffer that was made with {rotation: true}`,
    );
  const slopes = checkInterval(method, `${name}.slope`, slope, checkDistance);
  // Degrees would let everything grow everywhere.
  if (slopes.some((angle) => angle > Math.PI && angle < Infinity))
    throw wrongValue(method, `${name}.slope`, 'in radians, and so at most π', slope);
  return {
    rules: [
      weight,
      ...slopes,
      ...checkInterval(method, `${name}.altitude`, altitude, checkNumber),
      align,
    ],
    values: checkValues(method, `${name}.`, layout, values),
  };
}

/**
 * Returns how many there are, the bytes that they take, and a function that writes those.
 * @param {string} method
 * @param {Layout} layout
 * @param {unknown} kinds
 */
export function checkSpecies(method, layout, kinds) {
  const list = checkArray(method, 'kinds', kinds);
  if (!list.length || list.length > LAST_KIND + 1)
    throw wrongValue(method, 'kinds.length', `from 1 to ${LAST_KIND + 1}`, list.length);
  const species = Array.from(list, (each, k) => checkKind(method, `kinds[${k}]`, layout, each));
  const valuesStart = species.length * IB_SPECIES.bytes;
  return {
    count: species.length,
    bytes: species.reduce((sum, { values }) => sum + values.length * IB_VALUE.bytes, valuesStart),
    write(/** @type {number} */ address) {
      let next = address + valuesStart;
      for (const { rules, values } of species) {
        heap.u32.set([next, values.length], (address + IB_SPECIES.values) / 4);
        heap.f32.set(rules, (address + IB_SPECIES.weight) / 4);
        writeValues(next, values);
        next += values.length * IB_VALUE.bytes;
        address += IB_SPECIES.bytes;
      }
    },
  };
}
