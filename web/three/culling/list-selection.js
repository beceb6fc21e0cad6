import { select, statusOf } from '../../for-adapters.js';
import { DrawList } from '../../index.js';

/** @import { ListCamera, RangeTable } from '../../for-adapters.js' */
/** @import { Batch } from '../drawing/batch.js' */
/** @import { BufferContent } from '../drawing/buffer-content.js' */

const NO_MESH = { min: [0, 0, 0], max: [0, 0, 0] };

/** What a cull keeps of a buffer: one list of indices, in which each batch has one or more ranges. */
export class ListSelection {
  #content;
  #settings;
  /** @type {{rules: object, camera: ListCamera, membershipVersion: number} | undefined} if it has every instance */
  #complete;
  /** @type {RangeTable | undefined} */
  #ranges;

  /** @param {BufferContent} content */
  constructor(content) {
    const { lod, lodSizes } = content.settings;
    this.#content = content;
    this.#settings = content.settings;
    this.list = new DrawList(content.instances, NO_MESH, { output: 'indices', lod, lodSizes });
  }

  /**
   * @param {ListCamera} camera
   * @param {boolean} isShadow
   * @param {boolean} frozen
   */
  select(camera, isShadow, frozen) {
    const content = this.#content;
    const method = `${content.name}.update`;
    const rules = content.rulesFor(isShadow);
    const { settings, meshes, limit, interleaved } = rules;
    const { membershipVersion, count } = statusOf(content.instances);
    // A list of every instance holds wherever they move.
    const last = this.#complete;
    if (
      last?.rules === rules &&
      last.camera === camera &&
      last.membershipVersion === membershipVersion
    )
      return;
    this.#complete = undefined;
    if (!frozen) this.#settings = settings;
    select(method, this.list, { settings: this.#settings, meshes, limit, interleaved, camera });
    this.#ranges = content.parts.listRanges?.(method, this.list, this.#ranges);
    const unlimited = camera.unbounded && content.cullsOnlyByFrustum && this.#settings === settings;
    if (unlimited && this.list.count === Math.min(count, limit))
      this.#complete = { rules, camera, membershipVersion };
  }

  /**
   * @param {Batch} batch
   * @param {boolean} asRanges
   */
  spanOf({ part, number }, asRanges) {
    const indices = this.list;
    const ranges = asRanges ? this.#ranges : undefined;
    const { first, count } = ranges ? ranges.spanOf(number) : indices.level(part.level, part.kind);
    return { records: this.#content.instances, indices, ranges, first, count };
  }

  dispose() {
    this.list.dispose();
    this.#ranges?.dispose();
  }
}
