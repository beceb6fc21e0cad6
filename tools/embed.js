/**
 * Writes the parts of a wasm file into an ES module, or checks that a module is up to date.
 *
 *     node tools/embed.js write MODULE WASM COMPILER BINARYEN_FOLDER
 *     node tools/embed.js check MODULE FRESH_MODULE
 */
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { readSources } from './sources.js';
import { split } from './split.js';

const [LOCAL_GET, LOCAL_TEE] = [0x20, 0x22];

/** Of all that the wasm is made from, so that the check works under any compiler. */
function hashSources() {
  const hash = createHash('sha256');
  for (const { path, text } of readSources()) hash.update(path).update(text);
  return hash.digest('hex');
}

/** The inverse of decodeWasm in web/core/compile.js. */
function encode(wasm, bytesByRank) {
  const [code, locals] = [[], []];
  let namesLocal = false;
  for (const byte of wasm) {
    (namesLocal ? locals : code).push(byte);
    namesLocal = !namesLocal && byte >= LOCAL_GET && byte <= LOCAL_TEE;
  }
  const text = [...code, ...locals].map((byte) => {
    const rank = bytesByRank.indexOf(byte);
    return ['', ' ', '!'][Math.floor(rank / 87)] + String.fromCharCode(40 + (rank % 87));
  });
  return `{codeLength: ${code.length}, text: ${JSON.stringify(text.join(''))}}`;
}

/** Each module is a constant of its own, which a bundler drops if nothing imports it. */
function declare(modules) {
  const counts = new Array(256).fill(0);
  for (const byte of modules.core) counts[byte]++;
  const bytesByRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  return Object.entries(modules).reduce(
    (text, [name, wasm]) => `${text}\nexport const ${name}Wasm = ${encode(wasm, bytesByRank)};`,
    `export const bytesByRank = [${bytesByRank}];`,
  );
}

const [command, module, input, compiler, binaryen] = process.argv.slice(2);
if (command === 'write') {
  writeFileSync(
    module,
    `// Generated from src/ by \`make\`. Do not edit.
// sources: ${hashSources()}
// compiler: ${compiler}
${declare(split(input, binaryen))}
`,
  );
} else {
  const [committed, fresh] = [module, input].map((path) =>
    readFileSync(path, 'utf8').split(/\r?\n/),
  );
  const sameCompiler = committed[2] === fresh[2];
  if (committed[1] !== fresh[1] || (sameCompiler && committed.join() !== fresh.join())) {
    console.error(`${module} is out of date. Run \`make\` and commit it.`);
    process.exit(1);
  }
  console.log(
    `${module} matches src/${sameCompiler ? ' byte for byte' : ' (another compiler made it)'}`,
  );
}
