import { checkBoolean, checkFloat, checkRecord, checkVector } from '../core/check.js';
import { warnOfSurplus } from '../core/mistakes.js';
import { warnOnce } from '../core/warn.js';

/** How a Renderer shades a mesh. Immutable. */
export class Material {
  /**
   * Multiplies the instance's colour.
   * @readonly
   */
  color;
  /** @readonly */
  lit;
  /**
   * Blends, and writes no depth.
   * @readonly
   */
  transparent;

  /** @param {{color?: ArrayLike<number>, lit?: boolean, transparent?: boolean}} [options] */
  constructor(options = {}) {
    const method = 'new Material';
    warnOfSurplus(method, arguments, 1);
    checkRecord(method, 'options', options, ['color', 'lit', 'transparent']);
    const { color = [1, 1, 1, 1], lit = true, transparent = false } = options;
    this.color = Object.freeze(checkVector(method, 'color', color, 4, checkFloat));
    this.lit = checkBoolean(method, 'lit', lit);
    this.transparent = checkBoolean(method, 'transparent', transparent);
    if (this.color[3] < 1 && options.transparent === undefined)
      warnOnce(`${method}: the colour's alpha is ignored without {transparent: true}`);
    Object.freeze(this);
  }
}
