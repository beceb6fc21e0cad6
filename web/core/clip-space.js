import { checkBoolean, checkRecord, checkVector } from '../base/check.js';
import { IB_OK } from '../generated/boundary.js';
import { core, exchange, heap, loadCore, passDoubles } from './core.js';

/** @import { Matrix } from '../base/check.js' */

/**
 * The same view in WebGL's clip space, where depth runs from -1 to 1, which is what lists and grids
 * take.
 * @param {Matrix} viewProjection whose depth runs from 0 at the near plane to 1
 * @param {{reversed?: boolean}} [options] `reversed` if it runs from 1 to 0
 */
export function fromZeroToOne(viewProjection, options = {}) {
  const method = 'fromZeroToOne';
  const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
  const { reversed = false } = checkRecord(method, 'options', options, ['reversed']);
  checkBoolean(method, 'reversed', reversed);
  loadCore();
  if (core.ib_from_zero_to_one(passDoubles(matrix), reversed, exchange) !== IB_OK)
    throw new RangeError(`${method}: a depth in viewProjection is too large to be doubled`);
  return heap.f64.slice(exchange / 8, exchange / 8 + 16);
}
