/** Long work is cut into pieces, between which the page draws and answers. */

/** @typedef {() => Promise<void>} Pause lets the page work now and then, and throws once aborted */

/** In milliseconds. */
const WORK_BETWEEN_PAUSES = 8;
/** Of vertices or indices. Three divides it, so a slice holds whole triangles. */
const SLICE = 3 << 12;

/**
 * @param {AbortSignal} [signal]
 * @returns {Pause}
 */
export function pauser(signal) {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed > WORK_BETWEEN_PAUSES) {
      // Not a timer, which a hidden tab slows to one a second.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
      port1.close();
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/**
 * Runs a loop over `count` items, with pauses.
 * @param {number} count
 * @param {Pause} pause
 * @param {(start: number, end: number) => void} work
 */
export async function inSlices(count, pause, work) {
  for (let start = 0; start < count; start += SLICE) {
    await pause();
    work(start, Math.min(start + SLICE, count));
  }
}

/**
 * As `indices.filter`, with pauses.
 * @param {Uint32Array} indices
 * @param {Pause} pause
 * @param {(vertex: number) => unknown} isKept
 */
export async function filterIndices(indices, pause, isKept) {
  const kept = new Uint32Array(indices.length);
  let count = 0;
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k++) if (isKept(indices[k])) kept[count++] = indices[k];
  });
  return kept.slice(0, count);
}
