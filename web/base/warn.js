/** @type {Set<string>} */
const warned = new Set();

/**
 * Reports something that is no error, but that the caller would want to know.
 * @param {string} message Each distinct message is printed once, so leave out values that vary.
 */
export function warnOnce(message) {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`instancing-wasm: ${message}`);
}
