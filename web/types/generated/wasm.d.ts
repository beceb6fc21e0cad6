export const bytesByRank: number[];
export const codeLength: 127179;
/** @type {string} */
export const wasmText: string;
