/**
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 */
export function writeSaved(method: string, { store, layout }: {
    store: Store;
    layout: Layout;
}): Uint8Array<ArrayBuffer>;
/**
 * Checks everything, with no more of the heap than a bit for each instance, and returns the parts.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readSaved(method: string, bytes: Uint8Array): {
    flags: number;
    count: number;
    records: Uint8Array<ArrayBufferLike>;
    sides: {
        [k: string]: Uint8Array<ArrayBufferLike>;
    };
    ids: Uint8Array<ArrayBufferLike>;
    layout?: Layout | undefined;
    options?: {
        rotation: boolean;
        attributes: any;
    } | undefined;
};
/**
 * Replaces all that a store of the saved layout holds, or throws and changes nothing.
 * @param {string} method
 * @param {Store} store
 * @param {ReturnType<typeof readSaved>} saved
 */
export function loadSaved(method: string, store: Store, { flags, count, records, sides, ids }: ReturnType<typeof readSaved>): void;
import type { Store } from '../core/store.js';
import type { Layout } from '../core/layout.js';
