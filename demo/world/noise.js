import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const perlin = new ImprovedNoise();

/**
 * Smooth noise, mostly within ±0.6.
 * @param {number} x
 * @param {number} z
 * @param {number} wavelength which also picks the pattern
 */
export function noise(x, z, wavelength) {
  return perlin.noise(x / wavelength + 0.3, wavelength * 0.37, z / wavelength + 0.6);
}
