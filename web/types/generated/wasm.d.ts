export const bytesByRank: number[];
export const codeLength: 127026;
/** @type {string} */
export const wasmText: string;
