/** @type {Record<string, any>} */
export const tsl: Record<string, any>;
