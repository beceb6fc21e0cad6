export const bytesByRank: number[];
export const codeLength: 117698;
/** @type {string} */
export const wasmText: string;
