export const bytesByRank: number[];
export const codeLength: 117673;
/** @type {string} */
export const wasmText: string;
