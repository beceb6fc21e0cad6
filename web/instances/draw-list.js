import { checkChoice, checkIndex, checkKind, checkRecord, checkVector } from '../core/check.js';
import { allocated, core, exchange, heap } from '../core/core.js';
import { INDEX_LAYOUT } from '../core/layout.js';
import { DISPOSE, Lifetime } from '../core/lifetime.js';
import { remember } from '../core/remember.js';
import { internalsOf, StoreSource } from '../core/source.js';
import { lend, Store } from '../core/store.js';
import { checkBuffer } from './instance-buffer.js';
import { kindLevelsOf, passKindLevels } from './kind-levels.js';
import { Level } from './level.js';
import { hasPerspective, passCamera, sameCamera } from './list-camera.js';
import {
  checkListSettings,
  configure,
  levelCountOf,
  SETTING_NAMES,
  withSetting,
} from './list-settings.js';
import { checkMeshes, makeTable, passMeshes } from './mesh-bounds.js';
import { checkOccluders, imageOf, Occluders, versionOf } from './occluders.js';

/** @import { Matrix, Vector } from '../core/check.js' */
/** @import { InstanceBuffer } from './instance-buffer.js' */
/** @import { KindLevels } from './kind-levels.js' */
/** @import { ListCamera } from './list-camera.js' */
/** @import { CheckedSettings, LevelStarts, ListSettings, Sort } from './list-settings.js' */
/** @import { MeshBounds, Meshes } from './mesh-bounds.js' */

/** @typedef {'records' | 'indices'} Output */
/** @typedef {ListSettings & {output?: Output}} ListOptions */
/** @typedef {{lodView?: Matrix, occluders?: Occluders | null}} UpdateOptions */

/**
 * All that an update depends on, but for the buffer. None of it is changed afterwards.
 * @typedef {object} Selecting
 * @property {CheckedSettings} settings
 * @property {Meshes} meshes
 * @property {ListCamera} camera
 * @property {KindLevels[]} [kindLevels] in place of the settings' thresholds
 * @property {number} [limit] instances from this index on are passed over
 * @property {boolean} [interleaved] whether kinds stay mixed within a level, and so have no ranges
 */

const OUTPUTS = ['records', 'indices'];
const OPTION_NAMES = [...SETTING_NAMES, 'output'];
const UPDATE_KEYS = ['lodView', 'occluders'];
const NO_OPTIONS = Object.freeze({});
const NO_EYE = [0, 0, 0];
const PLAIN_UNITS = [1, 1, 1];

/**
 * An update with all its inputs given, and checked already.
 * @type {(method: string, list: DrawList, selecting: Selecting) => void}
 */
export let select;

/**
 * If the buffer has changed since the list's last update, repeats that update.
 * @type {(method: string, list: DrawList) => void}
 */
export let catchUpWithBuffer;

/** @type {(list: DrawList) => number} */
export let addressOf;

/** @param {CheckedSettings} settings */
const usesSizes = ({ lodSizes, minSize }) => lodSizes.length > 0 || minSize > 0;

/** What one view sees of one InstanceBuffer: culled, split by level of detail, and sorted. */
export class DrawList extends StoreSource {
  #store = internalsOf(this).store;
  #address;
  #instances;
  #output;
  #levels;
  /** Replaced, never changed, so that an update can tell by identity. */
  #settings;
  #meshes;
  /**
   * The meshes that the core has.
   * @type {Meshes | undefined}
   */
  #meshesPassed;
  /** @type {KindLevels[] | undefined} the thresholds of each kind that the core has */
  #kindLevelsPassed;
  /** How many kinds have ranges of their own. */
  #groupedKinds = 0;
  /** Whether the ranges of some kinds have yet to be filled. */
  #ungrouped = false;
  /** @type {Map<number, Level>} what `level(level, kind)` has returned */
  #levelsByKind = new Map();
  /** @type {Selecting | undefined} */
  #last;
  #lastBufferVersion = -1;
  #lastPlacementVersion = -1;
  #lastOccludersVersion = -1;

  static {
    addressOf = (list) => list.#address;
    select = (method, list, selecting) => list.#select(method, selecting);
    catchUpWithBuffer = (method, list) => list.#last && list.#select(method, list.#last);
  }

