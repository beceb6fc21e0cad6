/** @import { Matrix } from './check.js' */
/**
 * The same view in WebGL's clip space, where depth runs from -1 to 1, which is what lists and grids
 * take.
 * @param {Matrix} viewProjection whose depth runs from 0 at the near plane to 1
 * @param {{reversed?: boolean}} [options] `reversed` if it runs from 1 to 0
 */
export function fromZeroToOne(viewProjection: Matrix, options?: {
    reversed?: boolean;
}): Float64Array<ArrayBuffer>;
import type { Matrix } from './check.js';
