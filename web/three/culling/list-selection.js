import { ListFades, select, statusOf } from '../../for-adapters.js';
import { DrawList } from '../../index.js';

/** @import { ListCamera, RangeTable } from '../../for-adapters.js' */
/** @import { BufferContent } from '../drawing/buffer-content.js' */
/** @import { Draw } from '../drawing/draw.js' */

const NO_MESH = { min: [0, 0, 0], max: [0, 0, 0] };

/** What a cull keeps of a buffer: one list of indices, in which each batch has one or more ranges. */
export class ListSelection {
  #content;
  /** The settings that it last culled by. Without `autoUpdate`, the content may have newer ones. */
  #settings;
  /** @type {{rules: object, camera: ListCamera, membershipVersion: number} | undefined} if it has every instance */
  #complete;
  /** @type {RangeTable | undefined} */
  #ranges;
  #list;
  #fades;

  /** @param {BufferContent} content */
  constructor(content) {
    this.#content = content;
    this.#settings = content.settings;
    [this.#list, this.#fades] = this.#newList();
  }

  /** @returns {[DrawList, ListFades]} */
  #newList() {
    const { instances, levels } = this.#content;
    // Only the number of thresholds matters, since each update gives its own settings.
    const lod = [...Array(levels.count - 1).keys()];
    const list = new DrawList(instances, NO_MESH, { output: 'indices', lod });
    return [list, new ListFades(list, levels.count)];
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
    if (content.levels.count !== this.#fades.levels.length) {
      const old = this.#list;
      [this.#list, this.#fades] = this.#newList();
      old.dispose();
    }
    const list = this.#list;
    select(method, list, {
      settings: this.#settings,
      kindLevels: content.kindLevelsUnder(this.#settings),
      meshes,
      limit,
      interleaved,
      camera,
    });
    this.#ranges = content.parts.listRanges?.(method, list, this.#ranges);
    const unlimited = camera.unbounded && content.cullsOnlyByFrustum && this.#settings === settings;
    if (unlimited && list.count === Math.min(count, limit))
      this.#complete = { rules, camera, membershipVersion };
  }

  /** @param {Draw} draw */
  spanOf({ batch: { part, number }, variant: { indexing, fading } }) {
    const indices = this.#list;
    const fades = fading ? this.#fades : undefined;
    const ranges = indexing === 'ranges' ? this.#ranges : undefined;
    const { first, count } =
      ranges?.spanOf(number, fading) ??
      fades?.levels[part.level] ??
      indices.level(part.level, part.kind);
    return { records: this.#content.instances, indices, ranges, fades, first, count };
  }

  /** @param {(index: number, level: number) => void} visit is told of each level that an instance shows */
  forEachShown(visit) {
    this.#fades.levels.forEach((fading, level) => {
      for (const range of [this.#list.level(level), fading])
        for (const index of range.indices()) visit(index, level);
    });
  }

  dispose() {
    this.#list.dispose();
    this.#ranges?.dispose();
  }
}
