import {
  checkChoice,
  checkIndex,
  checkKind,
  checkRecord,
  checkVector,
  NO_OPTIONS,
} from '../base/check.js';
import { DISPOSE } from '../base/lifetime.js';
import { remember } from '../base/remember.js';
import { checkStatus, core } from '../core/core.js';
import { storeOf, StoreSource } from '../core/source.js';
import { lend } from '../core/store.js';
import { checkBuffer } from '../instances/instance-buffer.js';
import { checkMeshes } from '../instances/mesh-bounds.js';
import { Level } from './level.js';
import { levelRulesOf } from './level-rules.js';
import { ListCull } from './list-cull.js';
import { checkListSettings, SETTING_NAMES, withSetting } from './list-settings.js';
import { checkOccluders, hasPerspective, Occluders } from './occluders.js';

/** @import { Matrix, Vector } from '../base/check.js' */
/** @import { InstanceBuffer } from '../instances/instance-buffer.js' */
/** @import { MeshBounds } from '../instances/mesh-bounds.js' */
/** @import { View } from './cull.js' */
/** @import { LevelStarts, ListSettings, Sort } from './list-settings.js' */

/** @typedef {'records' | 'indices'} Output */
/** @typedef {ListSettings & {output?: Output}} ListOptions */
/** @typedef {{lodView?: Matrix, occluders?: Occluders | null}} UpdateOptions */

const OUTPUTS = ['records', 'indices'];
const OPTION_NAMES = [...SETTING_NAMES, 'output'];
const UPDATE_KEYS = ['lodView', 'occluders'];
const NO_EYE = [0, 0, 0];

/**
 * The list and its cull, for each DrawList and for each of its levels.
 * @type {WeakMap<object, {list: DrawList, cull: ListCull}>}
 */
export const listsBehind = new WeakMap();

/** @type {(a: number[], b: number[]) => boolean} */
function sameNumbers(a, b) {
  for (let k = 0; k < a.length; k++) if (a[k] !== b[k]) return false;
  return true;
}

/** @type {(a: View, b: View) => boolean} */
const sameView = (a, b) =>
  sameNumbers(a.matrix, b.matrix) &&
  sameNumbers(a.lodMatrix, b.lodMatrix) &&
  sameNumbers(a.eye, b.eye) &&
  a.occluders === b.occluders;

/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
export class DrawList extends StoreSource {
  #instances;
  #output;
  #cull;
  #rules;
  /** How many kinds have ranges of their own. */
  #groupedKinds;
  /** @type {Map<number, Level>} what `level` has returned */
  #levels = new Map();

  /**
   * @param {InstanceBuffer} instances
   * @param {MeshBounds} meshBounds
   * @param {ListOptions} [options]
   */
  constructor(instances, meshBounds, options = {}) {
    const method = 'new DrawList';
    checkBuffer(method, instances);
    const settings = checkListSettings(method, options, OPTION_NAMES);
    const { output = 'records' } = options;
    checkChoice(method, 'output', output, OUTPUTS);
    const meshes = checkMeshes(method, meshBounds);
    const rules = { settings, levels: levelRulesOf(settings), meshes };
    const cull = new ListCull(method, instances, rules, output === 'records');
    super('DrawList', storeOf(cull.output));
    this.#instances = instances;
    this.#output = output;
    this.#cull = cull;
    this.#rules = rules;
    this.#groupedKinds = meshes.byKind ? meshes.numbers.length / 6 : 0;
    listsBehind.set(this, { list: this, cull });
  }

