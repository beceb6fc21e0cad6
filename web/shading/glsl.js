/** The shading language of language.js, written out as GLSL. */
import { FUNCTIONS } from './language.js';

/** @import { Language, Value } from './language.js' */

/**
 * Where variables go: they are declared first, and then the statements fill them in.
 * @typedef {{declarations: string, statements: string}} GlslBlock
 */

const ARITHMETIC = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  bitAnd: '&',
  shiftLeft: '<<',
  shiftRight: '>>',
};
const COMPARISONS = { and: '&&', or: '||', equal: '==', lessThan: '<', greaterThanEqual: '>=' };
const METHODS =
  `abs clamp cos cross dFdx dFdy dot floor fract inverse length log2 max min normalize sign sin
  sqrt transpose`.split(/\s+/);
const SWIZZLES = ['x', 'y', 'z', 'w', 'xy', 'xz', 'yx', 'zw', 'xyz'];

/** @type {Record<string, string>} */
const SCALAR_BY_LETTER = { u: 'uint', i: 'int', b: 'bool' };
const scalarOf = (/** @type {string} */ type) => SCALAR_BY_LETTER[type[0]] ?? 'float';
const sizeOf = (/** @type {string} */ type) => Number(type.at(-1)) || 1;

/** @type {(scalar: string, size: number) => string} */
const vectorType = (scalar, size) =>
  size === 1 ? scalar : `${scalar === 'float' ? '' : scalar[0]}vec${size}`;

/**
 * The type of an operation on several values. A vector outranks a matrix, and either outranks a scalar.
 * @param {Value[]} values
 */
function resultType(values) {
  const types = values.map((value) => value.type ?? 'float');
  return (
    types.find((type) => type.includes('vec')) ?? types.find((type) => sizeOf(type) > 1) ?? types[0]
  );
}

/** @type {(value: Value, scalar?: string) => string} GLSL never converts, so a constant needs the right type */
function textOf(value, scalar = 'float') {
  if (typeof value !== 'number' || scalar === 'int') return String(value);
  return scalar === 'uint' ? `${value}u` : Number.isInteger(value) ? `${value}.0` : String(value);
}

/** @type {(name: string, values: Value[]) => string} */
const callOf = (name, values) => `${name}(${values.map((each) => textOf(each)).join(', ')})`;

/**
 * @param {GlslBlock} block
 * @returns {Language & {code: (type: string, text: string) => Value}} `code` makes a value of plain GLSL
 */
export function glslLanguage(block) {
  let variables = 0;
  /** @type {(type: string, text: string) => Value} */
  const code = (type, text) => Object.assign(Object.create(methods), { type, text });

  /** @type {Record<string, (this: Value, ...operands: Value[]) => Value>} */
  const methods = {
    toString() {
      return this.text;
    },
    /** Computes the value once. */
    toVar() {
      const name = `ib${variables++}`;
      block.declarations += `${this.type === 'bool' ? '' : 'highp '}${this.type} ${name};\n`;
      block.statements += `${name} = ${this};\n`;
      return code(this.type, name);
    },
    /** A vector's component, or a matrix's column. */
    element(index) {
      const type = this.type.startsWith('mat') ? `vec${sizeOf(this.type)}` : scalarOf(this.type);
      return code(type, `${this}[${index}]`);
    },
    negate() {
      return code(this.type, `(-${this})`);
    },
    oneMinus() {
      return code(this.type, `(1.0 - ${this})`);
    },
  };
  for (const [name, sign] of Object.entries({ ...ARITHMETIC, ...COMPARISONS })) {
    methods[name] = function (other) {
      const type = name in COMPARISONS ? 'bool' : resultType([this, other]);
      return code(type, `(${this} ${sign} ${textOf(other, scalarOf(this.type))})`);
    };
  }
  for (const name of METHODS) {
    methods[name] = function (...others) {
      return code(
        name === 'dot' || name === 'length' ? 'float' : this.type,
        callOf(name, [this, ...others]),
      );
    };
  }
  for (const name of SWIZZLES) {
    Object.defineProperty(methods, name, {
      get() {
        return code(vectorType(scalarOf(this.type), name.length), `${this}.${name}`);
      },
    });
  }

  /** @type {(name: string, values: Value[]) => string} */
  const returnType = (name, values) => {
    if (name === 'mix' || name === 'step') return resultType(values);
    if (!name.includes('Bits')) return name;
    return vectorType(name === 'floatBitsToUint' ? 'uint' : 'float', sizeOf(values[0].type));
  };
  const functions = FUNCTIONS.map((name) => [
    name,
    (/** @type {Value[]} */ ...values) => code(returnType(name, values), callOf(name, values)),
  ]);
  /** @type {Language['select']} */
  const select = (condition, ifTrue, ifFalse) =>
    code(ifTrue.type, `(${condition} ? ${ifTrue} : ${ifFalse})`);
  return { ...Object.fromEntries(functions), select, branch: select, code };
}
