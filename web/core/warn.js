/** @type {Set<string>} */
const warned = new Set();

/**
 * Reports a mistake that cannot throw, because an earlier release accepted it.
 *
 * @param {string} message Each distinct message is printed once, so leave out values that vary.
 */
export function warnOnce(message) {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`instancing-wasm: ${message}`);
}
