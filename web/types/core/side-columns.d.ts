export function readSideColumn(method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView): void;
export function writeSideColumn(method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView): void;
/** @import { NumberCheck } from './check.js' */
/** @import { Store } from './store.js' */
/** @typedef {{id: number, Type: Uint8ArrayConstructor | Uint16ArrayConstructor, check: NumberCheck}} SideColumn */
/** @type {Record<string, SideColumn>} */
export const SIDE_COLUMNS: Record<string, SideColumn>;
export type Move = (method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView) => void;
export type SideColumn = {
    id: number;
    Type: Uint8ArrayConstructor | Uint16ArrayConstructor;
    check: NumberCheck;
};
import type { Store } from './store.js';
import type { NumberCheck } from './check.js';
