import { readdirSync, readFileSync } from 'node:fs';

/** All that the wasm is made from, in the same order and with the same bytes on every system. */
export function readSources() {
  return readdirSync('src', { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.(c|h|mk)$/.test(path))
    .sort()
    .map((path) => ({ path, text: readFileSync(`src/${path}`, 'utf8').replaceAll('\r\n', '\n') }));
}
