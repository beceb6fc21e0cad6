import { EVERYTHING, gridVersionOf, imageOf, versionOf } from '../../instances/for-adapters.js';
import { AnyView } from '../view.js';

/** @import { ListCamera } from '../../instances/for-adapters.js' */
/** @import { Part } from '../part.js' */
/** @import { GridDrawing } from './drawing.js' */

/** A view of a grid: a group of records for each key, which follows the camera and the edits. */
export class GridView extends AnyView {
  #drawing;
  #method;
  #grouping;
  #view = EVERYTHING;
  #overhang = NaN;

  /** @param {GridDrawing} drawing */
  constructor(drawing) {
    super(drawing);
    this.#drawing = drawing;
    this.#method = `${drawing.name}.update`;
    this.#grouping = drawing.grouper.newGrouping(this.#method);
  }

  get version() {
    const { cells, grouper } = this.#drawing;
    return gridVersionOf(cells) + grouper.invalidations + grouper.palette.epoch;
  }

  hasRules() {
    return this.#overhang === this.#drawing.overhang;
  }

  /** @param {ListCamera} camera */
  select({ matrix, unbounded, occluders, occluderMatrix }) {
    const occlusion = occluders
      ? () => ({
          version: versionOf(occluders),
          image: imageOf(this.#method, occluders, occluderMatrix),
        })
      : undefined;
    this.#overhang = this.#drawing.overhang;
    this.#view = unbounded
      ? EVERYTHING
      : { ...EVERYTHING, viewProjection: matrix, margin: this.#overhang, occlusion };
    this.selectAgain();
  }

  selectAgain() {
    this.#grouping.update(this.#method, this.#drawing.cells, this.#view);
    // So that the GPU's memory follows what is in view too.
    for (const [group, upload] of this.uploads) {
      if (!group.count && this.uploads.delete(group)) upload.dispose();
    }
  }

  /** @param {Part} part */
  batchOf({ kind = 0 }) {
    const records = this.#grouping.group(kind);
    return records && { records, first: 0, count: records.count };
  }

  dispose() {
    super.dispose();
    this.#drawing.grouper.endGrouping(this.#grouping);
  }
}
