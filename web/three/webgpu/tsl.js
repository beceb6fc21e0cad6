/** The Three.js Shading Language, untyped: its declarations lack some of what it exports. */
import * as typed from 'three/tsl';

/** @typedef {any} TslNode */

/** @type {Record<string, any>} */
export const tsl = typed;
