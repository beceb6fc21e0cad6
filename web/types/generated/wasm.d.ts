/** @type {string} */
export const wasmHex: string;
