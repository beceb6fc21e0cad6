/**
 * Prints the boundary between C and JavaScript as an ES module: the layouts that layout.c prints,
 * and a type for every function that the core marks with EXPORT.
 *
 *     node tools/boundary/generate.js COMPILED_LAYOUT_PROGRAM
 */
import { execFileSync } from 'node:child_process';
import { readSources } from '../sources.js';

const DEFINITION = /^EXPORT ([^(]+?)(\w+)\(([^)]*)\)/gm;

/** Pointers, 32-bit integers and enums all cross as numbers. */
const typeOf = (type) => ({ void: 'void', uint64_t: 'bigint' })[type] ?? 'number';

function describeParameter(declaration) {
  const [, type, name] = declaration.match(/^\s*(.*?)\s*(\w+)(\[\w*\])?$/s);
  return `${name}: ${type === 'bool' ? 'boolean' : typeOf(type)}`;
}

/** A C `bool` comes back as 0 or 1. */
function describeFunction([, result, name, parameters]) {
  const described = parameters === 'void' ? [] : parameters.split(',').map(describeParameter);
  return ` * @property {(${described.join(', ')}) => ${typeOf(result.trim())}} ${name}`;
}

const functions = readSources().flatMap(({ text }) => [...text.matchAll(DEFINITION)]);
console.log(`// Generated from src/ by \`make\`. Do not edit. Sizes and offsets are in bytes.
${execFileSync(process.execPath, [process.argv[2]])}
/**
 * @typedef {object} Core
${functions.map(describeFunction).join('\n')}
 */`);
