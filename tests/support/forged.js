/** Saved bytes that the library did not write, but whose checksum is right. */
import { checksumOf } from '../../web/core/checksum.js';

/** A copy with a change that the checksum does not show. */
export function forged(bytes, change) {
  const copy = Buffer.from(bytes);
  change(copy);
  copy.writeUInt32LE(checksumOf(copy.subarray(16)), 12);
  return copy;
}
