/** What serialised buffers and grids have in common: the first four words, and the errors. */
import {
  SAVED_CUT,
  SAVED_FOREIGN,
  SAVED_HEADER,
  SAVED_INCONSISTENT,
  SAVED_NEWER,
  SAVED_OUT_OF_MEMORY,
  SAVED_OVERLONG,
} from '../generated/boundary.js';
import { allocated, core, exchange } from './core.js';
import { sendPieces } from './transfer.js';

/** @type {Record<number, string>} */
const FAULTS = {
  [SAVED_FOREIGN]: 'are not from serialize() of this class; those from toBytes() need fromBytes()',
  [SAVED_NEWER]: 'are in a newer format than this release reads; update instancing-wasm',
  [SAVED_CUT]: 'have been cut short',
  [SAVED_OVERLONG]: 'go on past the end of what they describe',
  [SAVED_INCONSISTENT]: 'have been altered: they contradict themselves',
};

/** @type {(method: string, fault: number) => void} */
export function checkFault(method, fault) {
  allocated(method, Number(fault !== SAVED_OUT_OF_MEMORY));
  if (fault) throw new RangeError(`${method}: the bytes ${FAULTS[fault]}`);
}

/** @param {Uint8Array} bytes */
export const dataViewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes */
function checksumOf(bytes) {
  core.ib_checksum_start(exchange);
  sendPieces(bytes.subarray(SAVED_HEADER.flags), 'u8', 1, (from, _, count) =>
    core.ib_checksum_add(exchange, from, count),
  );
  return core.ib_checksum_finish(exchange) >>> 0;
}

/**
 * Fills in the checksum.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function sealed(bytes) {
  dataViewOf(bytes).setUint32(SAVED_HEADER.checksum, checksumOf(bytes), true);
  return bytes;
}

/** @type {(method: string, bytes: Uint8Array) => void} */
export function checkChecksum(method, bytes) {
  if (checksumOf(bytes) === dataViewOf(bytes).getUint32(SAVED_HEADER.checksum, true)) return;
  throw new RangeError(`${method}: the bytes have been altered: their checksum is wrong`);
}
