import { buildSync } from 'esbuild';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../support/browser.js';

/** Of what a module exports: bundled without three.js, minified and gzipped. */
export function bundleBytes(exported) {
  const stdin = { contents: `export ${exported};`, resolveDir: ROOT };
  const options = { bundle: true, minify: true, format: 'esm', write: false, external: ['three'] };
  return gzipSync(buildSync({ stdin, ...options }).outputFiles[0].contents).length;
}
