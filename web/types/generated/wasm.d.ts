export const bytesByRank: number[];
export const codeLength: 131937;
/** @type {string} */
export const wasmText: string;
