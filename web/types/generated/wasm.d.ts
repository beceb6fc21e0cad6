export const bytesByRank: number[];
export const codeLength: 131924;
/** @type {string} */
export const wasmText: string;
