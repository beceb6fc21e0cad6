export function readSideColumn(method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView): void;
export function reserveSideColumns(method: string, store: Store, sides: SideValues): void;
export function writeSideColumns(method: string, store: Store, sides: SideValues, first: number): void;
/** @import { NumberCheck } from './check.js' */
/** @import { Store } from './store.js' */
/** @typedef {{id: number, Type: Uint8ArrayConstructor | Uint16ArrayConstructor, check: NumberCheck, initial: number}} SideColumn */
/** @type {Record<string, SideColumn>} */
export const SIDE_COLUMNS: Record<string, SideColumn>;
/**
 * by the name of a side column
 */
export type SideValues = Record<string, ArrayBufferView>;
export type SideColumn = {
    id: number;
    Type: Uint8ArrayConstructor | Uint16ArrayConstructor;
    check: NumberCheck;
    initial: number;
};
import type { Store } from './store.js';
import type { NumberCheck } from './check.js';
