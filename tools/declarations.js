/**
 * Rolls the declarations that tsc writes up into one file for each entry, with the public API alone.
 * Usage: node tools/declarations.js <tsc's folder> <new folder>
 */
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';

const [from, to] = process.argv.slice(2);
const { exports } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
const entries = Object.values(exports).flatMap(({ types }) => (types ? basename(types) : []));

/** tsc's own `stripInternal` passes over JavaScript. */
function withoutInternals(code, id) {
  const members = ts
    .createSourceFile(id, code, ts.ScriptTarget.Latest, true)
    .statements.filter(ts.isClassDeclaration)
    .flatMap((each) => each.members);
  const isMarked = (member) => code.slice(member.pos, member.end).includes('@internal');
  // A getter's mark serves its setter too.
  const keyOf = (member) => `${member.parent.pos} ${member.name?.getText()}`;
  const marked = new Set(members.filter(isMarked).map(keyOf));
  for (const member of members.reverse())
    if (marked.has(keyOf(member))) code = code.slice(0, member.pos) + code.slice(member.end);
  // These comments have become declarations.
  return code.replace(/\/\*\*[^]*?\*\/\s*/g, (comment) =>
    /@import|@typedef|@callback/.test(comment) ? '' : comment,
  );
}

/** The other entries import the main one's classes, since a copy of a class would be another type. */
function resolveId(id, importer) {
  if (!importer) return id;
  if (!id.startsWith('.')) return { id, external: true };
  const file = resolve(importer, '..', id.replace(/\.js$/, '.d.ts'));
  return file === resolve(from, 'index.d.ts') ? { id: './index.js', external: true } : file;
}

for (const entry of entries) {
  const bundle = await rollup({
    input: resolve(from, entry),
    makeAbsoluteExternalsRelative: false,
    plugins: [{ name: 'public-api', resolveId, transform: withoutInternals }, dts()],
  });
  await bundle.write({
    file: resolve(to, entry),
    banner: '/// <reference lib="esnext.disposable" />',
  });
}
