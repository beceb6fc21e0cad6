/** Checks values and ranges of values, and lays them out as the core's `ib_value`s. */
import {
  checkArray,
  checkFloat,
  checkRecord,
  checkUint32,
  checkVector,
  isFloat,
  isObject,
  wrongValue,
} from '../base/check.js';
import { heap } from '../core/core.js';
import { columnNamed } from '../core/layout.js';
import { SIDE_COLUMNS } from '../core/side-columns.js';
import {
  IB_ANY_ROTATION,
  IB_APART,
  IB_KIND_OFFSET,
  IB_LAYERS_OFFSET,
  IB_TOGETHER,
  IB_VALUE,
  IB_WHOLE_NUMBERS,
  PLACEMENT_ROTATION,
  ROTATION,
  SCALE,
} from '../generated/boundary.js';
import { checkDisjoint } from './columns.js';
import { decompose } from './matrices.js';

/** @import { Matrix, NumberCheck, Vector } from '../base/check.js' */
/** @import { Field, Layout } from '../core/layout.js' */

/** @typedef {number | Vector | Matrix | {min: number | Vector, max: number | Vector}} Value itself, or a range to draw it from */
/** @typedef {{offset: number, spread: number, min: number[], max: number[]}} CheckedValue */

/**
 * The components of a field. One number stands for all of them.
 * @type {(method: string, name: string, value: unknown, size: number, check?: NumberCheck) => number[]}
 */
export function checkComponents(method, name, value, size, check = checkFloat) {
  if (isObject(value)) return checkVector(method, name, value, size, check);
  return Array(size).fill(check(method, name, value));
}

/** @type {(method: string, label: string, name: string, field: Field, value: any) => CheckedValue} */
function checkValue(method, label, name, { offset, size, type }, value) {
  const isRotation = name === 'rotation';
  if (isRotation && value === 'random')
    return { offset, spread: IB_ANY_ROTATION, min: [0, 0, 0, 1], max: [0, 0, 0, 1] };
  // A three.js vector has methods with these names, and its Box3 has one more key.
  const isRange = isObject(value) && (Object.hasOwn(value, 'min') || Object.hasOwn(value, 'max'));
  if (isRange && !value.isBox3) checkRecord(method, label, value, ['min', 'max']);
  const ends = isRange ? [value.min, value.max] : [value, value];
  const isWhole = type === 'uint32';
  const check = !isWhole
    ? checkFloat
    : offset < IB_LAYERS_OFFSET
      ? checkUint32
      : SIDE_COLUMNS[name].check;
  const [min, max] = ends.map((end, k) => {
    const endLabel = isRange ? `${label}.${k ? 'max' : 'min'}` : label;
    // A colour without alpha is opaque.
    if (name === 'color' && checkArray(method, endLabel, end).length === 3) end = [...end, 1];
    return (size === 1 || name === 'scale' ? checkComponents : checkVector)(
      method,
      endLabel,
      end,
      size,
      check,
    );
  });

  const isColor = name === 'color' || name === 'rgb';
  if (!isColor && min.some((least, k) => least > max[k]))
    throw wrongValue(method, `${label}.max`, `at least ${label}.min`, ends[1]);
  if (!min.every((least, k) => isFloat(Math.fround(max[k]) - Math.fround(least))))
    throw wrongValue(method, `${label}.max`, `within 3e38 of ${label}.min`, ends[1]);
  if (isRotation && !min.concat(max).some(Boolean))
    throw wrongValue(method, label, 'a quaternion that is not zero', min);
  const together = isColor || !ends.some(isObject);
  return {
    offset,
    spread: isWhole ? IB_WHOLE_NUMBERS : together ? IB_TOGETHER : IB_APART,
    min,
    max,
  };
}

/** @type {(method: string, matrix: unknown, rotated: boolean) => CheckedValue[]} */
function valuesOfMatrix(method, matrix, rotated) {
  const at = decompose(method, matrix, rotated);
  const parts = [
    [0, 0, 3],
    [SCALE, SCALE, 3],
    [ROTATION, PLACEMENT_ROTATION, 4],
  ];
  return parts.slice(0, rotated ? 3 : 2).map(([offset, from, size]) => {
    const floats = Array.from(heap.f32.subarray(at + from, at + from + size));
    return { offset, spread: IB_APART, min: floats, max: floats };
  });
}

/**
 * @param {string} method
 * @param {string} prefix of each name, in errors
 * @param {Layout} layout
 * @param {Record<string, unknown>} values by the keys of `addColumns`, which the caller has checked
 */
export function checkValues(method, prefix, layout, values) {
  const given = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({ name, value, column: columnNamed(layout, name) }));
  checkDisjoint(method, given);
  return given.flatMap(({ name, value, column }) => {
    if (column === 'matrix') return valuesOfMatrix(method, value, layout.rotated);
    const offset = name === 'kind' ? IB_KIND_OFFSET : IB_LAYERS_OFFSET;
    /** @type {Field} */
    const field = typeof column === 'object' ? column : { name, offset, size: 1, type: 'uint32' };
    return checkValue(method, prefix + name, name, field, value);
  });
}

/**
 * @param {number} address with room for them
 * @param {CheckedValue[]} values
 */
export function writeValues(address, values) {
  for (const { offset, spread, min, max } of values) {
    heap.u32.fill(0, address / 4, (address + IB_VALUE.bytes) / 4);
    heap.u32.set([offset, min.length], (address + IB_VALUE.field) / 4);
    heap.u32[(address + IB_VALUE.spread) / 4] = spread;
    const words = spread === IB_WHOLE_NUMBERS ? heap.u32 : heap.f32;
    words.set(min, (address + IB_VALUE.min) / 4);
    words.set(max, (address + IB_VALUE.max) / 4);
    address += IB_VALUE.bytes;
  }
}
