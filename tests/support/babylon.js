import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const babylonPath = createRequire(import.meta.url).resolve('babylonjs/babylon.max.js');

/** Babylon.js 2.5's DynamicFloatArray. Its script expects a page, though this class needs none. */
export function loadBabylonArray() {
  const run = new Function(
    'window',
    'navigator',
    `${readFileSync(babylonPath, 'utf8')};return BABYLON`,
  );
  return run({}, {}).DynamicFloatArray;
}
