import { DrawList } from '../index.js';
import { catchUpWithBuffer, select, statusOf } from '../instances/for-adapters.js';
import { AnyView } from './view.js';

/** @import { CheckedSettings, ListCamera, Meshes } from '../instances/for-adapters.js' */
/** @import { InstanceDrawing } from './instance-drawing.js' */
/** @import { Part } from './part.js' */

const NO_MESH = { min: [0, 0, 0], max: [0, 0, 0] };

/** A view of a buffer: one list of indices, in which each part has a range. */
export class ListView extends AnyView {
  #drawing;
  #status;
  #list;
  /** @type {CheckedSettings | undefined} */
  #settings;
  /** @type {Meshes | undefined} */
  #meshes;

  /** @param {InstanceDrawing} drawing */
  constructor(drawing) {
    super(drawing);
    const { lod, lodSizes } = drawing.settings;
    this.#drawing = drawing;
    this.#status = statusOf(drawing.instances);
    this.#list = new DrawList(drawing.instances, NO_MESH, { output: 'indices', lod, lodSizes });
  }

  get version() {
    return this.#status.version;
  }

  /** @param {boolean} isShadow */
  hasRules(isShadow) {
    const { meshes, settings, shadowSettings } = this.#drawing;
    return this.#settings === (isShadow ? shadowSettings : settings) && this.#meshes === meshes;
  }

  /**
   * @param {ListCamera} camera
   * @param {boolean} isShadow
   */
  select(camera, isShadow) {
    const { name, meshes } = this.#drawing;
    const settings = isShadow ? this.#drawing.shadowSettings : this.#drawing.settings;
    select(`${name}.update`, this.#list, { settings, meshes, camera });
    this.#settings = settings;
    this.#meshes = meshes;
  }

  selectAgain() {
    catchUpWithBuffer(`${this.#drawing.name}.update`, this.#list);
  }

  /** @param {Part} part */
  batchOf({ level, kind }) {
    const { first, count } = this.#list.level(level, kind);
    return { records: this.#drawing.instances, indices: this.#list, first, count };
  }

  dispose() {
    super.dispose();
    this.#list.dispose();
  }
}
