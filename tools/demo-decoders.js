/** Puts three.js's Draco and KTX2 decoders in one script, which the demo's Forest loads when a file needs them. */
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const FILES = [
  'draco/gltf/draco_wasm_wrapper.js',
  'draco/gltf/draco_decoder.wasm',
  'basis/basis_transcoder.js',
  'basis/basis_transcoder.wasm',
];
const urls = FILES.map((path) => {
  const bytes = readFileSync(new URL(import.meta.resolve(`three/addons/libs/${path}`)));
  return [basename(path), `data:application/octet-stream;base64,${bytes.toString('base64')}`];
});
writeFileSync(
  'demo/build/decoders.js',
  `var DECODERS = ${JSON.stringify(Object.fromEntries(urls))};`,
);
