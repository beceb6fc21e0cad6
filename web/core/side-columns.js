/** The values that follow an instance without being in its record, as columns. */
import { HIDDEN_LAYERS, KINDS } from '../generated/boundary.js';
import { checkKind, checkLayers } from './check.js';
import { core } from './core.js';
import { receivePieces, sendPieces } from './transfer.js';

/** @import { NumberCheck } from './check.js' */
/** @import { Store } from './store.js' */

/** @typedef {{id: number, Type: Uint8ArrayConstructor | Uint16ArrayConstructor, check: NumberCheck}} SideColumn */

/** @type {Record<string, SideColumn>} */
export const SIDE_COLUMNS = {
  layers: { id: HIDDEN_LAYERS, Type: Uint8Array, check: checkLayers },
  kind: { id: KINDS, Type: Uint16Array, check: checkKind },
};

/** @param {ArrayBufferView} values */
const bytesOf = (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** @typedef {(method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView) => void} Move */

/** @type {Move} */
export function readSideColumn(method, store, { id, Type }, first, values) {
  receivePieces(bytesOf(values), 'u8', Type.BYTES_PER_ELEMENT, (to, row, count) =>
    core.ib_side_read(store.open(method), id, first + row, count, to),
  );
}

/**
 * The column must be in use.
 * @type {Move}
 */
export function writeSideColumn(method, store, { id, Type }, first, values) {
  sendPieces(bytesOf(values), 'u8', Type.BYTES_PER_ELEMENT, (from, row, count) =>
    core.ib_side_write(store.open(method), id, first + row, count, from),
  );
}
