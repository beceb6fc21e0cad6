/**
 * @param {any} original
 * @param {PropertyDescriptorMap} members of its own
 * @returns {any}
 */
export function proxyMaterialOf(original: any, members: PropertyDescriptorMap): any;
/** Passes take turns with their materials, so a draw keeps the programs of this many. */
export const RECENT_MATERIALS: 16;
