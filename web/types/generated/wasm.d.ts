export const bytesByRank: number[];
export const codeLength: 126697;
/** @type {string} */
export const wasmText: string;
