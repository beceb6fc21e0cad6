/**
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 */
export function writeSaved(method: string, { store, layout }: {
    store: Store;
    layout: Layout;
}): Uint8Array<ArrayBuffer>;
/**
 * Checks all that can be checked with no allocation, and returns the parts.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readSaved(method: string, bytes: Uint8Array): {
    options: {
        capacity: number;
        rotation?: boolean | undefined;
        attributes?: any;
    };
    records: Uint8Array<ArrayBufferLike>;
    sides: {
        [k: string]: Uint8Array<ArrayBufferLike>;
    };
    ids: Uint8Array<ArrayBufferLike>;
};
/**
 * Gives a new buffer, which has the saved records, their side columns.
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 * @param {ReturnType<typeof readSaved>} saved
 */
export function restoreSideColumns(method: string, buffer: {
    store: Store;
    layout: Layout;
}, { sides, ids }: ReturnType<typeof readSaved>): void;
import type { Store } from '../core/store.js';
import type { Layout } from '../core/layout.js';
