/** @typedef {any} TslNode */
/** @type {Record<string, any>} */
export const tsl: Record<string, any>;
export type TslNode = any;
