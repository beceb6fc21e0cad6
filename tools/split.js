/**
 * Splits the compiled core into a main module and parts that share its memory, so that a bundle holds
 * only the parts whose classes it imports. A part gets the functions that only its own exports reach.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readSources } from './sources.js';

/** The files in src/ that define each part's exports. */
const PARTS = {
  grid: /^(grid\/|api\/grid)/,
  model: /^(crowd\/|api\/(crowd|ranges))/,
  scatter: /^(scatter\/|api\/scatter)/,
};
/** Emscripten exports these for its JavaScript glue, which is not used. */
const UNUSED_EXPORTS = /^(stack[A-Z]|_?emscripten_stack|__errno|__indirect)/;
const FEATURES = 'simd bulk-memory nontrapping-float-to-int sign-ext mutable-globals'.split(' ');

const namesIn = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** From -1 for a function of doubles to 1 for one of vectors. Alike ones side by side gzip better. */
function styleOf(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return (count(/\((f32x4|v128|i8x16|i32x4)/g) - count(/\(f64/g)) / count(/\(/g);
}

/** Returns the bytes of `core` and of each part. `binaryen` is the folder of its programs. */
export function split(wasmPath, binaryen) {
  const run = (program, ...args) =>
    execFileSync(`${binaryen}/${program}`, args, { encoding: 'utf8', maxBuffer: Infinity });
  // Each of the module's fields starts on a line with one space.
  const fields = run('wasm-dis', wasmPath)
    .replace(/(\n ;;.*)*\n\)\s*$/, '')
    .split(/\n (?=\()/)
    .slice(1)
    .filter((field) => !UNUSED_EXPORTS.test(field.match(/^\(export "(.*?)"/)?.[1] ?? ''));
  const ofKind = (kind) => fields.filter((field) => field.startsWith(`(${kind} `));
  const functions = new Map(
    fields.flatMap((field) => {
      const name = field.match(/^(?:\(import "\S+" "\S+" )?\(func (\S+)/)?.[1];
      return name ? [[name, field]] : [];
    }),
  );
  const calledBy = (name) => namesIn(functions.get(name), /\(call (\$[^\s)]+)/g);
  const exportedBy = (list) => namesIn(list.join(), /\(func (\S+?)\)/g);

  const sources = readSources();
  const partOf = (field) => {
    const definition = new RegExp(`^EXPORT [^(]*\\b${field.split('"')[1]}\\(`, 'm');
    const path = sources.find(({ text }) => definition.test(text))?.path ?? '';
    return Object.keys(PARTS).find((part) => PARTS[part].test(path)) ?? 'core';
  };
  const exportsOf = (part) => ofKind('export').filter((field) => partOf(field) === part);

  const owners = new Map();
  const claim = (name, part) => {
    const owner = owners.get(name);
    if (owner === part || owner === 'core') return;
    owners.set(name, owner || functions.get(name).startsWith('(import') ? 'core' : part);
    for (const called of calledBy(name)) claim(called, owners.get(name));
  };
  for (const name of namesIn(ofKind('elem').join(' '), /(\$[^\s)]+)/g))
    if (functions.has(name)) claim(name, 'core');
  for (const part of ['core', ...Object.keys(PARTS)])
    for (const name of exportedBy(exportsOf(part))) claim(name, part);

  const assemble = (list) => {
    const [text, binary] = [`${wasmPath}.wat`, `${wasmPath}.part`];
    writeFileSync(text, `(module\n${list.join('\n')}\n)`);
    run('wasm-opt', text, '-O2', ...FEATURES.map((each) => `--enable-${each}`), '-o', binary);
    const bytes = readFileSync(binary);
    for (const path of [text, binary]) rmSync(path);
    return bytes;
  };
  const inOrder = [...functions.keys()].sort(
    (a, b) => styleOf(functions.get(a)) - styleOf(functions.get(b)),
  );
  const ownedBy = (part) => inOrder.filter((name) => owners.get(name) === part);

  // What the parts take from the core goes by number, which is short.
  const shared = [];
  const importOf = (declaration) => {
    const item = `${declaration.match(/^\(\w+ [^\s)]+/)[0]})`;
    if (!shared.includes(item)) shared.push(item);
    return `(import "core" "${shared.indexOf(item)}" ${declaration})`;
  };
  const signatureOf = (name) =>
    `(func ${name} ${
      functions
        .get(name)
        .split('\n')[0]
        .match(/\((param|result) [^)]*\)/g)
        ?.join(' ') ?? ''
    })`;
  const state = [
    ...ofKind('memory'),
    ...ofKind('table'),
    ...ofKind('global').map((field) => field.replace(/ \(i32\.const \d+\)/, '')),
  ];
  const modules = {};
  for (const part of Object.keys(PARTS)) {
    const [own, exports] = [ownedBy(part), exportsOf(part)];
    const needed = new Set([...own.flatMap(calledBy), ...exportedBy(exports)]);
    const borrowed = [...needed].filter((name) => !own.includes(name)).map(signatureOf);
    modules[part] = assemble([
      ...ofKind('type'),
      ...[...state, ...borrowed].map(importOf),
      ...exports,
      ...own.map((name) => functions.get(name)),
    ]);
  }
  modules.core = assemble([
    ...fields.filter((field) => !/^\((func|export) /.test(field)),
    ...exportsOf('core'),
    ...shared.map((item, number) => `(export "${number}" ${item})`),
    ...ownedBy('core').flatMap((name) => functions.get(name).match(/^\(func [^]*/) ?? []),
  ]);
  return modules;
}