  /** @param {string} method */
  #checked(method) {
    this.#cull.lifetime.check(method);
    return this;
  }

  /** The buffer that it selects from. */
  get instances() {
    return this.#checked('DrawList.instances').#instances;
  }

  /** Whether its records are copies of the buffer's, or their indices. */
  get output() {
    return this.#checked('DrawList.output').#output;
  }

  /**
   * @param {keyof ListSettings} name
   * @param {unknown} value
   */
  #set(name, value) {
    const { settings: old, meshes } = this.#checked(`DrawList.${name}`).#rules;
    const settings = withSetting('DrawList', old, name, value);
    if (settings !== old) this.#rules = { settings, levels: levelRulesOf(settings), meshes };
  }

  /**
   * Where each level but the first starts, or an array of those for each kind. A new one must make as
   * many levels.
   * @returns {readonly number[]}
   */
  get lod() {
    return this.#checked('DrawList.lod').#rules.settings.lod;
  }

  /** @param {LevelStarts} value */
  set lod(value) {
    this.#set('lod', value);
  }

  /**
   * The same by size on screen. Setting either empties the other.
   * @returns {readonly number[]}
   */
  get lodSizes() {
    return this.#checked('DrawList.lodSizes').#rules.settings.lodSizes;
  }

  /** @param {LevelStarts} value */
  set lodSizes(value) {
    this.#set('lodSizes', value);
  }

  get maxDistance() {
    return this.#checked('DrawList.maxDistance').#rules.settings.maxDistance;
  }

  set maxDistance(value) {
    this.#set('maxDistance', value);
  }

  get minSize() {
    return this.#checked('DrawList.minSize').#rules.settings.minSize;
  }

  set minSize(value) {
    this.#set('minSize', value);
  }

  get hysteresis() {
    return this.#checked('DrawList.hysteresis').#rules.settings.hysteresis;
  }

  set hysteresis(value) {
    this.#set('hysteresis', value);
  }

  /** @returns {Sort} */
  get sort() {
    return this.#checked('DrawList.sort').#rules.settings.sort;
  }

  set sort(value) {
    this.#set('sort', value);
  }

  get layerMask() {
    return this.#checked('DrawList.layerMask').#rules.settings.layerMask;
  }

  set layerMask(value) {
    this.#set('layerMask', value);
  }

  /**
   * Culls again only if the arguments, the settings, the occluders or the instances' places, layers or
   * kinds have changed.
   * @param {Matrix} viewProjection
   * @param {Vector} [eye] needed for distances, and for sizes under perspective
   * @param {UpdateOptions | Occluders} [options] `lodView` is the view whose sizes count, if it is another
   */
  update(viewProjection, eye, options = NO_OPTIONS) {
    const method = 'DrawList.update';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    const { lodView, occluders } = /** @type {UpdateOptions} */ (
      options instanceof Occluders
        ? { occluders: options }
        : checkRecord(method, 'options', options, UPDATE_KEYS)
    );
    const lodMatrix = lodView === undefined ? matrix : checkVector(method, 'lodView', lodView, 16);
    const { lod, lodSizes, maxDistance, minSize } = this.#rules.settings;
    const usesSizes = lodSizes.length > 0 || minSize > 0;
    const needsEye =
      lod.length > 0 || maxDistance < Infinity || (usesSizes && hasPerspective(lodMatrix));
    const view = {
      matrix,
      lodMatrix,
      eye: eye === undefined && !needsEye ? NO_EYE : checkVector(method, 'eye', eye, 3),
      occluders: checkOccluders(method, occluders),
    };
    const cull = this.#checked(method).#cull;
    storeOf(this.#instances).open(method);
    const last = cull.view;
    if (!cull.update(method, last && sameView(view, last) ? last : view, this.#rules))
      checkStatus(method, core.ib_list_repack(cull.address));
  }

  /** A view of each kept instance's index in the buffer. */
  indices() {
    return lend(this.#checked('DrawList.indices').#cull.indices(), this);
  }

  /**
   * One level of detail, or one kind within it, as a source. It is the same object every time.
   * @param {number} level
   * @param {number} [kind]
   */
  level(level, kind) {
    const method = 'DrawList.level';
    const cull = this.#checked(method).#cull;
    checkIndex(method, 'level', level, cull.levelCount);
    const row = kind === undefined ? 0 : 1 + checkKind(method, 'kind', kind);
    return remember(this.#levels, row * cull.levelCount + level, () => {
      if (row > this.#groupedKinds) this.#groupKinds(method, 2 ** Math.ceil(Math.log2(row)));
      const source = new Level(cull, level, kind);
      listsBehind.set(source, { list: this, cull });
      return source;
    });
  }

  /**
   * A list with one box for all is grouped by kind only once it is asked for a kind.
   * @type {(method: string, count: number) => void}
   */
  #groupKinds(method, count) {
    const cull = this.#cull;
    checkStatus(method, core.ib_list_group_kinds(cull.address, count));
    // With a box for each kind, later kinds are never kept, so their ranges are rightly empty.
    if (!this.#rules.meshes.byKind) {
      cull.invalidate();
      cull.repeat(method);
    }
    this.#groupedKinds = count;
  }

  /** Frees the memory at once. The buffer is not affected. */
  dispose() {
    this.#cull.dispose();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
