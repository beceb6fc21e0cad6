import { EVERYTHING, imageOf, versionOf } from '../../for-adapters.js';

/** @import { ListCamera } from '../../for-adapters.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { GridContent } from './grid-content.js' */

/** What a cull keeps of a grid: a group of records for each key, which follows the camera and the edits. */
export class GridSelection {
  #content;
  #method;
  #grouping;
  /** @type {ListCamera | undefined} */
  #camera;
  #volume = EVERYTHING;

  /** @param {GridContent} content */
  constructor(content) {
    this.#content = content;
    this.#method = `${content.name}.update`;
    this.#grouping = content.grouper.newGrouping(this.#method);
  }

  /** @param {ListCamera} camera */
  select(camera) {
    const { cells, overhang: margin } = this.#content;
    const { matrix, unbounded, occluders, occluderMatrix } = camera;
    if (camera !== this.#camera || margin !== this.#volume.margin) {
      const occlusion = occluders
        ? () => ({
            version: versionOf(occluders),
            image: imageOf(this.#method, occluders, occluderMatrix),
          })
        : undefined;
      this.#camera = camera;
      this.#volume = unbounded
        ? EVERYTHING
        : { ...EVERYTHING, viewProjection: matrix, margin, occlusion };
    }
    this.#grouping.update(this.#method, cells, this.#volume);
  }

  /** @param {Draw} draw */
  spanOf({ batch }) {
    const records = this.#grouping.group(batch.part.kind ?? 0);
    return records && { records, first: 0, count: records.count };
  }

  dispose() {
    this.#content.grouper.endGrouping(this.#grouping);
  }
}
