export const bytesByRank: number[];
export const codeLength: 131706;
/** @type {string} */
export const wasmText: string;
