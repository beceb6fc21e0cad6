/** Saved bytes that the library did not write, but whose checksum is right. */
import { core, exchange, loadCore, withCopy } from '../../web/core/core.js';

export function checksum(bytes) {
  loadCore();
  core.ib_checksum_start(exchange);
  withCopy('', bytes, (address) => core.ib_checksum_add(exchange, address, bytes.length));
  return core.ib_checksum_finish(exchange) >>> 0;
}

/** A copy with a change that the checksum does not show. */
export function forged(bytes, change) {
  const copy = Buffer.from(bytes);
  change(copy);
  copy.writeUInt32LE(checksum(copy.subarray(16)), 12);
  return copy;
}
