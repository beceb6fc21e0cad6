export const bytesByRank: number[];
export const codeLength: 105936;
/** @type {string} */
export const wasmText: string;
