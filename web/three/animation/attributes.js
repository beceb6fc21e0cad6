import { storeOf } from '../../for-adapters.js';

/** @import { InstanceBuffer } from '../../index.js' */

/** The attributes of a buffer whose instances fade, blend or mask clips. */
export const animationAttributes = /* @__PURE__ */ Object.freeze({
  animation: 3,
  animationNext: 4,
  animationFade: 4,
  animationFrom0: 4,
  animationFrom1: 4,
  animationFrom2: 4,
});

/**
 * Where those are in a buffer's records, in floats, and what its instances can do with them.
 * @param {InstanceBuffer} instances
 */
export function playbackLayoutOf(instances) {
  const { fieldNamed } = storeOf(instances).layout;
  const offsets = Object.entries(animationAttributes).map(([name, size]) => {
    const field = fieldNamed.get(name);
    return field?.size === size && field.type === 'float32' ? field.offset : 0;
  });
  const canMix = offsets.every(Boolean);
  return { canPlay: offsets[0] > 0, canMix, offsets: canMix ? offsets : offsets.fill(0, 1) };
}
