export const bytesByRank: number[];
export const codeLength: 98596;
/** @type {string} */
export const wasmText: string;
