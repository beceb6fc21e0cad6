export const bytesByRank: number[];
export const codeLength: 90453;
/** @type {string} */
export const wasmText: string;
