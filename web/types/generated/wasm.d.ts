export const bytesByRank: number[];
export const codeLength: 118174;
/** @type {string} */
export const wasmText: string;
