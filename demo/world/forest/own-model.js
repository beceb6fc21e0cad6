/** A visitor's own model: its levels are built once, and kept with the file for when they come back. */
import { del, get, set } from 'idb-keyval';
import { buildLevels, loadLevels } from '../../../web/three-levels.js';
import { disposeMeshes } from './meshes.js';
import { readGlb } from './read-glb.js';

/** @import { WebGLRenderer } from 'three' */
/** @import { BuiltModel } from '../../../web/three-levels.js' */

const KEY = 'instancing-wasm forest model';

export class OwnModel {
  /** @type {(file: File, renderer: WebGLRenderer, signal: AbortSignal) => Promise<OwnModel>} */
  static async build(file, renderer, signal) {
    const source = { levels: [await readGlb(file, renderer)], tint: [] };
    const built = await buildLevels(source, { renderer, signal });
    return new OwnModel(file, built, await built.serialize());
  }

  /** @param {WebGLRenderer} renderer */
  static async recall(renderer) {
    const { file, levels } = await get(KEY);
    const source = { levels: [await readGlb(file, renderer)], tint: [] };
    return new OwnModel(file, await loadLevels(source, levels), levels);
  }

  /**
   * @param {File} file
   * @param {BuiltModel} built
   * @param {Uint8Array<ArrayBuffer>} levels as `serialize()` gave them
   */
  constructor(file, built, levels) {
    this.file = file;
    this.built = built;
    this.levels = levels;
  }

  /** Where the browser refuses, the visitor hears of it on coming back. */
  async remember() {
    await Promise.allSettled([set(KEY, { file: this.file, levels: this.levels })]);
  }

  static async forget() {
    await Promise.allSettled([del(KEY)]);
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.levels]));
    const download = `${this.file.name.replace(/\.\w+$/, '')}.levels`;
    Object.assign(document.createElement('a'), { href, download }).click();
    URL.revokeObjectURL(href);
  }

  dispose() {
    this.built.dispose();
    disposeMeshes(this.built.levels[0]);
  }
}
