export const bytesByRank: number[];
export const codeLength: 116339;
/** @type {string} */
export const wasmText: string;
