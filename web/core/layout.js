import { COLOR, MAX_STRIDE } from '../generated/boundary.js';
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkRecord,
  isObject,
  wrongValue,
} from '../base/check.js';

/** @typedef {number | {size: number, type?: FieldType}} AttributeOptions a size is 1 to 4 */
/** @typedef {'float32' | 'uint32'} FieldType */

/**
 * @typedef {object} AttributeInfo
 * @property {string} name
 * @property {number} size in 32-bit numbers
 * @property {number} offset in bytes
 * @property {FieldType} type
 * @property {false} normalized
 */

/**
 * A named offset is -1 for a field that is left out. Matrices and indices have none of the three.
 * @typedef {object} DrawInfo
 * @property {number} stride in bytes
 * @property {number} count
 * @property {number} totalBytes
 * @property {number} positionOffset
 * @property {number} scaleOffset
 * @property {number} colorOffset
 * @property {AttributeInfo[]} attributes
 */

/** @typedef {{name: string, size: number, offset: number, type: FieldType}} Field in words */

/** @typedef {'position' | 'scale' | 'color' | 'rotation' | 'matrix' | 'layers' | 'kind'} BuiltInColumn */

/** @typedef {'x' | 'y' | 'z' | 'sx' | 'sy' | 'sz' | 'r' | 'g' | 'b' | 'a'} BaseKey */
/** @typedef {'qx' | 'qy' | 'qz' | 'qw'} RotationKey */
/** @typedef {BaseKey | RotationKey | 'rgb'} ColumnPart */

export const BASE_KEYS = ['x', 'y', 'z', 'sx', 'sy', 'sz', 'r', 'g', 'b', 'a'];
export const ROTATION_KEYS = ['qx', 'qy', 'qz', 'qw'];
/** In the order of a record's floats. */
export const ROW_KEYS = /* @__PURE__ */ BASE_KEYS.concat(ROTATION_KEYS);
export const BUILT_IN_FIELDS = ['position', 'scale', 'color', 'rotation', 'matrix'];

/** The fields of a record. */
export class Layout {
  /** @type {Field[]} */
  fields = [];
  /** In floats. */
  stride = 0;

  /**
   * @param {[name: string, size: number, type?: FieldType][]} sizes
   * @param {boolean} hasOffsets whether `drawInfo` names the offsets of the position, scale and colour
   */
  constructor(sizes, hasOffsets = sizes[0][0] === 'position') {
    this.hasOffsets = hasOffsets;
    for (const [name, size, type = 'float32'] of sizes) {
      this.fields.push({ name, size, offset: this.stride, type });
      this.stride += size;
    }
    this.names = this.fields.map(({ name }) => name);
    this.rotated = this.names.includes('rotation');
    this.custom = this.fields.filter(({ name }) => !BUILT_IN_FIELDS.includes(name));
    this.extraFloats = this.custom.reduce((sum, { size }) => sum + size, 0);
    this.customNames = this.custom.map(({ name }) => name);
    this.fieldNamed = new Map(this.fields.map((field) => [field.name, field]));
    /** What `getColumn` gives. A buffer also has layers and kinds. */
    this.columns = this.names[0] === 'position' ? [...this.names, 'matrix'] : this.names;
    this.bufferColumns = [...new Set([...this.columns, 'layers', 'kind'])];
    /** What `setColumn` and `addColumns` take. */
    const keys = ['rgb', ...(this.rotated ? ROW_KEYS : BASE_KEYS)];
    this.writableColumns = [...this.bufferColumns, ...keys];
    /** What `pack` can pick. */
    this.packable = this.names[0] === 'position' ? [...this.names, ...keys] : this.names;
  }

  /**
   * @param {number} count
   * @returns {DrawInfo}
   */
  drawInfo(count) {
    const offsetOf = (/** @type {string} */ name) => {
      const field = this.hasOffsets && this.fieldNamed.get(name);
      return field ? field.offset * 4 : -1;
    };
    return {
      stride: this.stride * 4,
      count,
      totalBytes: count * this.stride * 4,
      positionOffset: offsetOf('position'),
      scaleOffset: offsetOf('scale'),
      colorOffset: offsetOf('color'),
      attributes: this.fields.map(({ name, size, offset, type }) => ({
        name,
        size,
        offset: offset * 4,
        type,
        normalized: false,
      })),
    };
  }
}

/** @type {Field} */
export const RGB = { name: 'rgb', offset: COLOR, size: 3, type: 'float32' };

/**
 * The field of a record that a name stands for; or the name itself, for `matrix` and side columns.
 * @param {Layout} layout
 * @param {string} name
 * @returns {string | Field}
 */
export function columnNamed(layout, name) {
  const offset = ROW_KEYS.indexOf(name);
  if (offset >= 0) return { name, offset, size: 1, type: 'float32' };
  return layout.fieldNamed.get(name) ?? (name === 'rgb' ? RGB : name);
}

const BASE_SIZES = Object.entries({ position: 3, scale: 3, color: 4 });
const DEFAULT_LAYOUT = new Layout(BASE_SIZES);
export const MATRIX_LAYOUT = new Layout([['matrix', 16]]);
export const INDEX_LAYOUT = new Layout([['index', 1, 'uint32']]);

/**
 * Whether an attribute may have this name. Every row would seem to have a key such as `constructor`.
 * @param {string} name
 */
export function isFreeName(name) {
  return name !== '' && !(name in {}) && ![...ROW_KEYS, ...BUILT_IN_FIELDS].includes(name);
}

/**
 * @param {string} method
 * @param {boolean} rotation
 * @param {Record<string, AttributeOptions>} attributes
 */
export function checkLayout(method, rotation, attributes) {
  /** @type {[string, number, FieldType?][]} */
  const sizes = checkBoolean(method, 'rotation', rotation) ? [['rotation', 4]] : [];
  for (const [name, options] of Object.entries(checkRecord(method, 'attributes', attributes))) {
    if (!isFreeName(name)) {
      throw wrongValue(method, 'each key of attributes', 'a name that is not built in', name);
    }
    const label = `attributes.${name}`;
    const described = isObject(options) && 'size' in options;
    const { size, type = 'float32' } = described
      ? checkRecord(method, label, options, ['size', 'type'])
      : { size: options };
    checkChoice(method, `${label}.type`, type, ['float32', 'uint32']);
    sizes.push([name, checkInteger(method, described ? `${label}.size` : label, size, 1, 4), type]);
  }
  if (!sizes.length) return DEFAULT_LAYOUT;
  const layout = new Layout([...BASE_SIZES, ...sizes]);
  if (layout.stride > MAX_STRIDE) {
    throw wrongValue(method, 'the stride with attributes', 'at most 252 bytes', layout.stride * 4);
  }
  return layout;
}
