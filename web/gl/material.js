import { checkBoolean, checkFloat, checkRecord, checkVector } from '../base/check.js';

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
    checkRecord(method, 'options', options, ['color', 'lit', 'transparent']);
    const { color = [1, 1, 1, 1], lit = true, transparent = false } = options;
    this.color = Object.freeze(checkVector(method, 'color', color, 4, checkFloat));
    this.lit = checkBoolean(method, 'lit', lit);
    this.transparent = checkBoolean(method, 'transparent', transparent);
    Object.freeze(this);
  }
}
