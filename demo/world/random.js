import { MathUtils } from 'three';

/** Makes a source of numbers from 0 to 1, which gives the same ones every time. */
export function seededRandom() {
  let seed = 0;
  // Stepped here, in 32 bits: three.js's own seed loses precision after a few million draws.
  return () => MathUtils.seededRandom((seed = (seed + 0x9e3779b9) | 0));
}
