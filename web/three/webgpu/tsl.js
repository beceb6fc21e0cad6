/** The Three.js Shading Language, untyped: its declarations lack some of what it exports. */
import * as typed from 'three/tsl';

/** @type {Record<string, any>} */
export const tsl = typed;