  /**
   * @param {InstanceBuffer} instances
   * @param {MeshBounds} meshBounds
   * @param {ListOptions} [options]
   */
  constructor(instances, meshBounds, options = {}) {
    const method = 'new DrawList';
    const { layout } = internalsOf(checkBuffer(method, instances));
    const settings = checkListSettings(method, options, OPTION_NAMES);
    const { output = 'records' } = options;
    checkChoice(method, 'output', output, OUTPUTS);
    const meshes = checkMeshes(method, meshBounds);
    const levelCount = levelCountOf(settings);
    const packedStride = output === 'records' ? layout.stride : 0;
    const address = allocated(method, core.ib_draw_list_new(packedStride, levelCount));
    super('DrawList', output === 'records' ? layout : INDEX_LAYOUT, (self) => {
      const lifetime = new Lifetime(self, 'DrawList', core.ib_draw_list_free, address);
      return new Store(core.ib_draw_list_output(address), lifetime);
    });
    this.#address = address;
    this.#instances = instances;
    this.#output = output;
    this.#settings = settings;
    this.#meshes = meshes;
    this.#levels = Array.from(
      { length: levelCount },
      (_, level) => new Level(this, () => core.ib_draw_list_level(address, level)),
    );
  }

  /** @param {string} method */
  #checked(method) {
    this.#store.checked(method);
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
    this.#settings = withSetting(
      'DrawList',
      this.#checked(`DrawList.${name}`).#settings,
      name,
      value,
    );
  }

  /**
   * Where each level but the first starts, or an array of those for each kind. A new one must make as
   * many levels.
   * @returns {readonly number[]}
   */
  get lod() {
    return this.#checked('DrawList.lod').#settings.lod;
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
    return this.#checked('DrawList.lodSizes').#settings.lodSizes;
  }

  /** @param {LevelStarts} value */
  set lodSizes(value) {
    this.#set('lodSizes', value);
  }

  get maxDistance() {
    return this.#checked('DrawList.maxDistance').#settings.maxDistance;
  }

  set maxDistance(value) {
    this.#set('maxDistance', value);
  }

  get minSize() {
    return this.#checked('DrawList.minSize').#settings.minSize;
  }

  set minSize(value) {
    this.#set('minSize', value);
  }

  get hysteresis() {
    return this.#checked('DrawList.hysteresis').#settings.hysteresis;
  }

  set hysteresis(value) {
    this.#set('hysteresis', value);
  }

  /** @returns {Sort} */
  get sort() {
    return this.#checked('DrawList.sort').#settings.sort;
  }

  set sort(value) {
    this.#set('sort', value);
  }

  get layerMask() {
    return this.#checked('DrawList.layerMask').#settings.layerMask;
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
    const givenAlone = options instanceof Occluders;
    const { lodView, occluders } = givenAlone
      ? /** @type {UpdateOptions} */ ({})
      : checkRecord(method, 'options', options, UPDATE_KEYS);
    const lodMatrix = lodView === undefined ? matrix : checkVector(method, 'lodView', lodView, 16);
    const settings = this.#settings;
    const needsEye =
      settings.lod.length > 0 ||
      settings.maxDistance < Infinity ||
      (usesSizes(settings) && hasPerspective(lodMatrix));
    const camera = {
      matrix,
      lodMatrix,
      eye: eye === undefined && !needsEye ? NO_EYE : checkVector(method, 'eye', eye, 3),
      units: PLAIN_UNITS,
      unbounded: false,
      occluders: givenAlone ? options : checkOccluders(method, occluders),
      occluderMatrix: matrix,
    };
    this.#select(method, {
      settings,
      meshes: this.#meshes,
      camera,
      kindLevels: kindLevelsOf(settings),
    });
  }

  /**
   * @param {string} method
   * @param {Selecting} selecting
   */
  #select(method, selecting) {
    const list = this.#checked(method).#address;
    const buffer = internalsOf(this.#instances).store.checked(method);
    const { version, placementVersion } = buffer;
    const { settings, meshes, camera, kindLevels } = selecting;
    const last = this.#last;
    const { occluders } = camera;
    const occludersVersion = occluders ? versionOf(occluders) : -1;
    const same =
      last?.settings === settings &&
      last.meshes === meshes &&
      last.kindLevels === kindLevels &&
      last.limit === selecting.limit &&
      last.interleaved === selecting.interleaved &&
      occludersVersion === this.#lastOccludersVersion;
    if (
      same &&
      placementVersion === this.#lastPlacementVersion &&
      sameCamera(camera, last.camera)
    ) {
      if (version !== this.#lastBufferVersion) core.ib_draw_list_repack(list, buffer.open(method));
      this.#lastBufferVersion = version;
      return;
    }

    if (meshes !== this.#meshesPassed) {
      if (meshes.byKind) this.#groupKinds(method, meshes.numbers.length / 6);
      passMeshes(meshes, makeTable(method, meshes), 0);
      core.ib_draw_list_set_meshes(list, exchange);
      this.#meshesPassed = meshes;
    }
    if (kindLevels !== this.#kindLevelsPassed)
      passKindLevels(method, list, this.#levels.length, kindLevels);
    this.#kindLevelsPassed = kindLevels;
    const image = occluders ? imageOf(method, occluders, camera.occluderMatrix) : 0;
    configure(list, selecting);
    allocated(
      method,
      core.ib_draw_list_update(
        list,
        buffer.open(method),
        passCamera(camera, usesSizes(settings) || kindLevels !== undefined, image),
      ),
    );
    this.#last = selecting;
    this.#lastBufferVersion = version;
    this.#lastPlacementVersion = placementVersion;
    this.#lastOccludersVersion = occludersVersion;
  }

  /**
   * @param {string} method
   * @param {number} count
   */
  #groupKinds(method, count) {
    allocated(method, core.ib_draw_list_group_kinds(this.#address, count));
    this.#groupedKinds = Math.max(this.#groupedKinds, count);
  }

  /** A view of each kept instance's index in the buffer. */
  indices() {
    const start = core.ib_draw_list_indices(this.#checked('DrawList.indices').#address) / 4;
    return lend(heap.u32.subarray(start, start + this.#store.count), this);
  }

  /**
   * One level of detail, or one kind within it, as a source. It is the same object every time.
   * @param {number} level
   * @param {number} [kind]
   */
  level(level, kind) {
    const method = 'DrawList.level';
    const levels = this.#checked(method).#levels;
    checkIndex(method, 'level', level, levels.length);
    if (kind === undefined) return levels[level];
    const key = checkKind(method, 'kind', kind) * levels.length + level;
    return remember(this.#levelsByKind, key, () => {
      // A list with one box for all is grouped only once it is asked for a kind.
      if (kind >= this.#groupedKinds) {
        this.#groupKinds(method, 2 ** Math.ceil(Math.log2(kind + 1)));
        this.#ungrouped = !this.#meshesPassed?.byKind;
      }
      if (this.#ungrouped) {
        this.#lastPlacementVersion = -1;
        catchUpWithBuffer(method, this);
        this.#ungrouped = false;
      }
      const address = this.#address;
      return new Level(this, () => core.ib_draw_list_kind(address, level, kind));
    });
  }

  /** Frees the memory at once. The buffer is not affected. */
  dispose() {
    this.#store.lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
