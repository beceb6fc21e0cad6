/**
 * @param {string} method
 * @param {Store} store which has the new count already
 * @param {Uint8Array} records
 * @param {number} oldCount
 */
export function replaceRecords(method: string, store: Store, records: Uint8Array, oldCount: number): void;
import type { Store } from '../core/store.js';
