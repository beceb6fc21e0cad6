export const bytesByRank: number[];
/** @type {string} */
export const wasmText: string;
