export function checkFault(method: string, fault: number): void;
/**
 * Fills in the checksum.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function sealed(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>;
export function checkChecksum(method: string, bytes: Uint8Array): void;
export function dataViewOf(bytes: Uint8Array): DataView<ArrayBufferLike>;
