import { core, exchange, loadCore } from './core.js';
import { sendPieces } from './transfer.js';

/**
 * The XXH32 that all our saved formats have.
 * @param {Uint8Array} bytes whole stripes of 16, and at least one
 */
export function checksumOf(bytes) {
  loadCore();
  core.ib_checksum_start(exchange);
  sendPieces(bytes, 'u8', 16, (address, _, count) =>
    core.ib_checksum_add(exchange, address, 16 * count),
  );
  return core.ib_checksum_finish(exchange) >>> 0;
}
