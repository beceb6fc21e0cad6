export const bytesByRank: number[];
export const codeLength: 121929;
/** @type {string} */
export const wasmText: string;
