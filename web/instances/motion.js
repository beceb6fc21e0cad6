/** The arguments of `emit` and `integrate`, on their way to the core. */
import {
  checkChoice,
  checkFloat,
  checkInteger,
  checkRecord,
  checkUint32,
  isObject,
  wrongValue,
} from '../base/check.js';
import { checkStatus, core, exchange, heap, passIntegers, wordAt } from '../core/core.js';
import { columnNamed, ROTATION_KEYS } from '../core/layout.js';
import { packers } from '../core/packer.js';
import { IB_RATE, IB_STEP } from '../generated/boundary.js';
import { checkComponents, checkValues, writeValues } from './values.js';

/** @import { Vector } from '../base/check.js' */
/** @import { Field, Layout } from '../core/layout.js' */
/** @import { Store } from '../core/store.js' */

/**
 * Numbers, another field's name, or that field times some numbers and plus others.
 * @template {string} TName
 * @typedef {number | Vector | TName | {of: TName, times?: number | Vector, plus?: number | Vector}} Rate
 */

/** @type {(method: string, store: Store, count: number, values: Record<string, unknown>, options: {seed?: number}) => number} */
export function emit(method, store, count, values, options) {
  const { layout } = store.checked(method);
  checkInteger(method, 'count', count, 0, 2 ** 29);
  checkRecord(method, 'values', values, layout.writableColumns);
  const checked = checkValues(method, '', layout, values);
  const { seed = Math.floor(Math.random() * 2 ** 32) } = checkRecord(method, 'options', options, [
    'seed',
  ]);
  checkUint32(method, 'seed', seed);

  const [buffer, area] = [store.open(method), core.ib_transfer_area()];
  writeValues(area, checked);
  const status = core.ib_emit(buffer, count, area, checked.length, seed, exchange);
  store.onResize();
  checkStatus(method, status);
  return wordAt(exchange);
}

/** @type {(layout: Layout, name: string) => Field | undefined} */
function floatsNamed(layout, name) {
  const column = layout.writableColumns.includes(name) && columnNamed(layout, name);
  return isObject(column) && column.type === 'float32' ? column : undefined;
}

/** @type {(method: string, label: string, layout: Layout, name: unknown, fits: (field: Field) => boolean) => Field} */
function checkField(method, label, layout, name, fits) {
  const fitting = (/** @type {string} */ each) => {
    const field = floatsNamed(layout, each);
    return field && fits(field) ? field : undefined;
  };
  const field = typeof name === 'string' && fitting(name);
  // The names are listed only for the error.
  if (!field) checkChoice(method, label, name, layout.writableColumns.filter(fitting));
  return /** @type {Field} */ (field);
}

const NO_FIELD = { offset: 0, size: 0 };

/** @type {(method: string, layout: Layout, name: string, rate: any, seconds: number) => {places: number[], times: number[], plus: number[]}} */
function checkRate(method, layout, name, rate, seconds) {
  const field = checkField(
    method,
    'each key of rates',
    layout,
    name,
    (each) => !ROTATION_KEYS.includes(each.name),
  );
  const [label, size] = [`rates.${name}`, name === 'rotation' ? 3 : field.size];
  const isFormula = isObject(rate) && ('of' in rate || 'times' in rate || 'plus' in rate);
  const terms = isFormula
    ? checkRecord(method, label, rate, ['of', 'times', 'plus'])
    : { [typeof rate === 'string' ? 'of' : 'plus']: rate };
  const labelOf = (/** @type {string} */ key) => (isFormula ? `${label}.${key}` : label);
  const of =
    isFormula || 'of' in terms
      ? checkField(
          method,
          labelOf('of'),
          layout,
          terms.of,
          (each) => each.size === size || each.size === 1,
        )
      : NO_FIELD;
  const [times, plus] = ['times', 'plus'].map((key, k) => {
    const numbers = checkComponents(
      method,
      labelOf(key),
      terms[key] === undefined ? 1 - k : terms[key],
      size,
    );
    if (numbers.every((each) => Math.abs(each * seconds) < 3e38)) return numbers;
    throw wrongValue(
      method,
      `${labelOf(key)} times seconds`,
      'finite as 32-bit floats',
      terms[key],
    );
  });
  return { places: [field.offset, field.size, of.offset, of.size], times, plus };
}

/** @type {(method: string, store: Store, seconds: number, rates: Record<string, unknown>, options: {removeAtZero?: string}) => number} */
export function integrate(method, store, seconds, rates, options) {
  const { layout } = store.checked(method);
  checkFloat(method, 'seconds', seconds);
  const checked = Object.entries(checkRecord(method, 'rates', rates, layout.writableColumns))
    .filter(([, rate]) => rate !== undefined)
    .map(([name, rate]) => checkRate(method, layout, name, rate, seconds));
  const { removeAtZero } = checkRecord(method, 'options', options, ['removeAtZero']);
  const expiring =
    removeAtZero === undefined
      ? NO_FIELD
      : checkField(method, 'removeAtZero', layout, removeAtZero, ({ size }) => size === 1);

  const [buffer, area] = [store.open(method), core.ib_transfer_area()];
  checked.forEach(({ places, times, plus }, k) => {
    const at = area + k * IB_RATE.bytes;
    heap.u32.set(places, (at + IB_RATE.field) / 4);
    heap.f32.set(times, (at + IB_RATE.times) / 4);
    heap.f32.set(plus, (at + IB_RATE.plus) / 4);
  });
  const packer = packers.get(store)?.find(({ isInUse }) => isInUse);
  if (packer) packer.isInUse = false;
  passIntegers([area, checked.length], IB_STEP.rates);
  heap.f32[(exchange + IB_STEP.seconds) / 4] = seconds;
  passIntegers([expiring.offset, expiring.size], IB_STEP.remove_at_zero);
  passIntegers([packer?.address ?? 0], IB_STEP.packer);
  const status = core.ib_integrate(buffer, exchange, exchange + IB_STEP.bytes);
  store.onResize();
  checkStatus(method, status);
  return wordAt(exchange + IB_STEP.bytes);
}
