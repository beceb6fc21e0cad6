import { checkBoolean, checkFinite, checkRecord, checkVector } from './check.js';

/** @import { Matrix } from './check.js' */

/**
 * The same view in WebGL's clip space, where depth runs from -1 to 1, which is what lists and grids
 * take.
 * @param {Matrix} viewProjection whose depth runs from 0 at the near plane to 1
 * @param {{reversed?: boolean}} [options] `reversed` if it runs from 1 to 0
 */
export function fromZeroToOne(viewProjection, options = {}) {
  const method = 'fromZeroToOne';
  const matrix = new Float64Array(checkVector(method, 'viewProjection', viewProjection, 16));
  const { reversed = false } = checkRecord(method, 'options', options, ['reversed']);
  checkBoolean(method, 'reversed', reversed);
  for (let z = 2; z < 16; z += 4) {
    const w = matrix[z + 1];
    matrix[z] = reversed ? w - 2 * matrix[z] : 2 * matrix[z] - w;
    checkFinite(method, `twice viewProjection[${z}]`, matrix[z]);
  }
  return matrix;
}
