export const bytesByRank: number[];
export const codeLength: 128457;
/** @type {string} */
export const wasmText: string;
