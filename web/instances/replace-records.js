/** Replaces all of a buffer's records, and marks few as changed if few differ. */
import { core, heap } from '../core/core.js';
import { sendPieces } from '../core/transfer.js';

/** @import { Store } from '../core/store.js' */

const SAMPLES = 16;

/**
 * Whether one of a few records, spread over the buffer, is as it was.
 * @param {Store} store
 * @param {Uint8Array} records
 * @param {number} count how many of the store's records are from before
 */
function sharesRecords({ start, stride }, records, count) {
  const { u8 } = heap;
  for (let sample = 0; count && sample < SAMPLES; sample++) {
    let at = Math.floor((sample * count) / SAMPLES) * stride * 4;
    const end = at + stride * 4;
    while (at < end && u8[start * 4 + at] === records[at]) at++;
    if (at === end) return true;
  }
  return false;
}

/**
 * @param {string} method
 * @param {Store} store which has the new count already
 * @param {Uint8Array} records
 * @param {number} oldCount
 */
export function replaceRecords(method, store, records, oldCount) {
  const { count, start, stride } = store;
  const address = store.open(method);
  // Comparing takes longer than a plain copy, so it is done only where it is likely to pay.
  if (sharesRecords(store, records, Math.min(count, oldCount))) {
    sendPieces(records, 'u8', stride * 4, (from, first, many) =>
      core.ib_store_overwrite(address, first, many, 0, stride, from, stride, true),
    );
  } else {
    heap.u8.set(records, start * 4);
    core.ib_changes_mark(address, 0, count, true);
  }
}
