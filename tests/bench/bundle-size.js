import { buildSync } from 'esbuild';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../support/browser.js';

/** Of the main entry with its wasm: bundled, minified and gzipped. */
export function bundleBytes() {
  const options = { bundle: true, minify: true, format: 'esm', write: false };
  const { outputFiles } = buildSync({ entryPoints: [`${ROOT}web/index.js`], ...options });
  return gzipSync(outputFiles[0].contents).length;
}
